import type { Database } from 'better-sqlite3'
import { type ModelRef, type ProviderId, providerId } from '../../../src-preload/contract/settings.ts'
import type { Logger } from '../../logging/logger.ts'
import { Setting } from '../../store/setting.ts'
import { catalog, type ListedModel } from './catalog.ts'
import type { Connections } from './connections.ts'
import { ModelFailure } from './failure.ts'
import { Model } from './model.ts'

const LIST_TIMEOUT_MS = 15_000
/** For a model whose provider doesn't say. A request that still overflows is compacted and sent again. */
const ASSUMED_CONTEXT_TOKENS = 128_000

interface Parts {
  db: Database
  log: Logger
  connections: Connections
}

/** Which models there are, and which one a chat gets. */
export class Providers {
  readonly #parts: Parts
  readonly #stored: Setting<ModelRef | null>
  readonly #listed = new Map<ProviderId, ListedModel[]>()
  #chosen: ModelRef | null = null

  constructor(parts: Parts) {
    this.#parts = parts
    this.#stored = new Setting<ModelRef | null>(parts.db, 'default-model', null)
  }

  /** What was chosen since the start, else `SOTTO_MODEL`, else what was chosen before, else a ready provider's own. */
  get defaultModel(): ModelRef | null {
    const named = this.#parts.connections.env.SOTTO_MODEL?.trim()
    const chosen = this.#chosen ?? (named ? this.#parse(named) : this.#stored.get())
    if (chosen) return chosen
    for (const provider of this.#ready()) {
      const id = catalog[provider].defaultModel ?? this.#listed.get(provider)?.[0]?.id
      if (id) return { provider, id }
    }
    return null
  }

  set defaultModel(model: ModelRef | null) {
    this.#stored.set(model)
    this.#chosen = model
  }

  /** A compatible server has no default model of its own, so it is asked which ones it has. */
  async findDefault(): Promise<ModelRef | null> {
    if (!this.defaultModel && this.#ready().includes('compatible')) await this.list('compatible')
    return this.defaultModel
  }

  async open(chosen: ModelRef | null): Promise<Model> {
    const model = chosen ?? (await this.findDefault())
    if (!model) {
      throw new Error(
        'No model is set up. Add a key or a server in Settings. Without one, !command and /tool still work.',
      )
    }
    const connection = this.#parts.connections.connect(model.provider)
    return new Model({ ...model, connection, log: this.#parts.log, context: () => this.#context(model) })
  }

  /** Asks the provider for its models, which also tests the address and the key. */
  async list(provider: ProviderId): Promise<ListedModel[]> {
    const { baseURL, apiKey, fetch } = this.#parts.connections.connect(provider)
    const { name, list } = catalog[provider]
    const request = { headers: apiKey ? list.headers(apiKey) : {}, signal: AbortSignal.timeout(LIST_TIMEOUT_MS) }
    const models: ListedModel[] = []
    try {
      const url = new URL(`${baseURL}/${list.path}`)
      for (let next: Record<string, string> | undefined = {}; next; ) {
        for (const [key, value] of Object.entries(next)) url.searchParams.set(key, value)
        const response = await fetch(url, request)
        if (!response.ok) throw Object.assign(new Error(await reasonIn(response)), { statusCode: response.status })
        const page = list.page.safeParse(await response.json().catch(() => undefined))
        if (!page.success) throw new Error('It is not a list of models. Check the address.')
        models.push(...page.data.models)
        next = page.data.next
      }
    } catch (error) {
      if ((error as { statusCode?: number }).statusCode === 404) {
        throw new Error(
          `${name} has no list of models at that address (404). If the address is right, type the model's name.`,
        )
      }
      throw new ModelFailure(name, baseURL, error)
    }
    this.#listed.set(provider, models)
    return models
  }

  async #context({ provider, id }: ModelRef): Promise<number> {
    if (!this.#listed.has(provider)) {
      await this.list(provider).catch((error) => {
        this.#parts.log.warn('The size of the context is not known.', error)
        this.#listed.set(provider, [])
      })
    }
    return this.#listed.get(provider)?.find((model) => model.id === id)?.context || ASSUMED_CONTEXT_TOKENS
  }

  /** A server that the person went out of their way to name comes first. */
  #ready(): ProviderId[] {
    const order: ProviderId[] = ['compatible', 'anthropic', 'openai', 'gemini']
    return order.filter((id) => this.#parts.connections.describe(id).ready)
  }

  /** `provider:id`, or just an id, in which a colon or a slash means nothing (`llama3:8b`, `openai/gpt-oss-20b`). */
  #parse(name: string): ModelRef | null {
    const prefixed = providerId.options.find((id) => name.startsWith(`${id}:`))
    if (prefixed) return { provider: prefixed, id: name.slice(prefixed.length + 1) }
    const ready = this.#ready()
    const provider = ready.find((id) => catalog[id].ownModels?.test(name)) ?? ready[0]
    return provider ? { provider, id: name } : null
  }
}

async function reasonIn(response: Response): Promise<string> {
  const body = (await response.json().catch(() => undefined)) as { error?: { message?: string } } | undefined
  return body?.error?.message ?? response.statusText
}
