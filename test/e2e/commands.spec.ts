import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { noSandbox } from '../support/sandbox.ts'

const runningList = (page) => page.getByRole('region', { name: 'Running commands and shells' })

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

test("the person answers the agent's password prompt, and the password is kept nowhere", async ({ launch }) => {
  const password = random(14)
  const sotto = await launch({ model: true, secrets: [password] })
  const command = 'read -rsp "Password: " word; echo; echo "signed in with $word"'
  sotto.model.replies(
    { tool: 'run_command', args: { command, shell: 'new' } },
    ({ result }) => ({ tool: 'send_input', args: { output_id: result.result.output_id } }),
    ({ result }) => ({ text: `It ended with ${result.result.exit_code}.` }),
  )
  await sotto.call('settings.update', { approvals: noSandbox ? 'never' : 'sandbox' })
  await sotto.send('Sign in.')
  const field = runningList(sotto.page).getByLabel('Password', { exact: true })
  await expect(field).toHaveAttribute('type', 'password')
  await expect(field).toBeFocused()
  await expect.poll(() => sotto.model.requests.length).toBe(2)
  await expect(sotto.page.getByRole('button', { name: /stop|close/i })).toHaveText(['Stop'])
  await field.fill(password)
  await field.press('Enter')
  await expect(sotto.page.getByText('It ended with 0.')).toBeVisible()
  expect(sotto.model.requests.at(-1).text).toContain('signed in with [REDACTED]')

  await sotto.button('End shell-1').click()
  await expect(runningList(sotto.page)).toBeHidden()
})

test("the person's own command waits in its card for an answer", async ({ launch }) => {
  const sotto = await launch()
  await sotto.send(
    `/run_command ${JSON.stringify({ command: 'read -p "Name? " name; echo "hello, $name"', shell: 'new' })}`,
  )
  await expect(sotto.page.getByText('Waiting for input')).toBeVisible()
  await sotto.page.getByRole('textbox', { name: 'Input' }).fill('Ada')
  await sotto.button('Enter').click()
  await expect(sotto.page.getByText('hello, Ada')).toBeVisible()
})

test("the agent's dev server runs in the sandbox, can be reached, and is stopped from the list", async ({ launch }) => {
  test.skip(Boolean(noSandbox), noSandbox)
  const sotto = await launch({ model: true })
  const command = `node -e "http.createServer((q, r) => r.end('up')).listen(0, function () { fs.writeFileSync('port', '' + this.address().port) })"`
  sotto.model.replies({ tool: 'run_command', args: { command, background: true } }, ({ result }) => ({
    text: `Sandboxed: ${result.result.sandboxed}.`,
  }))
  await sotto.send('Start the server.')
  await expect(sotto.page.getByText('Sandboxed: true.')).toBeVisible()
  const get = async () => (await fetch(`http://127.0.0.1:${readFileSync(join(sotto.workspace, 'port'))}`)).text()
  await expect.poll(() => get().catch(() => 'down')).toBe('up')

  await runningList(sotto.page).getByRole('button', { name: 'End command' }).click()
  await expect(runningList(sotto.page)).toBeHidden()
  await expect.poll(() => get().catch(() => 'down')).toBe('down')
})

test('a background command asks for a host after its turn has ended', async ({ launch }) => {
  test.skip(Boolean(noSandbox), noSandbox)
  const sotto = await launch({ model: true })
  const server = createServer((_request, response) => response.end('It answered.')).unref()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const command = `until [ -e go ]; do sleep 0.1; done; curl -s --noproxy '' http://127.0.0.1:${server.address().port}`
  sotto.model.replies({ tool: 'run_command', args: { command, background: true } }, { text: 'It is running.' })
  await sotto.send('Fetch it.')
  await expect(sotto.page.getByText('It is running.')).toBeVisible()
  writeFileSync(join(sotto.workspace, 'go'), '')
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText('It answered.')).toBeVisible()
  server.close()
})

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`a process that has left its session ends with the app, on ${signal}`, async ({ launch }) => {
    const sotto = await launch()
    await sotto.send(`!setsid sh -c 'echo "pid $$."; exec sleep 300' & sleep 300`)
    const pid = (await sotto.page.getByText(/pid \d+\./).textContent()).match(/pid (\d+)/)[1]
    expect(isRunning(pid)).toBe(true)
    await sotto.stop(signal)
    await expect.poll(() => isRunning(pid)).toBe(false)
  })
}
