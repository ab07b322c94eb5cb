import { Commands } from '../exec/commands.ts'
import { SecretHistory } from '../secrets/history.ts'
import type { Keyring } from '../secrets/keyring.ts'
import { PendingSecrets } from '../secrets/pending.ts'
import { Vault } from '../secrets/vault.ts'
import { RESOURCES } from '../store/files.ts'
import { askUser } from './ask-user.ts'
import { type Core, type CoreOptions, openCore } from './core.ts'
import { editFile } from './edit-file.ts'
import { Edits } from './files/edits.ts'
import { generateSecret } from './generate-secret.ts'
import { httpRequest } from './http-request.ts'
import { listFiles } from './list-files.ts'
import { Presets } from './presets/presets.ts'
import { readFile } from './read-file.ts'
import { readOutput } from './read-output.ts'
import { ToolRegistry } from './registry.ts'
import { runCommand } from './run-command.ts'
import { searchFiles } from './search-files.ts'
import { searchOutput } from './search-output.ts'
import { sendInput } from './send-input.ts'
import { stopCommand } from './stop-command.ts'
import { storeSecret } from './store-secret.ts'
import type { Tool } from './tool.ts'
import { writeFile } from './write-file.ts'

/** The tools and all that they work on. The window, the command line and the MCP server each open one. */
export interface Kernel extends Core {
  history: SecretHistory
  pending: PendingSecrets
  /** Only the app has a keyring, and so a vault. */
  vault: Vault | undefined
  commands: Commands
  edits: Edits
  tools: ToolRegistry
  presets: Presets
  close(): Promise<void>
}

const BUILT_IN: ((kernel: Kernel) => Tool)[] = [
  runCommand,
  sendInput,
  stopCommand,
  readOutput,
  searchOutput,
  readFile,
  writeFile,
  editFile,
  listFiles,
  searchFiles,
  httpRequest,
  generateSecret,
  storeSecret,
  askUser,
]

export async function openKernel({ keyring, ...options }: CoreOptions & { keyring?: Keyring }): Promise<Kernel> {
  const core = openCore(options)
  const history = new SecretHistory(core)
  const pending = new PendingSecrets({ ...core, history })
  const vault = keyring && new Vault({ ...core, keyring })
  const commands = new Commands({ ...core, app: core.database === 'app' })
  const tools = new ToolRegistry(core)
  const presets = new Presets({ ...core, tools, vault, commands, resources: RESOURCES })

  async function close(): Promise<void> {
    presets.close()
    await commands.close()
    core.close()
  }
  const kernel: Kernel = { ...core, history, pending, vault, commands, edits: new Edits(core), tools, presets, close }
  tools.set(
    'builtin',
    BUILT_IN.map((make) => make(kernel)),
  )
  await presets.load()
  return kernel
}
