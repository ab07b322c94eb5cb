import type { SecretScope } from '../secrets/scope.ts'
import type { EntryStore } from '../store/entries.ts'
import type { Kernel } from '../tools/kernel.ts'
import type { Approvals } from './approvals/approvals.ts'
import type { Providers } from './providers/providers.ts'
import type { Questions } from './questions.ts'
import type { Transcript } from './transcript.ts'

/** Everything that the work of one turn has to hand. */
export interface Turn extends Pick<Kernel, 'masker' | 'tools' | 'commands' | 'vault'> {
  providers: Providers
  approvals: Approvals
  questions: Questions
  entries: EntryStore
  transcript: Transcript
  secrets: SecretScope
  /** Aborted by Stop. */
  signal: AbortSignal
}
