import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { describeError } from '../../logging/errors.ts'
import { unlessMissing } from '../../store/files.ts'
import { MAX_BYTES } from '../limits.ts'
import { checkCompiles, type Preset, parsePreset } from './definition.ts'

export interface PresetFile {
  /** `bundled/NAME.json` or `own/NAME.json` */
  id: string
  name: string
  path: string
  bundled: boolean
  preset?: Preset
  /** Why it is disabled. */
  problem?: string
}

/** Reads every preset file of a folder. A broken one is listed with its cause. */
export async function readFolder(folder: string, bundled: boolean): Promise<PresetFile[]> {
  const names = (await unlessMissing(readdir(folder))) ?? []
  const files: PresetFile[] = []
  // Editors keep their drafts and locks under names that start with a dot.
  for (const name of names.filter((each) => /^[^.].*\.json$/i.test(each)).sort()) {
    const file: PresetFile = { id: `${bundled ? 'bundled' : 'own'}/${name}`, name, path: join(folder, name), bundled }
    try {
      file.preset = parsePreset(await readText(file.path))
      // The tests compile the bundled ones, which spares every start the loading of two libraries.
      if (!bundled) await checkCompiles(file.preset)
    } catch (error) {
      file.problem = describeError(error)
    }
    files.push(file)
  }
  return files
}

export async function readText(path: string): Promise<string> {
  const stats = await stat(path)
  if (!stats.isFile()) throw new Error('It is not a regular file.')
  if (stats.size > MAX_BYTES) throw new Error('The file is larger than the limit of 1 MiB.')
  const bytes = await readFile(path)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Error('The file is not UTF-8 text. Save it with that encoding.')
  }
}
