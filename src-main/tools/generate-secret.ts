import { randomInt } from 'node:crypto'
import { z } from 'zod'
import { SecretValue } from '../secrets/envelope.ts'
import { defineTool, type Tool } from './tool.ts'

/** Neither needs quoting in a shell, a URL, SQL or a `.env` file. */
const ALPHABETS = {
  alphanumeric: 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789',
  hex: '0123456789abcdef',
}

/** 190 bits of letters and digits, or 128 of hex. */
const DEFAULT_LENGTH = 32

const schema = z.strictObject({
  label: z
    .string()
    .min(1)
    .max(100)
    .optional()
    .describe('What it is for, such as "database password". The person sees this.'),
  length: z.int().min(16).max(512).optional().describe(`In characters; ${DEFAULT_LENGTH} unless given.`),
  alphabet: z.enum(['alphanumeric', 'hex']).optional().describe('Letters and digits unless given.'),
})

export const generateSecret = (): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'generate_secret',
    description:
      'Makes a random password or key. The person can copy it once. You get [secret] and a handle, which ' +
      "run_command's `secrets`, http_request and store_secret accept until this turn ends.",
    schema,
    mintsSecret: () => true,
    run({ label = 'New secret', length = DEFAULT_LENGTH, alphabet = 'alphanumeric' }) {
      const characters = ALPHABETS[alphabet]
      const value = Array.from({ length }, () => characters[randomInt(characters.length)]).join('')
      return { label, secret: new SecretValue(value, label) }
    },
  })
