// The one place where anything is sent to a model. What the chat says gets here only as masked text.
import type { ProviderMetadata } from 'ai'
import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import type { Usage } from '../../../src-preload/contract/entries.ts'
import type { ModelRef } from '../../../src-preload/contract/settings.ts'
import type { Masked, MaskedJson } from '../../../src-preload/contract/text.ts'
import type { Logger } from '../../logging/logger.ts'
import { type Connection, catalog } from './catalog.ts'
import { ModelFailure } from './failure.ts'
import { portableSchema } from './schema.ts'

/** `providerOptions` carries the provider's signature of a part back to it. */
export type ReplyPart = { providerOptions?: ProviderMetadata } & (
  | { type: 'text' | 'reasoning'; text: Masked }
  | { type: 'tool-call'; toolCallId: Masked; toolName: Masked; input: MaskedJson }
)

export interface ResultPart {
  type: 'tool-result'
  toolCallId: Masked
  toolName: Masked
  output: { type: 'text' | 'error-text'; value: Masked }
}

export type Message =
  | { role: 'user'; content: Masked }
  | { role: 'assistant'; content: ReplyPart[] }
  | { role: 'tool'; content: ResultPart[] }

export interface Request {
  chatId: string
  instructions: Masked
  messages: Message[]
  tools: ToolSummary[]
  signal: AbortSignal
  onText?(part: 'text' | 'reasoning', text: string): void
}

export interface ToolCall {
  id: string
  name: string
  /** Text, if the model did not write valid JSON. */
  args: unknown
  signature?: ProviderMetadata
}

export interface Reply {
  text: string
  thoughts: { text: string; signature?: ProviderMetadata }[]
  calls: ToolCall[]
  usage: Usage
  /** Why the provider ended the reply before the model did. */
  cut?: 'length' | 'content-filter'
}

interface Parts extends ModelRef {
  connection: Connection
  log: Logger
  context(): Promise<number>
}

export class Model {
  readonly #parts: Parts

  constructor(parts: Parts) {
    this.#parts = parts
  }

  get name(): string {
    return `${this.#parts.provider}:${this.#parts.id}`
  }

  /** How many tokens of input it takes. */
  context(): Promise<number> {
    return this.#parts.context()
  }

  /** Streams one reply. The SDK retries twice where the provider allows it; any other end is a `ModelFailure`. */
  async reply(request: Request): Promise<Reply> {
    try {
      return await this.#stream(request)
    } catch (error) {
      request.signal.throwIfAborted()
      throw new ModelFailure(catalog[this.#parts.provider].name, this.#parts.connection.baseURL, error)
    }
  }

  async #stream({ chatId, instructions, messages, tools, signal, onText }: Request): Promise<Reply> {
    const { provider, id, connection, log } = this.#parts
    const { streamText, jsonSchema } = await import('ai')
    const result = streamText({
      ...catalog[provider].options(id, chatId),
      model: await catalog[provider].open(connection, id),
      instructions,
      messages: messages as NonNullable<Parameters<typeof streamText>[0]['messages']>,
      tools: Object.fromEntries(
        tools.map(({ name, description, schema }) => [
          name,
          { description, inputSchema: jsonSchema(portableSchema(schema)) },
        ]),
      ),
      abortSignal: signal,
      // Left to itself the SDK prints these, with the request, to the console. Errors come through the stream too.
      onError: () => {},
      onWarning: ({ warnings }) => log.debug('The AI SDK has warnings.', warnings),
    })

    for await (const part of result.stream) {
      if (part.type === 'text-delta') onText?.('text', part.text)
      if (part.type === 'reasoning-delta') onText?.('reasoning', part.text)
      if (part.type === 'error') throw part.error
    }
    signal.throwIfAborted()

    const { content, finishReason, rawFinishReason, usage } = await result.finalStep
    // A stream that simply stops has no reason. Its tool calls may be half written, so none of them runs.
    if (finishReason === 'error' || finishReason === 'interrupted' || (finishReason === 'other' && !rawFinishReason)) {
      throw new Error(rawFinishReason ?? 'The stream was cut short.')
    }
    const partsOf = <Type extends string>(type: Type) =>
      content.filter((part): part is Extract<(typeof content)[number], { type: Type }> => part.type === type)
    return {
      text: partsOf('text').reduce((text, part) => text + part.text, ''),
      thoughts: partsOf('reasoning').map(({ text, providerMetadata }) => ({ text, signature: providerMetadata })),
      calls: partsOf('tool-call').map(({ toolCallId, toolName, input, providerMetadata }) => ({
        id: toolCallId,
        name: toolName,
        args: input,
        signature: providerMetadata,
      })),
      usage: {
        input: usage.inputTokens ?? 0,
        output: usage.outputTokens ?? 0,
        cached: usage.inputTokenDetails.cacheReadTokens ?? 0,
      },
      cut: finishReason === 'length' || finishReason === 'content-filter' ? finishReason : undefined,
    }
  }
}
