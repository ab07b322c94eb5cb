import { z } from 'zod'
import { buildRequest, requestArguments } from './http/request.ts'
import { readResponse } from './http/response.ts'
import { send } from './http/send.ts'
import type { Kernel } from './kernel.ts'
import { defineTool } from './tool.ts'

/** Longer than any API takes to answer in good health. */
const DEFAULT_TIMEOUT_SECONDS = 30
/** Node's `fetch` itself gives up after this long a silence. */
const MAX_TIMEOUT_SECONDS = 300

export const httpRequest = (kernel: Pick<Kernel, 'outputs' | 'masker' | 'log'>) =>
  defineTool({
    name: 'http_request',
    description:
      'Sends an HTTP request. The response body is retained like command output, and a small JSON body comes back ' +
      'parsed. To send a secret, write {"$secret": "handle or vault name"} in place of any value. To join it to ' +
      'text in the URL, a header or `body`, give a list of parts: ["Bearer ", {"$secret": "API_KEY"}].',
    schema: requestArguments.extend({
      secret_output: z
        .union([z.boolean(), z.array(z.string().regex(/^\//)).min(1)])
        .optional()
        .describe('JSON pointers to the fields of the response that are secret, or true if all of its body is.'),
      timeout_seconds: z
        .number()
        .positive()
        .max(MAX_TIMEOUT_SECONDS)
        .optional()
        .describe(`For the whole exchange. The default is ${DEFAULT_TIMEOUT_SECONDS}.`),
    }),
    mintsSecret: (args) => Boolean(args.secret_output),
    async run({ secret_output = false, timeout_seconds = DEFAULT_TIMEOUT_SECONDS, ...args }, context) {
      const request = buildRequest(args, context)
      const exchange = await send(request, timeout_seconds, context, kernel)
      return readResponse(exchange, secret_output, context, kernel)
    },
  })
