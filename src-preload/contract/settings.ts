import { z } from 'zod'
import { call } from './call.ts'
import { APPROVAL_MODES, type ApprovalMode } from './permissions.ts'
import type { Masked } from './text.ts'

export const providerId = z.enum(['anthropic', 'openai', 'gemini', 'compatible'])
export type ProviderId = z.infer<typeof providerId>

export const modelRef = z.object({ provider: providerId, id: z.string().trim().min(1).max(200) })
export type ModelRef = z.infer<typeof modelRef>

export const theme = z.enum(['system', 'light', 'dark'])

export interface Provider {
  id: ProviderId
  name: string
  /** Where its key comes from; `session` is a key typed into Settings where there is no keyring to keep it. */
  key: 'environment' | 'keyring' | 'session' | null
  /** Only an OpenAI-compatible server has one. */
  baseUrl?: Masked
  /** Whether it has what it needs to be asked for models. */
  ready: boolean
}

export interface Settings {
  providers: Provider[]
  defaultModel: ModelRef | null
  /** Whether a key typed into Settings outlasts the app. */
  keyring: boolean
  approvals: ApprovalMode
  /** Why there is no sandbox, in which case every command and write asks; `null` when there is one. */
  sandboxProblem: Masked | null
  remembered: { id: string; description: Masked }[]
  theme: z.infer<typeof theme>
}

export const settingsCalls = {
  'settings.get': call(z.void()).returns<Settings>(),
  'settings.update': call(
    z.object({ defaultModel: modelRef.nullable(), approvals: z.enum(APPROVAL_MODES), theme }).partial(),
  ).returns(),
  /** `null` removes a key or an address; a field that is left out stays as it is. */
  'settings.setProvider': call(
    z.object({
      id: providerId,
      key: z.string().trim().min(1).max(4096).nullable().optional(),
      baseUrl: z
        .url({ protocol: /^https?$/ })
        .nullable()
        .optional(),
    }),
  ).returns(),
  /** Asks the provider for its models, which is also the connection test. */
  'settings.models': call(z.object({ provider: providerId })).returns<Masked[]>(),
  'settings.forget': call(z.object({ id: z.string() })).returns(),
}

export interface SettingsEvents {
  'settings.changed': Settings
}
