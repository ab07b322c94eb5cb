import { type FSWatcher, watch } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { PresetInfo } from '../../../src-preload/contract/presets.ts'
import { MARKER, type Masked } from '../../../src-preload/contract/text.ts'
import { makePrivate, replaceFile } from '../../store/files.ts'
import type { Kernel } from '../kernel.ts'
import { refuseToStoreSecrets } from '../saving.ts'
import type { Tool } from '../tool.ts'
import { checkCompiles, type Preset, parsePreset } from './definition.ts'
import { type PresetFile, readFolder, readText } from './folder.ts'
import { type PresetParts, presetTool } from './preset-tool.ts'

/** An editor's save is several changes in a row. */
const SETTLE_MS = 50

type Parts = PresetParts & Pick<Kernel, 'home' | 'tools' | 'masker' | 'log' | 'emit'> & { resources: string }

/** Keeps the registry's presets the same as the files: the bundled ones and those in the data folder. */
export class Presets {
  readonly #parts: Parts
  readonly #folder: string
  #files: PresetFile[] = []
  /** The files with the problems that depend on other tools, and without the bundled ones that were replaced. */
  #listed: PresetFile[] = []
  #published = new Map<Tool, Preset>()
  #loading: Promise<void> = Promise.resolve()
  #watcher: FSWatcher | undefined
  #settling: NodeJS.Timeout | undefined

  constructor(parts: Parts) {
    this.#parts = parts
    this.#folder = join(parts.home, 'presets')
    parts.tools.whyMissing = (name) => this.#whyDisabled(name)
    // A base tool can come and go with its MCP server.
    parts.tools.onChange((group) => group === 'presets' || this.#publish())
    parts.log.redactors.registerTransport('telegram', (url) =>
      url.replace(/\/bot[^/]+(:|%3A)[^/?#]*/i, `/bot${MARKER}`),
    )
    this.#watch()
  }

  /** Reads the files again, and tells of it only if one has changed. */
  load(): Promise<void> {
    const read = async () => {
      const own = await readFolder(this.#folder, false)
      const files = [...own, ...(await readFolder(join(this.#parts.resources, 'presets'), true))]
      if (JSON.stringify(files) === JSON.stringify(this.#files)) return
      this.#files = files
      this.#publish()
    }
    this.#loading = this.#loading.then(read).catch((error) => this.#parts.log.error("Can't read the presets", error))
    return this.#loading
  }

  close(): void {
    this.#watcher?.close()
    clearTimeout(this.#settling)
  }

  /** The preset that the tool of this name runs, if it is one. */
  get(name: string): Preset | undefined {
    const tool = this.#parts.tools.get(name)
    return tool && this.#published.get(tool)
  }

  list(): PresetInfo[] {
    const mask = (text: string) => this.#parts.masker.string(text)
    return this.#listed.map(({ id, name, bundled, preset, problem }) => ({
      id,
      file: mask(name),
      bundled,
      preset: preset && {
        name: mask(preset.name),
        description: mask(preset.description),
        tool: mask(preset.tool),
        saveAs: preset.save_as === undefined ? undefined : mask(preset.save_as),
      },
      problem: problem === undefined ? undefined : mask(problem),
    }))
  }

  async read(id: string): Promise<Masked> {
    return this.#parts.masker.string(await readText(this.#find(id).path))
  }

  /** Writes a new file, or over the one with `id`. A bundled file is never changed: its copy takes its place. */
  async save(text: string, id?: string): Promise<void> {
    refuseToStoreSecrets('The preset', text, this.#parts.masker)
    const preset = parsePreset(text)
    await checkCompiles(preset)
    await this.load()
    const edited = id === undefined ? undefined : this.#find(id)
    const others = this.#files.filter((file) => file !== edited && !file.bundled)
    const problem = this.#problemOf(preset, others)
    if (problem) throw new Error(problem)

    const path = edited && !edited.bundled ? edited.path : join(this.#folder, `${preset.name}.json`)
    if (others.some((file) => file.path.toLowerCase() === path.toLowerCase())) {
      throw new Error(`There is already a file named ${preset.name}.json. Choose another name.`)
    }
    makePrivate(this.#folder)
    await replaceFile(path, text, 0o600)
    await this.load()
  }

  async delete(id: string): Promise<void> {
    const file = this.#find(id)
    if (file.bundled) throw new Error("A preset that comes with Sotto can't be deleted.")
    await rm(file.path, { force: true })
    await this.load()
  }

  #watch(): void {
    try {
      makePrivate(this.#folder)
      this.#watcher = watch(this.#folder, { persistent: false }, () => {
        clearTimeout(this.#settling)
        this.#settling = setTimeout(() => this.load(), SETTLE_MS)
      }).on('error', (error) => this.#parts.log.warn('Stopped watching the presets', error))
    } catch (error) {
      this.#parts.log.warn("Can't watch the presets", error)
    }
  }

  #whyDisabled(name: string): string | undefined {
    const file = this.#listed.find((each) => each.preset?.name === name || each.name === `${name}.json`)
    return file?.problem && `The preset file ${file.name} is disabled. ${file.problem}`
  }

  #find(id: string): PresetFile {
    const file = this.#files.find((each) => each.id === id)
    if (!file) throw new Error('That preset file is no longer there.')
    return file
  }

  #publish(): void {
    const { tools, emit } = this.#parts
    const published = new Map<Tool, Preset>()
    const listed: PresetFile[] = []
    for (const file of this.#files) {
      // Also by the file's name, or a copy that broke would quietly give way to the original.
      const replaces = (own: PresetFile) => own.name === file.name || own.preset?.name === file.preset?.name
      if (file.bundled && listed.some(replaces)) continue
      const { preset } = file
      const problem = file.problem ?? (preset && this.#problemOf(preset, listed))
      const base = preset && tools.get(preset.tool)
      if (base && !problem) published.set(presetTool(preset, base, this.#parts), preset)
      listed.push({ ...file, problem })
    }
    this.#listed = listed
    this.#published = published
    tools.set('presets', [...published.keys()])
    emit('presets.changed', null)
  }

  #problemOf({ name, tool }: Preset, earlier: PresetFile[]): string | undefined {
    const isPlainTool = (each: string) => this.#parts.tools.get(each) !== undefined && !this.get(each)
    const twin = earlier.find((file) => file.preset?.name === name)
    if (twin) return `The name "${name}" is taken by ${twin.name}.`
    if (isPlainTool(name)) return `The name "${name}" is taken by a tool.`
    if (isPlainTool(tool)) return undefined
    const isPreset = tool === name || this.#files.some((file) => file.preset?.name === tool)
    return isPreset ? `Its base tool "${tool}" is itself a preset.` : `There is no base tool named "${tool}".`
  }
}
