import { basename } from 'node:path'
import { z } from 'zod'
import { suitsShell, withKey } from '../secrets/env-file.ts'
import type { SecretValue } from '../secrets/envelope.ts'
import { permission } from '../secrets/scope.ts'
import { checkName } from '../secrets/vault.ts'
import { revealText } from '../secrets/walk.ts'
import { checkedPath } from './files/paths.ts'
import type { Kernel } from './kernel.ts'
import { nameOrEnvelope, secretReference } from './references.ts'
import { defineTool, type Tool, type ToolContext } from './tool.ts'

const schema = z.strictObject({
  secret: secretReference.describe('A handle or a vault name, never the value.'),
  name: z
    .string()
    .min(1)
    .max(100)
    .describe('The name in the vault, or the key in the file, such as DATABASE_PASSWORD.'),
  path: z.string().min(1).optional().describe('A .env file, made if it is missing. Leave it out to save to the vault.'),
})

const NOT_FOR_SHELLS =
  'A shell would misread this value. Load the file with a dotenv library and never with `source`, and tell the person so.'

type Parts = Pick<Kernel, 'home' | 'vault' | 'edits'>

export const storeSecret = (kernel: Parts): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'store_secret',
    description:
      'Keeps a secret that you cannot see: in the vault, where its name works as a handle that lasts, or as one key ' +
      'of a .env file, whose other lines stay as they are.',
    schema,
    run({ secret: reference, name, path }, context) {
      const secret = context.secrets.resolve(nameOrEnvelope(reference))
      return path === undefined ? inVault(secret, name, kernel, context) : inFile(secret, name, path, kernel, context)
    },
  })

async function inVault(secret: SecretValue, name: string, { vault }: Parts, context: ToolContext): Promise<object> {
  if (!vault) throw new Error('Only the app opens the vault. Give `path` to store the secret in a .env file.')
  vault.checkLasting()
  checkName(name)
  await context.approve(permission(secret, `the vault, as ${name}`))
  const earlier = vault.set(name, secret)
  context.secrets.kept(secret, 'saved', name)
  return { stored_in: 'the vault', name, earlier_value_kept_as: earlier }
}

async function inFile(
  secret: SecretValue,
  key: string,
  path: string,
  { home, edits }: Parts,
  context: ToolContext,
): Promise<object> {
  checkEnvFile(path, key)
  const destination = `${key} in ${path}`
  const approve: ToolContext['approve'] = (...write) => context.approve(permission(secret, destination), ...write)
  const real = await checkedPath(path, 'write', { workspace: context.workspace, approve }, home)
  // A link named .env must not lead the secret into a file of another kind.
  checkEnvFile(real, key)
  const { created } = await edits.apply(
    { path: real, mode: 0o600, make: (file) => withKey(file?.bytes ?? Buffer.alloc(0), key, revealText(secret)) },
    context,
  )
  context.secrets.kept(secret, 'stored', destination)
  return { stored_in: path, name: key, created, note: suitsShell(revealText(secret)) ? undefined : NOT_FOR_SHELLS }
}

function checkEnvFile(path: string, key: string): void {
  const file = basename(path)
  if (!/^\.env[._-]|\.env$|^\.dev\.vars$/i.test(file)) {
    throw new Error(`${path} is not a .env file. Its name must be like .env, .env.local or production.env.`)
  }
  if (/\b(example|sample|template|dist)\b/i.test(file)) {
    throw new Error(`${path} is a template, which is usually committed. Store the secret in .env instead.`)
  }
  if (!/^[A-Za-z_][\w.-]*$/.test(key)) {
    throw new Error(`"${key}" can't be a key of a .env file. Use letters, digits and underscores.`)
  }
}
