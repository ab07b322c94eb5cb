// How a server is started or reached. Any text in it may hold references, such as ${NAME} and ${vault:NAME}.
import { homedir } from 'node:os'
import type { Vault } from '../../secrets/vault.ts'
import { Refused } from './errors.ts'

interface Common {
  timeoutSeconds?: number | undefined
}

export interface StdioLaunch extends Common {
  transport: 'stdio'
  command: string
  args: string[]
  env: Record<string, string>
  cwd?: string | undefined
}

export interface RemoteLaunch extends Common {
  transport: 'http' | 'sse'
  url: string
  headers: Record<string, string>
}

export type Launch = StdioLaunch | RemoteLaunch

export const REFERENCE = /\$\{([^{}]+)\}/g
const FROM_VAULT = /^vault:(.+)/
const FROM_ENVIRONMENT = /^(?:env:)?(\w+)(?::-(.*))?$/
/** Editors fill these in from a prompt or from the open folder. A server here belongs to no one folder. */
const FROM_EDITOR = /^(input:|config:|command:|workspaceFolder)/

/** Not any text with a dash in front, since a random token can start with one. */
const OPTION = /^(--[a-z-]+(=|$)|-\w$)/i
const OPTION_WITH_VALUE = /^--?(?!-|no-)([\w-]+)$/

export function vaultReference(name: string): string {
  return `\${vault:${name}}`
}

/** A copy with each text changed. `name` is its variable or header, the option before it, or its field. */
export function mapTexts(launch: Launch, change: (text: string, name: string) => string): Launch {
  const each = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([name, text]) => [name, change(text, name)]))
  if (launch.transport !== 'stdio') return { ...launch, url: change(launch.url, 'url'), headers: each(launch.headers) }
  const { command, args, env, cwd } = launch
  const optionBefore = (index: number): string | undefined =>
    OPTION.test(args[index] ?? '') ? undefined : args[index - 1]?.match(OPTION_WITH_VALUE)?.[1]
  return {
    ...launch,
    command: change(command, 'command'),
    args: args.map((arg, index) => change(arg, optionBefore(index) ?? 'argument')),
    env: each(env),
    cwd: cwd && change(cwd, 'cwd'),
  }
}

export function textsOf(launch: Launch): { text: string; name: string }[] {
  const texts: { text: string; name: string }[] = []
  mapTexts(launch, (text, name) => {
    texts.push({ text, name })
    return text
  })
  return texts
}

function referencesOf(launch: Launch): string[] {
  return textsOf(launch).flatMap(({ text }) => Array.from(text.matchAll(REFERENCE), ([, inner = '']) => inner))
}

export function unknownVariable(launch: Launch): string | undefined {
  const found = referencesOf(launch).find((inner) => FROM_EDITOR.test(inner))
  return found && `\${${found}}`
}

export function vaultNames(launch: Launch): string[] {
  return [...new Set(referencesOf(launch).flatMap((inner) => inner.match(FROM_VAULT)?.[1] ?? []))]
}

/** The launch with its real values, to be handed to the SDK and kept nowhere. */
export function expand(launch: Launch, vault: Vault, env: NodeJS.ProcessEnv): Launch {
  const resolve = (reference: string, inner: string): string => {
    const entry = inner.match(FROM_VAULT)?.[1]
    if (entry && vault.has(entry)) return vault.get(entry).reveal()
    if (entry) throw new Refused(`The vault has no "${entry}". Add it under Secrets, or add the server again.`)
    if (inner === 'userHome') return homedir()
    const [, name, fallback] = inner.match(FROM_ENVIRONMENT) ?? []
    if (!name) return reference
    const value = env[name] || (fallback ?? env[name])
    if (value === undefined) throw new Refused(`The environment has no variable ${name}.`)
    return value
  }
  return mapTexts(launch, (text) => text.replace(REFERENCE, resolve))
}

/** A command line or an address, as a person reads it. */
export function targetOf(launch: Launch): string {
  if (launch.transport !== 'stdio') return launch.url
  return [launch.command, ...launch.args].map((word) => (/\s/.test(word) ? `'${word}'` : word)).join(' ')
}
