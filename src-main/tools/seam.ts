// Every tool's result and error passes here, so a tool is masked without knowing it.
import type { OfferedSecret } from '../../src-preload/contract/entries.ts'
import type { Label, Masked, MaskedJson } from '../../src-preload/contract/text.ts'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import { join, literal, slice, stored } from '../masking/masked.ts'
import type { Masker } from '../masking/masker.ts'
import type { Outputs } from '../output/outputs.ts'
import type { SecretValue } from '../secrets/envelope.ts'
import type { KnownValues } from '../secrets/known-values.ts'
import { findSecrets, maskAroundSecrets, maskResult, maskValue, unwrap } from '../secrets/walk.ts'
import { prepareArguments } from './arguments.ts'
import { isTooLarge, retain } from './retain.ts'
import { type Caller, Denied, type KeepSecrets, type Tool, type ToolContext } from './tool.ts'

export interface SeamParts {
  masker: Masker
  known: KnownValues
  outputs: Outputs
  log: Logger
  tools: { require(name: string): Tool; isBuiltIn(tool: Tool): boolean }
}

export interface CallOptions {
  /** The caller is a program that takes secrets in `revealed`. */
  reveal?: boolean
  keep?: KeepSecrets
}

export interface Outcome {
  status: 'done' | 'failed' | 'denied' | 'stopped'
  result?: MaskedJson
  error?: Masked
  labels: Label[]
  secrets: OfferedSecret[]
  /** Only with `reveal`: the masked result with its envelopes opened. */
  revealed?: unknown
}

interface Call extends CallOptions {
  name: string
  args: unknown
  caller: Caller
}

/** An error can quote a whole response. It is cut after masking, so that the cut can't split a secret. */
const MAX_ERROR_CHARS = 4000
/** More labels than this tell a model nothing new. */
const MAX_LABELS = 50
const WITHHELD = literal('The text was withheld because it could not be masked.')

export async function passSeam(parts: SeamParts, call: Call): Promise<Outcome> {
  const passage = new Passage(parts, call)
  const ending = await passage.start().then(
    (result) => () => passage.succeed(result),
    (error) => () => passage.fail(error),
  )
  try {
    return await ending()
  } catch (error) {
    // Only the kind of failure is logged, since its message may quote the text.
    parts.log.error('A result was withheld', error instanceof Error ? error.name : typeof error)
    return { status: 'failed', error: WITHHELD, labels: [], secrets: [] }
  }
}

/** The JSON that a model gets. What the markers and placeholders stand for is told outside the data. */
export function forModel({ status, result, error, labels, secrets }: Outcome): Masked {
  const redacted = labels.map(({ name, source, handle }) => ({ name, source, handle }))
  const handles = [...secrets, ...labels].some(({ handle }) => handle)
  return stored(
    JSON.stringify({
      ...(status === 'done' ? {} : { status }),
      result,
      error,
      redacted: redacted.length > 0 ? redacted : undefined,
      secrets: secrets.length > 0 ? secrets.map(({ label, path, handle }) => ({ label, path, handle })) : undefined,
      hint: handles ? 'Until this turn ends, {"$secret": HANDLE} passes a secret to any tool.' : undefined,
    }),
  )
}

/** One call on its way through the seam, with the calls that its tool makes in turn. */
class Passage {
  readonly #parts: SeamParts
  readonly #call: Call
  readonly #labels = new Map<string, Label>()
  /** The envelopes made so far, which must still be offered if the call fails. */
  readonly #minted = new Set<SecretValue>()

  constructor(parts: SeamParts, call: Call) {
    this.#parts = parts
    this.#call = call
  }

  async start(): Promise<unknown> {
    const { name, args, caller, keep } = this.#call
    await this.#parts.known.refresh(caller.workspace)
    return this.#run(name, args, caller.by === 'cli', keep)
  }

