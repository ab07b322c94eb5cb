import type { Tool as Definition } from '@modelcontextprotocol/client'
import type { Added, Server, ServerTool } from '../../../src-preload/contract/servers.ts'
import { type Masked, PLACEHOLDER } from '../../../src-preload/contract/text.ts'
import { describeError } from '../../logging/errors.ts'
import { literal, slice } from '../../masking/masked.ts'
import type { Scrubbable } from '../../secrets/scrub.ts'
import type { Vault } from '../../secrets/vault.ts'
import { Setting } from '../../store/setting.ts'
import type { Kernel } from '../../tools/kernel.ts'
import { MAX_SERVERS, parseServers, type ServerConfig } from './config.ts'
import { Connection } from './connection.ts'
import { learnCredentials, moveCredentials } from './credentials.ts'
import { expand, targetOf, textsOf, vaultNames } from './launch.ts'
import { serverId, toolName } from './names.ts'
import { declaredFields, remoteTool } from './remote-tool.ts'

/** A chatty stderr redraws the screen no more often than this. */
const CHANGE_MS = 100
/** An error can quote a whole web page. */
const MAX_ERROR_LENGTH = 500

type Parts = Pick<Kernel, 'db' | 'masker' | 'known' | 'vault' | 'tools' | 'commands' | 'emit'>

/** What is stored. Its launch holds references, never a credential. */
interface Saved extends ServerConfig {
  id: string
  /** By the tool's name in Sotto. */
  secretFields: Record<string, string[]>
}

/** The MCP servers that the person has added, and their tools in the registry. */
export class McpServers {
  readonly #parts: Parts & { vault: Vault }
  readonly #saved: Setting<Saved[]>
  readonly #connections = new Map<string, Connection>()
  /** Connections on their way out. A server often holds a lock or a port, so its successor waits for it. */
  readonly #closing = new Map<string, Promise<unknown>>()
  #change: NodeJS.Timeout | undefined

  constructor(parts: Parts) {
    const { vault } = parts
    if (!vault) throw new Error('MCP servers need the vault, which only the app opens.')
    this.#parts = { ...parts, vault }
    this.#saved = new Setting<Saved[]>(parts.db, 'mcpServers', [])
  }

