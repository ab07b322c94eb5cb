import type { ToolSummary } from '../../src-preload/contract/chats.ts'
import { stored } from '../masking/masked.ts'
import { maskValue } from '../secrets/walk.ts'
import { type CallOptions, type Outcome, passSeam, type SeamParts } from './seam.ts'
import type { Caller, Tool } from './tool.ts'

/** Every tool, and the only way to run one. */
export class ToolRegistry {
  readonly #parts: SeamParts
  readonly #groups = new Map<string, Tool[]>()
  readonly #listeners = new Set<(group: string) => void>()
  #tools = new Map<string, Tool>()
  /** Says why there is no tool of some name, where its owner knows. */
  whyMissing: (name: string) => string | undefined = () => undefined

  constructor({ masker, known, outputs, log }: Omit<SeamParts, 'tools'>) {
    this.#parts = { masker, known, outputs, log, tools: this }
  }

  /** Replaces a group: `builtin`, `presets` or `mcp:NAME`. Of two tools with one name, the earlier group's counts. */
  set(group: string, tools: Tool[]): void {
    this.#groups.set(group, tools)
    for (const { name, schema } of tools) {
      if (group === 'builtin') this.#parts.masker.declareNames([name, ...Object.keys(schema.properties ?? {})])
      // Others name their own tools, but a name of plain words is no key.
      else if (/^[a-z_-]+$/.test(name)) this.#parts.masker.declareNames([name])
    }
    this.#tools = new Map()
    for (const tool of [...this.#groups.values()].flat()) {
      if (!this.#tools.has(tool.name)) this.#tools.set(tool.name, tool)
    }
    for (const listener of this.#listeners) listener(group)
  }

  list(): Tool[] {
    return [...this.#tools.values()]
  }

  /** What a model or a person is told of each tool. One whose very name holds a secret is left out. */
  summaries(): ToolSummary[] {
    const { masker } = this.#parts
    return this.list().flatMap((tool) => {
      const { name, description, schema } = tool
      if (this.isBuiltIn(tool)) return stored<ToolSummary>({ name, description, schema })
      const { text, marks } = masker.name(name)
      if (marks.length > 0) return []
      return { name: text, description: masker.string(description), schema: maskValue(schema, masker).value }
    })
  }

  /** Its description, and the names of the fields at the top of its result, are written in Sotto's source. */
  isBuiltIn(tool: Tool): boolean {
    return this.#groups.get('builtin')?.includes(tool) ?? false
  }

  get(name: string): Tool | undefined {
    return this.#tools.get(name)
  }

  /** Like `get`, with an error that says why there is no such tool. */
  require(name: string): Tool {
    const tool = this.#tools.get(name)
    if (tool) return tool
    const names = [...this.#tools.keys()].join(', ')
    throw new Error(this.whyMissing(name) ?? `There is no tool named "${name}". The tools are: ${names}.`)
  }

  onChange(listener: (group: string) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Runs a tool through the result seam. It never throws, and all of the outcome but `revealed` is masked. */
  call(name: string, args: unknown, caller: Caller, options: CallOptions = {}): Promise<Outcome> {
    return passSeam(this.#parts, { name, args, caller, ...options })
  }
}
