import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { noSandbox } from '../support/sandbox.ts'
import { tempFolder } from '../support/temp.ts'
import { commandKernel, serve, until } from './support.ts'

beforeEach(({ skip }) => skip(Boolean(noSandbox), noSandbox))

const agentKernel = (options) => commandKernel({ by: 'agent', ...options })

/** A folder that is neither a workspace nor in the temp folder. */
function folderElsewhere() {
  const folder = mkdtempSync('/var/tmp/sotto-')
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

/** Loopback is exempt from the proxy, so curl is told to use it all the same. */
const throughProxy = (port) => `curl -sS --fail --noproxy '' http://127.0.0.1:${port}`

describe.each([{}, { shell: 'new' }])('run_command %j', (args) => {
  test('writes in the workspace and temp only, and says what to do about the rest', async () => {
    const { run, workspace, userHome, asked } = await agentKernel({ workspace: folderElsewhere() })
    expect(await run('echo a > file && rm "$(mktemp)"', args)).toMatchObject({ exit_code: 0, sandboxed: true })
    expect(readFileSync(join(workspace, 'file'), 'utf8')).toBe('a\n')
    expect(asked[0]).toMatchObject({ kind: 'command', unsandboxed: undefined })

    for (const path of [join(folderElsewhere(), 'file'), join(userHome, 'file')]) {
      expect((await run(`touch ${path}; echo done`, args)).note).toContain('`unsandboxed`')
      expect(existsSync(path)).toBe(false)
      await run(`touch ${path}`, { ...args, unsandboxed: 'It must go there.' })
      expect(asked.at(-1).unsandboxed).toBe('It must go there.')
      expect(existsSync(path)).toBe(true)
    }
  })

  test('sees neither SSH keys nor the data folder, even inside the workspace', async () => {
    const workspace = tempFolder()
    const { run, userHome, home } = await agentKernel({ workspace, home: join(workspace, 'data') })
    mkdirSync(join(userHome, '.ssh'))
    writeFileSync(join(userHome, '.ssh/id_ed25519'), 'key')
    expect((await run('find data ~/.ssh -type f 2>/dev/null; touch data/new 2>/dev/null', args)).output).toBe('')
    expect(readdirSync(home)).not.toContain('new')
  })

  test('reaches a host only when the person allows it, who is asked once', async () => {
    let allow = false
    const { run, asked } = await agentKernel({ approve: ([{ kind }]) => kind !== 'network' || allow })
    const port = await serve('reached')
    const unnamed = `curl -sS http://127.0.0.1:$((0x${port.toString(16)}))`
    expect((await run(unnamed, args)).note).toContain('names their port')
    expect(await run(throughProxy(port), args)).toMatchObject({
      exit_code: 22,
      note: expect.stringContaining('did not allow'),
    })
    allow = true
    expect((await run(`${throughProxy(port)}; ${throughProxy(port)}`, args)).output).toBe('reachedreached')
    expect(asked.filter(({ kind }) => kind === 'network')).toEqual(
      Array(2).fill({ kind: 'network', host: `127.0.0.1:${port}` }),
    )
  })

  test("reaches the computer's own server on a port that the command names, if the person allows that one", async () => {
    const [allowed, denied] = [await serve('reached'), await serve('private')]
    const { run } = await agentKernel({ approve: ([{ host }]) => host !== `127.0.0.1:${denied}` })
    const result = await run(`curl -s localhost:${allowed}; curl -s localhost:${denied}`, args)
    expect(result).toMatchObject({ output: 'reached', note: expect.stringContaining('did not allow') })
  })

  test('serves to later commands, open shells and the browser, without a question', async () => {
    const { run, tool, asked, workspace } = await agentKernel()
    const { shell } = await run('true', { shell: 'new' })
    const server = `require('http').createServer((q, r) => q.pipe(r)).listen(Number(process.argv[1]), 'localhost', function () {
      require('fs').writeFileSync('port', String(this.address().port)) })`
    writeFileSync(join(workspace, 'server.js'), server.replace('argv[1]', 'argv[2]'))
    const { output_id } = await run('node server.js 0', { ...args, background: true })
    const port = await until(() => Number(readFileSync(join(workspace, 'port'), 'utf8').match(/\d+/)[0]))

    const curl = `curl -sS -d hello http://localhost:${port}`
    expect((await run(curl)).output).toBe('hello')
    expect((await run(curl, { shell })).output).toBe('hello')
    const body = 'x'.repeat(2_000_000)
    const replies = Array.from({ length: 6 }, async () =>
      (await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body })).text(),
    )
    for (const reply of await Promise.all(replies)) expect(reply.length).toBe(body.length)

    await tool('stop_command', { output_id })
    expect((await run(curl, { shell })).exit_code).toBe(7)
    await run(`node server.js ${port}`, { shell, background: true })
    expect((await run(`until ${curl} 2>/dev/null; do sleep 0.1; done`)).output).toBe('hello')
    expect(asked.filter(({ kind }) => kind === 'network')).toEqual([])
  })
})

