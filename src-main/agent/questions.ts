import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import type { Question, ToolBody } from '../../src-preload/contract/entries.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import { SecretValue } from '../secrets/envelope.ts'
import type { SecretScope } from '../secrets/scope.ts'
import type { Asker } from './approvals/approvals.ts'

/** Long enough to go and make a key on a vendor's site, and short enough that a forgotten turn ends. */
export const QUESTION_TIMEOUT_MS = 30 * 60_000
const LABEL_LENGTH = 80

/** The questions that tools put to the person. */
export class Questions {
  readonly #masker: Masker
  readonly #answers = new EventEmitter()

  constructor(masker: Masker) {
    this.#masker = masker
  }

  /** `null` dismisses the question. */
  answer(id: string, answer: string | null): void {
    if (!this.#answers.emit(id, answer)) throw new Error('This question is no longer open.')
  }

  async ask(text: string, sensitive: boolean, asker: Asker, secrets: SecretScope): Promise<string | SecretValue> {
    const { transcript, entryId, signal } = asker
    const question: Question = { id: randomUUID(), text: this.#masker.string(text), sensitive, status: 'open' }
    const record = (changes: Partial<Question>): void =>
      transcript.update<ToolBody>(entryId, (entry) => ({ question: { ...question, ...entry.question, ...changes } }))
    const name = `Question ${question.id} (${sensitive ? '[sensitive question]' : question.text})`

    const timeout = new AbortController()
    const timer = setTimeout(() => timeout.abort(), QUESTION_TIMEOUT_MS)
    const answered = once(this.#answers, question.id, { signal: AbortSignal.any([signal, timeout.signal]) })
    record(question)
    const [answer] = (await transcript.waitFor(entryId, answered).catch(() => [null])) as [string | null]
    clearTimeout(timer)

    if (answer === null) {
      record({ status: timeout.signal.aborted ? 'timed_out' : 'dismissed' })
      signal.throwIfAborted()
      throw new Error(timeout.signal.aborted ? `${name} timed out with no answer.` : `${name} was dismissed.`)
    }
    const secret = sensitive && new SecretValue(answer, question.text.slice(0, LABEL_LENGTH))
    record({ status: 'answered', answer: secret ? undefined : this.#masker.text(answer, { hold: secrets.holdPasted }) })
    return secret || answer
  }
}

/** The answer as it may be repeated elsewhere. */
export function quoteAnswer(question: Question): { status: Question['status'] | 'sensitive'; text?: Masked } {
  if (question.sensitive && question.status === 'answered') return { status: 'sensitive' }
  return { status: question.status, text: question.answer?.text }
}
