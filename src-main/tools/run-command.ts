import { z } from 'zod'
import type { Commands } from '../exec/commands.ts'
import type { SecretValue } from '../secrets/envelope.ts'
import { revealText } from '../secrets/walk.ts'
import { unlessAborted } from './abort.ts'
import { nameOrEnvelope, secretReference } from './references.ts'
import { defineTool, type Tool } from './tool.ts'
import { refuseWriteBack } from './write-back.ts'

export const DEFAULT_TIMEOUT_SECONDS = 120
export const timeoutSeconds = z.number().positive().max(3600)

/** Long enough for a server to print its address, or the reason why it can't start. */
const BACKGROUND_WAIT_MS = 1000

const schema = z.strictObject({
  command: z.string().describe('A command line or a whole script.'),
  cwd: z.string().optional().describe('The folder to run in. The default is the workspace, or where the shell is.'),
  shell: z
    .string()
    .min(1)
    .optional()
    .describe(
      '"new" opens a persistent shell on a terminal and returns its id; pass that id to use it again. There cd, export ' +
        'and source last, and a command can be answered with send_input. Without it the command is one-shot, with no stdin.',
    ),
  timeout_seconds: timeoutSeconds
    .optional()
    .describe(
      `Stops the command and keeps its output. The default is ${DEFAULT_TIMEOUT_SECONDS}, or none in the background.`,
    ),
  background: z
    .boolean()
    .optional()
    .describe('Returns at once and leaves it running, as for a dev server. Use this, not `&`.'),
  secrets: z
    .record(z.string(), secretReference)
    .optional()
    .describe(
      'Environment variables for this one command, each given by a handle or a vault name. The person is asked.',
    ),
  secret_output: z
    .union([z.boolean(), z.array(z.string()).min(1)])
    .optional()
    .describe(
      "For a command that prints a new secret. true makes all of stdout the result's `secret`. A list of JSON pointers, such " +
        'as ["/token"], hides only those fields of the result\'s `json`. Not with shell or background.',
    ),
  unsandboxed: z
    .string()
    .min(1)
    .optional()
    .describe(
      'Why the command must run outside the sandbox. The person is asked. Use it only when the sandbox is in the way.',
    ),
})

export const runCommand = ({ commands }: { commands: Commands }): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'run_command',
    description:
      `Runs a ${commands.shellName} command on the person's computer. A non-zero exit is a result, not an error. ` +
      'You get the head and tail of the output, with secrets masked. All of it is kept for read_output and ' +
      'search_output, so there is no need to pipe it through head, tail or grep.',
    schema,
    mintsSecret: (args) => Boolean(args.secret_output),
    async run({ secrets = {}, secret_output, timeout_seconds, ...args }, context) {
      refuseWriteBack('The command', args.command, context)
      const { by, chatId, workspace, signal, approve } = context
      const names = Object.keys(secrets)
      const secretOutput = secret_output || undefined
      const request = { ...args, by, chatId, workspace, variables: names, secretOutput }
      const plan = await unlessAborted(commands.plan(request), signal)

      const uses = Object.entries(secrets).map(([name, reference]) => ({
        reference: nameOrEnvelope(reference),
        destination: `$${name} of the command ${plan.command}`,
      }))
      const { command, folder: cwd, unsandboxed } = plan
      const values = await context.secrets.useAll(uses, approve, { kind: 'command', command, cwd, unsandboxed })

      const variables = variablesOf(names, values)
      // A start that is stopped halfway clears up after itself, and never runs the command.
      const starting = commands.start(plan, { variables, signal, approve, hold: context.secrets.hold })
      const running = await unlessAborted(starting, signal)
      context.show({ outputId: running.info.outputId })
      void running.done.then(context.withdraw, context.withdraw)
      if (timeout_seconds || !args.background) running.limit(timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS)
      // A person answers in the window while the call goes on. Anyone else has to be told that there is a question.
      const ms = args.background ? BACKGROUND_WAIT_MS : undefined
      const { labels, ...result } = await running.attend({ ms, prompt: by !== 'person', signal })
      if (args.background) running.stopOn(undefined)
      context.label(labels)
      return result
    },
  })

function variablesOf(names: string[], values: SecretValue[]): Record<string, string> {
  const variables = Object.fromEntries(values.map((value, index) => [names[index], revealText(value)]))
  const unfit = names.find((name) => variables[name].includes('\0'))
  if (unfit) throw new Error(`The secret for ${unfit} contains a NUL character, which no environment variable can.`)
  return variables
}
