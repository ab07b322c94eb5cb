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

/** Runs the command that `args` name and resolves to its exit status. Each loads only its own code, to start fast. */
export async function dispatch(args: string[]): Promise<number> {
  let status = 0
  const sotto = new Command('sotto')
    .description(`${manifest.description}.\nWithout a command it opens the app.`)
    .usage('[folder] | <command>')
    .version(manifest.version)
    .helpCommand(true)
    .enablePositionalOptions()
    .exitOverride()
    // An error can quote an argument, so it is thrown on to be masked.
    .configureOutput({ outputError: () => {} })

  for (const flags of CHROMIUM_SWITCHES) sotto.addOption(new Option(flags).hideHelp())
  sotto.argument('[folder]', 'the workspace of a new chat').action(async (folder) => {
    status = await (await import('./open.ts')).open(folder, chromiumSwitches(sotto))
  })

  sotto
    .command('mask')
    .description('mask stdin to stdout, and change nothing else')
    .action(async () => {
      status = await (await import('./mask.ts')).mask()
    })

  try {
    await sotto.parseAsync(args, { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode === 0) return 0
    if (error.code === 'commander.help') return TROUBLE
    throw new Error(`${error.message.replace(/^error: /, '')}\nSee sotto --help.`)
  }
  return status
}

function chromiumSwitches(sotto: Command): string[] {
  return sotto.options
    .filter((option) => sotto.getOptionValueSource(option.attributeName()) === 'cli')
    .map((option) => `${option.long}${option.required ? `=${sotto.getOptionValue(option.attributeName())}` : ''}`)
}