  async succeed(returned: unknown): Promise<Outcome> {
    const { caller, name, reveal } = this.#call
    const { masker, outputs } = this.#parts
    const secrets = findSecrets(returned).map(({ path, secret }) => this.#offer(secret, path))
    const { value, labels } = await maskResult(returned ?? null, masker, { hold: caller.secrets.hold })
    this.#label(labels)
    let result = value
    if (caller.by !== 'cli' && isTooLarge(value)) {
      const preview = await retain(outputs, caller.chatId, name, value)
      caller.show({ outputId: preview.output_id })
      result = maskValue(preview, masker).value
    }
    return {
      status: caller.signal.aborted ? 'stopped' : 'done',
      result,
      labels: [...this.#labels.values()],
      secrets,
      ...(reveal && { revealed: secrets.length > 0 ? unwrap(await this.#maskText(returned)) : result }),
    }
  }

  fail(error: unknown): Outcome {
    const { caller, reveal } = this.#call
    const secrets = [...this.#minted].map((secret) => this.#offer(secret, ''))
    const stopped = caller.signal.aborted
    const message = stopped ? 'The call was stopped.' : describeError(error)
    const { text, marks } = this.#parts.masker.text(message, { hold: caller.secrets.hold })
    this.#label(marks.map(({ at: _at, ...label }) => label))
    return {
      status: stopped ? 'stopped' : error instanceof Denied ? 'denied' : 'failed',
      error: text.length > MAX_ERROR_CHARS ? join([slice(text, 0, MAX_ERROR_CHARS), literal('…')]) : text,
      labels: [...this.#labels.values()],
      secrets,
      ...(reveal && secrets.length > 0 && { revealed: unwrap({ secrets: [...this.#minted] }) }),
    }
  }

  async #run(name: string, sent: unknown, whole: boolean, keep?: KeepSecrets): Promise<unknown> {
    const { caller } = this.#call
    const tool = this.#parts.tools.require(name)
    const { args, approveSecrets } = await prepareArguments(tool, sent, caller)
    if (!keep && tool.mintsSecret?.(args)) this.#requireTaker()
    await approveSecrets()
    caller.signal.throwIfAborted()

    const earlier = new Set(this.#minted)
    let result: unknown
    try {
      result = await tool.run(args, this.#context(whole))
      if (this.#parts.tools.isBuiltIn(tool)) this.#parts.masker.declareNames(Object.keys(result ?? {}))
      for (const { secret } of findSecrets(result)) this.#minted.add(secret)
      return result
    } finally {
      // Also when the tool failed after an inner call had made a secret.
      keep?.([...this.#minted.difference(earlier)], result)
    }
  }

  #context(whole: boolean): ToolContext {
    const { caller } = this.#call
    return {
      by: caller.by,
      chatId: caller.chatId,
      workspace: caller.workspace,
      signal: caller.signal,
      secrets: caller.secrets,
      sawPlaceholder: caller.sawPlaceholder,
      approve: (...permissions) => caller.approve(...permissions),
      withdraw: () => caller.withdraw?.(),
      ask: (question, sensitive) => caller.ask(question, sensitive),
      show: (display) => caller.show(display),
      whole,
      label: (labels) => this.#label(labels),
      call: async (name, args, keep) => this.#maskText(await this.#run(name, args, true, keep)),
    }
  }

  /** A secret that is made and then dropped can't be had again. */
  #requireTaker(): void {
    const { name, caller, reveal, keep } = this.#call
    if (reveal || keep || caller.by === 'agent' || caller.by === 'person') return
    const remedy = {
      detached: 'Name a vault entry for it with save_as.',
      mcp: 'Run it in the Sotto app, or serve a program with "sotto mcp --reveal" from outside Sotto.',
      cli: 'A command that Sotto started (SOTTO_INSIDE=1) may not produce one. Use the tool from the chat.',
    }[caller.by]
    throw new Error(`${name} was refused before it ran: it makes a secret, and nobody is there to take it. ${remedy}`)
  }

  /** Masks the text in a result and leaves its envelopes as they are. */
  async #maskText(result: unknown): Promise<unknown> {
    try {
      const { value, labels } = await maskAroundSecrets(result ?? null, this.#parts.masker, {
        hold: this.#call.caller.secrets.hold,
      })
      this.#label(labels)
      return value
    } catch {
      throw new Error(WITHHELD)
    }
  }

  #offer(secret: SecretValue, path: string): OfferedSecret {
    const { masker } = this.#parts
    const names = path.split('/').map((name) => masker.name(name).text)
    return { ...this.#call.caller.secrets.offer(secret), label: masker.string(secret.label), path: join(names, '/') }
  }

  #label(labels: Label[]): void {
    for (const label of labels) {
      if (this.#labels.size < MAX_LABELS) this.#labels.set(`${label.name}\n${label.source}\n${label.claim}`, label)
    }
  }
}