test('git and npm work, and leave nothing of the sandbox in the workspace', async () => {
  const { run, workspace } = await agentKernel()
  const script = `git init -q && git config user.name A && git config user.email a@example.com
    mkdir dep && (cd dep && npm init -y && npm pack) > /dev/null 2>&1 && npm init -y > /dev/null`
  expect((await run(script)).exit_code).toBe(0)
  const work =
    'npm install --offline --no-audit ./dep/*.tgz > /dev/null && git add -A && git commit -qm one && git status -s'
  expect((await run('npm config get update-notifier')).output).toBe('false\n')
  expect(await run(work)).toMatchObject({ exit_code: 0, output: '' })
  expect(readdirSync(workspace).sort()).toEqual(['.git', 'dep', 'node_modules', 'package-lock.json', 'package.json'])
})

test('what Git would run outside the sandbox cannot be changed inside', async () => {
  const { run, workspace } = await agentKernel()
  execFileSync('git', ['init', '-q'], { cwd: workspace })
  for (const command of ['echo x > .git/hooks/pre-commit', 'git config core.pager x', 'mv .git old']) {
    const result = await run(command)
    expect(result.exit_code, command).toBeGreaterThan(0)
    expect(result.note, command).toContain('`unsandboxed`')
  }
})

test('chats at work together keep to their own workspaces and questions', async () => {
  const { run } = await agentKernel()
  const port = await serve('reached')
  const chats = ['a', 'b'].map((chatId) => ({ chatId, workspace: folderElsewhere(), hosts: [] }))
  const meet = tempFolder()
  const results = await Promise.all(
    chats.map(({ chatId, workspace, hosts }, index) => {
      const other = chats[1 - index]
      const approve = async ({ host }) => {
        if (host && hosts.push(host) && chatId === 'b') throw new Error('Denied.')
      }
      const together = (step) =>
        `touch ${meet}/${chatId}${step}; until [ -e ${meet}/${other.chatId}${step} ]; do sleep 0.05; done`
      const command = `${together(1)}; touch own ${other.workspace}/foreign; ${throughProxy(port)}; ${together(2)}`
      return run(command, {}, { chatId, workspace, approve })
    }),
  )
  expect(results.map(({ output }) => output)).toEqual([
    expect.stringContaining('reached'),
    expect.stringContaining('403'),
  ])
  for (const { workspace, hosts } of chats) {
    expect(readdirSync(workspace)).toEqual(['own'])
    expect(hosts).toEqual([`127.0.0.1:${port}`])
  }
})

test("the agent's use of a shell outside the sandbox counts as leaving it", async () => {
  const { run, tool, call, asked } = await agentKernel()
  const outer = await run('true', { shell: 'new' }, { by: 'person' })
  const { output_id } = await run('read line', { shell: outer.shell })
  await tool('send_input', { output_id, text: 'hello' })
  expect(asked.slice(1).map(({ unsandboxed }) => unsandboxed)).toEqual(
    Array(2).fill(expect.stringContaining('outside the sandbox')),
  )

  const inner = await run('true', { shell: 'new' })
  expect((await call('run_command', { command: 'true', shell: inner.shell, unsandboxed: 'x' })).error).toMatch(
    /new shell/,
  )
})

test('a sandboxed command inherits no terminal of another shell', async () => {
  const { run } = await agentKernel()
  await run('true', { shell: 'new' }, { by: 'person' })
  expect((await run('for fd in $(seq 3 255); do [ -t $fd ] && echo $fd; done')).output).toBe('')
})

test('a sandbox that does not hold is reported, and every command counts as unsandboxed', async () => {
  const { run, kernel, asked } = await agentKernel({ env: { HOME: '/tmp', SHELL: '/bin/true' } })
  const { sandboxProblem } = await kernel.commands.ready()
  expect(sandboxProblem).toMatch(/did not confine/)
  expect(await run('true')).not.toHaveProperty('sandboxed')
  expect(asked[0].unsandboxed).toBe(sandboxProblem)
})

test('a job that ends with its sandbox is pointed out', async () => {
  const { run } = await agentKernel()
  expect((await run('sleep 300 > log 2>&1 &')).note).toContain('background: true')
  expect(await run('true 2>&1 && echo "a?b&c" &>log')).not.toHaveProperty('note')
})

test('a server whose port is taken on the computer is pointed out', async () => {
  const { run, tool, workspace } = await agentKernel()
  writeFileSync(join(workspace, 'server.js'), `require('http').createServer().listen(${await serve('first')})`)
  const { output_id } = await run('node server.js', { background: true })
  await until(async () =>
    expect((await tool('send_input', { output_id, wait_seconds: 0.1 })).note).toContain('is taken'),
  )
})

test('with the sandbox turned off, commands run outside it', async () => {
  const { run, kernel } = await agentKernel()
  kernel.commands.sandboxed = false
  expect((await run(`touch ${folderElsewhere()}/file`)).exit_code).toBe(0)
})
