import type { Database } from 'better-sqlite3'
import type { Provider, ProviderId } from '../../../src-preload/contract/settings.ts'
import type { Logger } from '../../logging/logger.ts'
import type { Masker } from '../../masking/masker.ts'
import { SecretValue } from '../../secrets/envelope.ts'
import type { Keyring } from '../../secrets/keyring.ts'
import { Setting } from '../../store/setting.ts'
import { type Connection, catalog } from './catalog.ts'
import { modelFetch } from './fetch.ts'

interface Parts {
  db: Database
  masker: Masker
  log: Logger
  keyring: Keyring
}

/**
 * Where each provider is and which key it gets. What the person set in Settings comes before the environment.
 * The keys are kept apart from the vault, so that no tool can ask for one by name.
 */
export class Connections {
  /** The login shell's, once that has been read. */
  env: NodeJS.ProcessEnv
  readonly #parts: Parts
  readonly #sealedKeys: Setting<Partial<Record<ProviderId, string>>>
  readonly #compatibleUrl: Setting<string | null>
  readonly #keys = new Map<ProviderId, SecretValue>()

  constructor(parts: Parts, env: NodeJS.ProcessEnv) {
    this.env = env
    this.#parts = parts
    this.#sealedKeys = new Setting(parts.db, 'model-keys', {})
    this.#compatibleUrl = new Setting<string | null>(parts.db, 'compatible-url', null)
    for (const [id, sealed] of Object.entries(this.#sealedKeys.get()) as [ProviderId, string][]) {
      try {
        this.#keys.set(id, envelope(id, parts.keyring.decrypt(Buffer.from(sealed, 'base64'))))
      } catch (error) {
        parts.log.warn(`The keyring did not open the ${catalog[id].name} key. It stays stored.`, error)
      }
    }
  }

  describe(id: ProviderId): Provider {
    const url = this.#url(id)
    const typed = this.#parts.keyring.lasting ? 'keyring' : 'session'
    const key = this.#keys.has(id) ? typed : this.#environmentKey(id) ? 'environment' : null
    if (id !== 'compatible') return { id, name: catalog[id].name, key, ready: key !== null }
    return {
      id,
      name: catalog[id].name,
      key,
      ready: Boolean(url),
      baseUrl: url ? this.#parts.masker.string(url) : undefined,
    }
  }

  connect(id: ProviderId): Connection {
    const baseURL = this.#url(id)
    if (!baseURL) throw new Error('The OpenAI-compatible server has no address. Set one in Settings.')
    if (!this.describe(id).ready) throw new Error(`There is no key for ${catalog[id].name}. Add one in Settings.`)
    return { baseURL, apiKey: this.#keys.get(id)?.reveal() ?? this.#environmentKey(id), fetch: modelFetch }
  }

  setKey(id: ProviderId, key: string | null): void {
    const { keyring } = this.#parts
    if (key === null) this.#keys.delete(id)
    else this.#keys.set(id, envelope(id, key))
    // While the keyring is locked, a key lasts until the app quits and the stored one is left alone.
    if (key !== null && !keyring.lasting) return
    const sealed = key === null ? undefined : keyring.encrypt(key).toString('base64')
    this.#sealedKeys.set({ ...this.#sealedKeys.get(), [id]: sealed })
  }

  setCompatibleUrl(address: string | null): void {
    const url = address === null ? null : new URL(address)
    if (url && (url.username || url.password || url.search || this.#parts.masker.string(url.href) !== url.href)) {
      throw new Error(
        'The address is stored as it is, so it may hold no credential or query. Put the key in its own field.',
      )
    }
    this.#compatibleUrl.set(address)
  }

  #url(id: ProviderId): string | undefined {
    const { urlVariable, defaultUrl } = catalog[id]
    const set = (id === 'compatible' && this.#compatibleUrl.get()) || (urlVariable && this.env[urlVariable]?.trim())
    if (!set) return defaultUrl
    const url = set.replace(/\/+$/, '')
    // The vendors' own clients take these variables without the version, and Ollama prints its address without one.
    const version = defaultUrl ? new URL(defaultUrl).pathname : '/v1'
    const bare = defaultUrl ? !url.endsWith(version) : URL.parse(url)?.pathname === '/'
    return bare ? url + version : url
  }

  /** `OPENAI_API_KEY` belongs to the server in `OPENAI_BASE_URL` if that is set, and is never sent to another. */
  #environmentKey(id: ProviderId): string | undefined {
    const redirected = Boolean(this.env.OPENAI_BASE_URL)
    if (id === 'openai' && redirected) return undefined
    if (id === 'compatible' && (!redirected || this.#compatibleUrl.get())) return undefined
    return catalog[id].keyVariables.map((name) => this.env[name]?.trim()).find(Boolean)
  }
}

function envelope(id: ProviderId, key: string): SecretValue {
  return new SecretValue(key, `${catalog[id].name} key`)
}