  /** Starts connecting, and does not wait for it. */
  start(): void {
    for (const { id } of this.#saved.get()) this.reconnect(id)
  }

  list(): Server[] {
    return this.#saved.get().map((saved) => this.#describe(saved))
  }

  /** A server with the name of an existing one takes its place and keeps its secret fields. */
  add(json: string): Added {
    const { masker, known } = this.#parts
    const configs = parseServers(json)
    const names = new Set([...this.#saved.get(), ...configs].map(({ name }) => name))
    if (names.size > MAX_SERVERS) throw new Error(`Sotto keeps at most ${MAX_SERVERS} servers.`)
    const result: Added = { added: [], replaced: [] }
    for (const { name, launch } of configs) learnCredentials(launch, masker.string(name), known)
    for (const config of configs) {
      const name = masker.string(config.name)
      const earlier = this.#saved.get().find((saved) => saved.name === name)
      const id =
        earlier?.id ??
        serverId(
          name,
          this.#saved.get().map((saved) => saved.id),
        )
      const launch = moveCredentials(config.launch, id, this.#parts)
      this.#save({ id, name, enabled: config.enabled, launch, secretFields: earlier?.secretFields ?? {} })
      this.reconnect(id)
      result[earlier ? 'replaced' : 'added'].push(name)
    }
    return result
  }

  /** Its credentials stay in the vault, which may have the only copy. */
  remove(id: string): void {
    this.#saved.set(this.#saved.get().filter((saved) => saved.id !== id))
    this.#disconnect(id)
  }

  setEnabled(id: string, enabled: boolean): void {
    this.#save({ ...this.#find(id), enabled })
    this.reconnect(id)
  }

  setSecretFields(id: string, tool: string, fields: string[]): void {
    if (fields.some((field) => !/^(\/|$)/.test(field) || this.#parts.masker.string(field) !== field)) {
      throw new Error('A field is named by a JSON pointer, such as /data/token, and not by its value.')
    }
    const saved = this.#find(id)
    this.#save({ ...saved, secretFields: { ...saved.secretFields, [tool]: [...new Set(fields)] } })
  }

  reconnect(id: string): void {
    const { masker, known, vault, commands } = this.#parts
    const saved = this.#find(id)
    this.#disconnect(id)
    if (!saved.enabled) return
    const closing = this.#closing.get(id)
    const connection = new Connection({
      masker,
      prepare: async () => {
        const [env] = await Promise.all([commands.environment(), closing])
        const launch = expand(saved.launch, vault, env)
        learnCredentials(launch, saved.name, known)
        return { launch, env }
      },
      onTools: () => this.#register(id),
      onChange: () => this.#changed(),
    })
    this.#connections.set(id, connection)
  }

  async close(): Promise<void> {
    for (const id of this.#connections.keys()) this.#disconnect(id)
    await Promise.all(this.#closing.values())
    clearTimeout(this.#change)
  }

  /** A value that turns out to be a secret moves to the vault like any other credential, so its server still works. */
  readonly scrubbable: Scrubbable = {
    count: async (masker) =>
      this.#saved
        .get()
        .flatMap(({ launch }) => textsOf(launch))
        .reduce((count, { text }) => count + masker.text(text).marks.length, 0),
    scrub: async (masker) => {
      for (const saved of this.#saved.get()) {
        this.#save({ ...saved, launch: moveCredentials(saved.launch, saved.id, { ...this.#parts, masker }) })
      }
    },
  }

  #find(id: string): Saved {
    const saved = this.#saved.get().find((each) => each.id === id)
    if (!saved) throw new Error('There is no such server.')
    return saved
  }

  #save(saved: Saved): void {
    const all = this.#saved.get()
    const index = all.findIndex(({ id }) => id === saved.id)
    this.#saved.set(index < 0 ? [...all, saved] : all.with(index, saved))
    this.#changed()
  }

  #disconnect(id: string): void {
    this.#closing.set(id, Promise.all([this.#closing.get(id), this.#connections.get(id)?.close()]))
    this.#connections.delete(id)
    this.#register(id)
  }

  /** A tool that runs only as a task is left out, since Sotto does not offer servers tasks. */
  #toolsOf(id: string): { name: string; definition: Definition }[] {
    return (this.#connections.get(id)?.tools ?? [])
      .filter((definition) => definition.execution?.taskSupport !== 'required')
      .map((definition) => ({ name: toolName(id, this.#parts.masker.string(definition.name)), definition }))
  }

  #register(id: string): void {
    const connection = this.#connections.get(id)
    const tools = this.#toolsOf(id).flatMap(({ name, definition }) => {
      const secretFields = (): string[] => this.#find(id).secretFields[name] ?? []
      return connection ? remoteTool({ name, definition, connection, secretFields }) : []
    })
    this.#parts.tools.set(`mcp:${id}`, tools)
    this.#changed()
  }

  #changed(): void {
    this.#change ??= setTimeout(() => {
      this.#change = undefined
      this.#parts.emit('servers.changed', null)
    }, CHANGE_MS)
  }

  #describe({ id, name, launch, secretFields }: Saved): Server {
    const mask = (text: string): Masked => this.#parts.masker.string(text)
    const connection = this.#connections.get(id)
    const tools = this.#toolsOf(id).map(
      ({ name, definition }): ServerTool => ({
        name: mask(name),
        description: mask(definition.description ?? ''),
        fields: declaredFields(definition.outputSchema).map(mask),
        secretFields: (secretFields[name] ?? []).map(mask),
      }),
    )
    return {
      id,
      name: mask(name),
      target: mask(targetOf(launch).replace(/\$\{vault:[^{}]+\}/g, PLACEHOLDER)),
      status: connection?.status ?? 'off',
      error: connection?.error ? slice(mask(describeError(connection.error)), 0, MAX_ERROR_LENGTH) : undefined,
      stderr: connection?.stderr.text ?? literal(''),
      credentials: vaultNames(launch).map(mask),
      tools,
    }
  }
}
