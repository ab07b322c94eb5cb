import { stat } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { unlessMissing } from '../../store/files.ts'
import { isWithin } from '../../store/paths.ts'
import { realPath } from './paths.ts'
import { ripgrep } from './ripgrep.ts'
import { missing } from './text-file.ts'

export interface Walk {
  folder: string
  /** Sotto's data folder, which is left out. */
  home: string
  glob?: string | undefined
  includeIgnored?: boolean | undefined
  /** Only the files that hold one of these, in any letter case. */
  holding?: string[] | undefined
}

/** The regular files under a folder, relative to it and in no order. Links are not followed. */
export async function walk(options: Walk, signal: AbortSignal): Promise<{ files: string[]; unread?: string }> {
  const { folder, home, glob, includeIgnored, holding } = options
  const args = [
    ...(holding ? ['--files-with-matches', '--fixed-strings', '--ignore-case'] : ['--files']),
    ...(holding ?? []).map((text) => `--regexp=${text}`),
    ...(glob ? [`--glob=${glob.replace(/^\.\//, '')}`] : []),
    ...[
      '--glob=!.git',
      '--hidden',
      '--null',
      '--no-ignore-messages',
      includeIgnored ? '--no-ignore' : '--no-require-git',
    ],
    '.',
  ]
  const [{ output, unread }, data] = await Promise.all([ripgrep(args, { signal, cwd: folder }), realPath(home)])
  const files = output
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length))
  const hidden = isWithin(folder, data) ? data + sep : undefined
  return { files: hidden ? files.filter((file) => !join(folder, file).startsWith(hidden)) : files, unread }
}

export async function isFolder(path: string, name: string): Promise<boolean> {
  const stats = await unlessMissing(stat(path))
  if (!stats) throw missing(name)
  return stats.isDirectory()
}
