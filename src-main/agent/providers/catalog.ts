// What differs between the providers. Each one's library is loaded when it is first used.
import type { JSONValue, LanguageModel } from 'ai'
import { z } from 'zod'
import type { ProviderId } from '../../../src-preload/contract/settings.ts'

export interface Connection {
  baseURL: string
  apiKey: string | undefined
  fetch: typeof fetch
}

export interface ListedModel {
  id: string
  /** How many tokens of input it takes, where the provider says. */
  context?: number | null
}

export interface RequestOptions {
  reasoning?: 'medium'
  providerOptions?: Record<string, Record<string, JSONValue>>
}

export interface ProviderKind {
  name: string
  keyVariables: string[]
  urlVariable?: string
  defaultUrl?: string
  defaultModel?: string
  /** The ids that mean this provider when `SOTTO_MODEL` names none. */
  ownModels?: RegExp
  open(connection: Connection, model: string): Promise<LanguageModel>
  /** Turns on prompt caching and visible reasoning. */
  options(model: string, chatId: string): RequestOptions
  list: {
    path: string
    headers(key: string): Record<string, string>
    /** `next` is the query that asks for the following page. */
    page: z.ZodType<{ models: ListedModel[]; next?: Record<string, string> }>
  }
}

const tokens = z.number().nullish()

const openAiList: ProviderKind['list'] = {
  path: 'models',
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  // OpenAI gives no context size. OpenRouter calls it `context_length`, and vLLM `max_model_len`.
  page: z
    .object({ data: z.array(z.object({ id: z.string(), context_length: tokens, max_model_len: tokens })).nullable() })
    .transform(({ data }) => ({
      models: (data ?? [])
        .filter(({ id }) => !/embed|whisper|tts|transcribe|dall-e|moderation/.test(id))
        .map((model) => ({ id: model.id, context: model.context_length ?? model.max_model_len })),
    })),
}

export const catalog: Record<ProviderId, ProviderKind> = {
  anthropic: {
    name: 'Anthropic',
    keyVariables: ['ANTHROPIC_API_KEY'],
    urlVariable: 'ANTHROPIC_BASE_URL',
    defaultUrl: 'https://api.anthropic.com/v1',
    defaultModel: 'claude-sonnet-5-6',
    ownModels: /^claude-/,
    async open(connection, model) {
      return (await import('@ai-sdk/anthropic')).createAnthropic(connection)(model)
    },
    options: (model) => ({
      // From Claude 4 on, the family comes before the number, and every model can think.
      reasoning: /^claude-[a-z]+-\d/.test(model) ? 'medium' : undefined,
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    }),
    list: {
      path: 'models?limit=1000',
      headers: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
      page: z
        .object({
          data: z.array(z.object({ id: z.string(), max_input_tokens: tokens })),
          has_more: z.boolean().optional(),
          last_id: z.string().nullish(),
        })
        .transform(({ data, has_more, last_id }) => ({
          models: data.map((model) => ({ id: model.id, context: model.max_input_tokens })),
          next: has_more && last_id ? { after_id: last_id } : undefined,
        })),
    },
  },

  openai: {
    name: 'OpenAI',
    keyVariables: ['OPENAI_API_KEY'],
    defaultUrl: 'https://api.openai.com/v1',
    defaultModel: 'gpt-5.6',
    ownModels: /^(gpt-|o\d)/,
    async open(connection, model) {
      return (await import('@ai-sdk/openai')).createOpenAI(connection).responses(model)
    },
    options: (_model, chatId) => ({
      providerOptions: { openai: { store: false, reasoningSummary: 'auto', promptCacheKey: chatId } },
    }),
    list: openAiList,
  },

  gemini: {
    name: 'Gemini',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    defaultUrl: 'https://generativelanguage.googleapis.com/v1beta',
    defaultModel: 'gemini-flash-latest',
    ownModels: /^gemini-/,
    async open(connection, model) {
      return (await import('@ai-sdk/google')).createGoogle(connection)(model)
    },
    // Caching needs no asking. Models that cannot think refuse to be asked for their thoughts.
    options: (model) =>
      /^gemini-(?!2\.0)/.test(model)
        ? { providerOptions: { google: { thinkingConfig: { includeThoughts: true } } } }
        : {},
    list: {
      path: 'models?pageSize=1000',
      headers: (key) => ({ 'x-goog-api-key': key }),
      page: z
        .object({
          models: z.array(
            z.object({
              name: z.string(),
              inputTokenLimit: tokens,
              supportedGenerationMethods: z.array(z.string()).default([]),
            }),
          ),
          nextPageToken: z.string().optional(),
        })
        .transform(({ models, nextPageToken }) => ({
          models: models
            .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
            .map((model) => ({ id: model.name.replace(/^models\//, ''), context: model.inputTokenLimit })),
          next: nextPageToken ? { pageToken: nextPageToken } : undefined,
        })),
    },
  },

  compatible: {
    name: 'OpenAI-compatible server',
    keyVariables: ['OPENAI_API_KEY'],
    urlVariable: 'OPENAI_BASE_URL',
    async open(connection, model) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
      return createOpenAICompatible({ ...connection, name: 'compatible', includeUsage: true })(model)
    },
    options: () => ({}),
    list: openAiList,
  },
}
