import { readlink, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { unlessMissing } from '../../store/files.ts'
import { isWithin, RUN_BY_OTHERS } from '../../store/paths.ts'
import type { Caller } from '../tool.ts'

/** Linux gives up after as many. */
const MAX_LINKS = 40

/** Where an absolute path leads once every link is followed, even if its last parts don't exist yet. */
export async function realPath(path: string, followed = 0): Promise<string> {
  if (followed > MAX_LINKS) throw new Error('The path leads through too many links.')
  const real = await unlessMissing(realpath(path))
  if (real || dirname(path) === path) return real ?? path
  const folder = await realPath(dirname(path), followed)
  const entry = join(folder, basename(path))
  // A link to nothing still decides where a write would land.
  const target = await readlink(entry).catch(() => undefined)
  return target === undefined ? entry : realPath(absolute(target, folder), followed + 1)
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir)
}

/** Unlike `path.resolve`, this leaves `..` for the system to follow, which matters after a link. */
function absolute(path: string, folder: string): string {
  return isAbsolute(path) ? path : `${folder}${sep}${path}`
}

/** The real path that a tool's `path` argument names, once it may be read or written. Tools must use only that path. */
export async function checkedPath(
  path: string,
  access: 'read' | 'write',
  context: Pick<Caller, 'workspace' | 'approve'>,
  home: string,
): Promise<string> {
  if (path.includes('\0')) throw new Error('A path cannot contain a NUL character.')
  const [workspace, data, real] = await Promise.all([
    realPath(context.workspace),
    realPath(home),
    realPath(absolute(expandHome(path), context.workspace)),
  ])
  if (isWithin(data, real)) throw new Error(`${path} is in Sotto's data folder, which no tool may read or write.`)

  const inside = isWithin(workspace, real)
  if (access === 'read' && inside) return real
  await context.approve(
    access === 'read'
      ? { kind: 'read', path: real }
      : { kind: 'write', path: real, outside: !inside || isRunByOthers(relative(workspace, real)) },
  )
  // The person may have taken minutes, and a running command could have put a link there meanwhile.
  if ((await realPath(real)) !== real) throw new Error(`${path} became a link while it waited for approval.`)
  return real
}

function isRunByOthers(path: string): boolean {
  return path.split(sep).some((part) => RUN_BY_OTHERS.has(part.toLowerCase()))
}
