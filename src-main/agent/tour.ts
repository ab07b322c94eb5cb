import type { Job } from './jobs.ts'
import { callTool } from './tool-call.ts'

/** Each makes its own key, in the shape of a GitHub token, so that the command itself holds none. */
const POSIX_COMMAND = `key=ghp_$(LC_ALL=C tr -dc A-Za-z0-9 </dev/urandom 2>/dev/null | head -c 36)
seq 1 200000 | sed 's/.*/step & of 200000: ok/'
echo "Deployed with the key $key"`

const WINDOWS_COMMAND = `$key = 'ghp_' + -join ([char[]](48..57 + 65..90 + 97..122) | Get-Random -Count 36)
1..20000 | ForEach-Object { "step $_ of 20000: ok" }
"Deployed with the key $key"`

/** Shows what Sotto is for, with real tools and no model: a long output that holds a fake key, then a minted secret. */
export const tourJob: Job = {
  text: 'A tour of Sotto',
  async run(turn) {
    const say = (text: string): void => turn.transcript.notify('guide', text)

    say('This command prints a long log that ends in a made-up key. Sotto keeps every line and hides the key.')
    const command = process.platform === 'win32' ? WINDOWS_COMMAND : POSIX_COMMAND
    await callTool(turn, { by: 'person', name: 'run_command', args: { command } })
    turn.signal.throwIfAborted()

    say('Open the output to page through it or search it. Next, a tool makes a secret, which only you can see, once.')
    await callTool(turn, { by: 'person', name: 'generate_secret', args: { label: 'Tour password' } })
  },
}
