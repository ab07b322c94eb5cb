import { readFileSync, statSync } from 'node:fs'
import type { Field } from './fields.ts'
import { homeFiles, type SourceFile, workspaceFiles } from './locations.ts'

export interface SourceProblem {
  path: string
  message: string
}

/** A kube config with a hundred clusters is a tenth of this. */
const LARGEST_FILE_MIB = 8

/** The files that known values come from. Each is read again only when it has changed. */
export class SourceFiles {
  readonly #found: (fields: Field[], source: string) => void
  readonly #versions = new Map<string, string>()
  readonly #problems = new Map<string, string>()

  constructor(found: (fields: Field[], source: string) => void) {
    this.#found = found
  }

  problems(): SourceProblem[] {
    return [...this.#problems].map(([path, message]) => ({ path, message }))
  }

  /** Never throws: what can't be read becomes a problem, and the other files are read all the same. */
  async refresh(workspace: string, env: NodeJS.ProcessEnv): Promise<void> {
    this.#problems.clear()
    const files = homeFiles(env)
    await this.#reporting(workspace, () => void files.unshift(...workspaceFiles(workspace)))
    for (const file of files) await this.#reporting(file.path, () => this.#read(file))
  }

  async #reporting(path: string, read: () => Promise<void> | void): Promise<void> {
    try {
      await read()
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException
      if (code === 'ENOENT' || code === 'ENOTDIR') return
      this.#problems.set(path, code ? `It can't be read (${code}).` : message)
    }
  }

  async #read({ path, source, format }: SourceFile): Promise<void> {
    const stats = statSync(path, { throwIfNoEntry: false })
    // Python's virtual environment is often a folder named .env.
    if (!stats || stats.isDirectory()) return
    if (!stats.isFile()) throw new Error('It is a pipe or a device, which reading could empty or wait on for ever.')
    const version = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join()
    if (this.#versions.get(path) === version) return
    if (stats.size > LARGEST_FILE_MIB * 1024 * 1024) throw new Error(`It is larger than ${LARGEST_FILE_MIB} MiB.`)

    const text = new TextDecoder().decode(readFileSync(path))
    if (text.includes('\0')) throw new Error('It is not UTF-8 text. Save it as UTF-8.')
    let fields: Field[]
    try {
      fields = await format.parse(text)
    } catch {
      // A parser's own message quotes the file.
      throw new Error(`It is not valid ${format.name}.`)
    }
    this.#found(fields, source)
    this.#versions.set(path, version)
  }
}
