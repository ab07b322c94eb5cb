import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { win32 } from 'node:path'
import { PassThrough, pipeline } from 'node:stream'
import type { Channel, Platform, ProcessInfo, Script } from './platform.ts'
import { ask, findProgram } from './programs.ts'

const UTF8 = '[Console]::OutputEncoding = $OutputEncoding = [Text.UTF8Encoding]::new($false)'

/** Base64 keeps any text on one line, whatever the console's code page. */
const quote = (text: string): string =>
  `([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${Buffer.from(text).toString('base64')}')))`

const powerShell = (env: NodeJS.ProcessEnv): string => findProgram('pwsh.exe', env.Path ?? env.PATH) ?? 'powershell.exe'

/** The script may hold no double quotes, which Windows would take for its own. */
const run = (shell: string, script: string): string[] => [shell, '-NoLogo', '-NoProfile', '-Command', script]

const print = (marker: string, number = "''"): string =>
  `[Console]::Write([char]27 + '${marker}' + ${number} + [char]7)`

/** Leaves a status in `$__sotto_status`: the last program's, or 1 if a cmdlet failed. Variables are put back after it. */
function evaluate({ command, variables }: Script): string {
  const set = Object.entries(variables).map(
    ([name, value]) => `$__sotto_undo['${name}'] = $env:${name}; $env:${name} = ${quote(value)}; `,
  )
  return (
    `$__sotto_undo = @{}; ${set.join('')}$global:LASTEXITCODE = 0; $__sotto_ok = $true; ` +
    `try { Invoke-Expression ${quote(`${command}\n$__sotto_ok = $?`)} | Out-Default } ` +
    'catch { $__sotto_ok = $false; [Console]::Error.WriteLine($_) } ' +
    "finally { $__sotto_undo.GetEnumerator() | ForEach-Object { Set-Item -Path ('env:' + $_.Key) -Value $_.Value } }; " +
    '$__sotto_status = if ($__sotto_ok) { 0 } elseif ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }'
  )
}

async function openChannel(): Promise<Channel> {
  const writer = new PassThrough()
  const server = createServer({ allowHalfOpen: true }, (socket) => pipeline(writer, socket, () => socket.destroy()))
  const path = `\\\\.\\pipe\\sotto-${randomUUID()}`
  await once(server.listen(path), 'listening')
  return { path, writer, seal: () => void server.close() }
}

async function processes(): Promise<ProcessInfo[]> {
  // Windows never updates a parent's id, so only what is younger than Sotto can be trusted to be its descendant.
  const script =
    `$since = (Get-Process -Id ${process.pid}).StartTime; Get-CimInstance Win32_Process | ` +
    "Where-Object CreationDate -ge $since | ForEach-Object { '{0} {1}' -f $_.ProcessId, $_.ParentProcessId }"
  const [shell = '', ...args] = run(powerShell(process.env), script)
  const table = await ask(shell, args, process.env)
  return [...table.matchAll(/(\d+) (\d+)/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
    tagged: false,
  }))
}

export const windows: Platform = {
  shell: (env) => ({ name: 'PowerShell', path: powerShell(env) }),

  oneShot: (shell, script) => ({
    argv: run(shell, `${UTF8}; Invoke-Expression ([Console]::In.ReadToEnd()); exit $__sotto_status`),
    input: evaluate(script),
  }),

  holdTerminal: (argv, marker) =>
    run(
      powerShell(process.env),
      `$program, $words = @(${argv.map(quote).join(', ')}); $words = @($words); $global:LASTEXITCODE = 127; ` +
        `try { & $program @words } finally { ${print(marker, '$LASTEXITCODE')}; [Threading.Thread]::Sleep(-1) }`,
    ),

  openChannel,

  persistent: (shell, channel, confine) =>
    confine(
      run(
        shell,
        `$__sotto_pipe = [IO.Pipes.NamedPipeClientStream]::new('.', '${win32.basename(channel)}', 'In'); ` +
          '$__sotto_pipe.Connect(); $__sotto_lines = [IO.StreamReader]::new($__sotto_pipe); ' +
          'while ($null -ne ($__sotto_line = $__sotto_lines.ReadLine())) { do { Invoke-Expression $__sotto_line } until ($true) }',
      ),
    ),

  setUp: () => UTF8,

  begin(script, marker, { cwd, discardInput }) {
    const command = cwd
      ? `Set-Location -LiteralPath ${quote(cwd)} -ErrorAction Stop\n${script.command}`
      : script.command
    const discard = discardInput ? 'while ([Console]::KeyAvailable) { $null = [Console]::ReadKey($true) }; ' : ''
    return `${discard}${print(marker)}; ${evaluate({ ...script, command })}\n`
  },

  end: (marker) => `${print(marker, '$__sotto_status')}\n`,

  processes,
  // Ctrl-C would end the loop that reads commands, so the command's programs are ended and the shell is left alone.
  interrupt: () => {},
  terminalState: async () => ({ reading: 'maybe', echo: true, lines: true }),
  hasSessions: false,
  maxInputLine: 4095,
  // The runtime's support for Windows is an alpha that needs an administrator to set it up.
  sandboxLacks: () => 'Sotto has no sandbox on Windows.',
}
