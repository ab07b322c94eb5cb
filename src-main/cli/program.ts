import { Command, CommanderError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { TROUBLE } from './exit.ts'

/** What people need to get an Electron window on their system, or to debug one. */
const CHROMIUM_SWITCHES = [
  '--no-sandbox',
  '--disable-gpu',
  '--ozone-platform <name>',
  '--password-store <name>',
  '--remote-debugging-port <port>',
]

const EXAMPLES = `
Examples:
  sotto run -- npm test
  kubectl logs api | sotto mask > api.log
  sotto output search out_3f9c01d2ab 'error|warning'
  sotto call generate_secret '{"label": "database password"}'

SOTTO_HOME names the data folder.`

type Finish = (status: number) => void

/** Runs the command that `args` name and resolves to its exit status. Each loads only its own code, to start fast. */
export async function dispatch(args: string[]): Promise<number> {
  let status = 0
  const sotto = new Command('sotto')
    .description(`${manifest.description}.\nWithout a command, it opens the app.`)
    .usage('[folder] | <command>')
    .version(manifest.version)
    .helpCommand(true)
    .addHelpText('after', EXAMPLES)
    .enablePositionalOptions()
    .exitOverride()
    // An error can quote an argument, so it is thrown on to be masked.
    .configureOutput({ outputError: () => {} })
  for (const add of [addRunAndMask, addOutput, addTools, addWindow]) {
    add(sotto, (ended) => {
      status = ended
    })
  }

  try {
    await sotto.parseAsync(args, { from: 'user' })
    return status
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode === 0) return 0
    if (error.code === 'commander.help') return TROUBLE
    throw new Error(`${error.message.replace(/^error: /, '')}\nSee sotto --help.`)
  }
}

function addRunAndMask(sotto: Command, finish: Finish): void {
  sotto
    .command('run')
    .description('run a command, stream its output masked, and retain it')
    .usage('[--pty] -- <command...>')
    .argument('<command...>', 'a program and its arguments; no shell reads them')
    .option('--pty', 'give it a terminal, for colour, progress bars and prompts')
    .passThroughOptions()
    .action(async (argv, { pty = false }) => finish(await (await import('./run.ts')).run(argv, pty)))
  sotto
    .command('mask')
    .description('mask stdin to stdout, and change nothing else')
    .action(async () => finish(await (await import('./mask.ts')).mask()))
}

function addOutput(sotto: Command, finish: Finish): void {
  const output = sotto.command('output').description('list, show and search retained outputs')
  output
    .command('list')
    .description('list the retained outputs, newest first')
    .option('--json', 'print a JSON array')
    .action(async ({ json = false }) => finish(await (await import('./output.ts')).list(json)))
  output
    .command('show <id>')
    .description('print an output')
    .option('--lines <A:B>', 'only lines A to B, counted from 1; either may be left out')
    .action(async (id, { lines }) => finish(await (await import('./output.ts')).show(id, lines)))
  output
    .command('search <id> <pattern>')
    .description('print the lines that match a regular expression, with their numbers')
    .option('-F, --fixed-strings', 'take the pattern as plain text')
    .option('-i, --ignore-case', 'match upper and lower case alike')
    .action(async (id, pattern, { fixedStrings, ignoreCase = false }) => {
      finish(await (await import('./output.ts')).search(id, { pattern, regex: !fixedStrings, ignoreCase }))
    })
}

function addTools(sotto: Command, finish: Finish): void {
  sotto
    .command('call')
    .description('run one tool or preset, and print its result as JSON')
    .argument('<tool>', 'such as run_command, read_file or generate_secret')
    .argument('[json]', 'its arguments as a JSON object, or - to read them from stdin')
    .action(async (tool, json) => finish(await (await import('./call.ts')).call(tool, json)))
  sotto
    .command('mcp')
    .description('serve the tools to an MCP client over stdio')
    .option('--reveal', 'hand new secrets to the client: for a program, never a model')
    .action(async ({ reveal = false }) => finish(await (await import('./mcp.ts')).mcp(reveal)))
}

function addWindow(sotto: Command, finish: Finish): void {
  const options = CHROMIUM_SWITCHES.map((flags) => new Option(flags).hideHelp())
  for (const option of options) sotto.addOption(option)
  sotto
    .argument('[folder]', 'the workspace of a new chat')
    // A mistyped command with its arguments ends up here, and deserves better than "too many arguments".
    .allowExcessArguments()
    .action(async () => {
      const switches = options
        .filter((option) => sotto.getOptionValueSource(option.attributeName()) === 'cli')
        .map((option) => option.long + (option.required ? `=${sotto.getOptionValue(option.attributeName())}` : ''))
      finish(await (await import('./open.ts')).open(sotto.args, switches))
    })
}
