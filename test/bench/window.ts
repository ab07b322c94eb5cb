// The window: how soon it is usable, and how it bears a very long chat.
import { join } from 'node:path'
import { seedChats } from '../support/seed-chats.ts'
import { Sotto } from '../support/sotto.ts'
import { percentile, time } from './report.ts'
import { EMPTY, SOTTO, timeStart } from './window/start.ts'

const MESSAGES = 5000
const SEARCHED = 100_000
const RUNS = 7

const question = (at) => `Why does request${at}x time out behind the proxy?`
const answer = (at) => `The **upstream** in \`proxy-${at}.conf\` closes first.

- Raise the timeout
- Keep connections alive

\`\`\`js
const agent = new Agent({ keepAlive: true, timeout: ${at} })
\`\`\``
const texts = (length) => Array.from({ length }, (_, at) => (at % 2 ? answer(at) : question(at)))

export async function run(report) {
  const chats = [
    { title: 'Long', texts: texts(MESSAGES) },
    { title: 'Short', texts: texts(10) },
    ...Array.from({ length: 200 }, (_, at) => ({ title: `Old chat ${at}`, texts: texts(2), updatedAt: at })),
  ]
  const sotto = await Sotto.launch({ model: true, record: false, before: (folders) => seedChats(folders, chats) })
  try {
    await opening(sotto, report)
    await streaming(sotto, report)
    await sotto.stop()
    await starting(sotto, report)
    await searching(sotto, report)
  } finally {
    await sotto.dispose()
  }
}

async function starting({ env, userHome }, report) {
  const [empty, ours] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    empty.push(await timeStart(EMPTY, { ...env, SOTTO_HOME: join(userHome, 'empty') }))
    ours.push(await timeStart(SOTTO, env))
  }
  const [bare, full] = [percentile(empty, 0.5), percentile(ours, 0.5)]
  report.figure('start of an empty Electron window', bare, 'ms')
  report.figure('start to a usable composer, in the long chat', full, 'ms')
  report.figure('start, against the empty window', full / bare, 'x', { atMost: 2 })
}

async function searching(sotto, report) {
  seedChats(
    sotto,
    Array.from({ length: SEARCHED / MESSAGES }, () => ({ title: 'More', texts: texts(MESSAGES) })),
  )
  await sotto.start()
  for (const query of ['request4242x', 'proxy timeout', 'r']) {
    const ms = await time(() => sotto.call('chats.search', { query }))
    report.figure(`search ${SEARCHED} messages from the window for "${query}"`, ms, 'ms', { atMost: 100 })
  }
}

/** Milliseconds from a click on the link that holds `link` to the paint of the entry that holds `text`. */
const open = (page, link, text) =>
  page.evaluate(
    async ([link, text]) => {
      const find = (selector, text) =>
        [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text))
      const started = performance.now()
      find('nav a', link).click()
      do await new Promise(requestAnimationFrame)
      while (!find('.entry-user, .markdown', text))
      await new Promise((resolve) => setTimeout(resolve))
      return performance.now() - started
    },
    [link, text],
  )

async function opening({ page }, report) {
  const times = []
  for (let run = 0; run < RUNS; run++) {
    await open(page, 'Short', 'proxy-9.conf')
    times.push(await open(page, 'Long', `proxy-${MESSAGES - 1}.conf`))
  }
  report.figure(`open a chat of ${MESSAGES} messages (slowest of ${RUNS})`, Math.max(...times), 'ms', { atMost: 300 })

  const frames = await page.getByRole('log').evaluate(async (log) => {
    const times = []
    for (let last = await new Promise(requestAnimationFrame); times.length < 400; last += times.at(-1)) {
      log.scrollBy({ top: -60 })
      times.push((await new Promise(requestAnimationFrame)) - last)
    }
    return times
  })
  report.figure('scroll back at 3,600 px/s: frame time, p95', percentile(frames, 0.95), 'ms', { atMost: 34 })
  report.figure('scroll back at 3,600 px/s: longest frame', Math.max(...frames), 'ms')
}

async function streaming(sotto, report) {
  const { page } = sotto
  await open(page, 'Short', 'proxy-9.conf')
  await stream(sotto)
  const short = await stream(sotto)

  await page.getByRole('searchbox').fill('request20x')
  await page.getByRole('link', { name: 'request20x' }).waitFor()
  report.figure('open it at a search match near its start', await open(page, 'Long', 'request20x'), 'ms', {
    atMost: 300,
  })
  const long = await stream(sotto)
  report.figure(`script time for a streamed reply, ${MESSAGES} messages against 10`, long.script / short.script, 'x', {
    atMost: 1.5,
  })
  report.figure('changes to other entries while it streams', long.changes, '', { atMost: 0 })
}

/** Streams a reply of about 250 pieces, and measures the page between its first piece and its last. */
async function stream(sotto) {
  const { page, model } = sotto
  const text = `${Array(30).fill(answer(0)).join('\n\n')}\n\nAlmost done${'.'.repeat(400)}`
  const reply = { text, chunkSize: 20, latency: 10 }
  // A chat this long is summarised for the model first.
  const respond = ({ tools }) => (tools?.length ? reply : model.replies(respond) && { text: 'A summary.' })
  model.replies(respond)
  await sotto.send('Go on')
  await page.locator('.entry-user', { hasText: 'Go on' }).last().waitFor()

  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const changes = await page.evaluate(async () => {
    const log = document.querySelector('[role=log]')
    const streaming = () => log.querySelector('.answer:not(:has(> button))')?.closest('.entry')
    while (!streaming()) await new Promise((resolve) => setTimeout(resolve, 10))
    const entry = streaming()
    let changes = 0
    await new Promise((resolve) => {
      new MutationObserver((records, observer) => {
        changes += records.filter(({ target }) => target.isConnected && !entry.contains(target)).length
        if (entry.textContent.includes('Almost done')) resolve(observer.disconnect())
      }).observe(log, { subtree: true, childList: true, characterData: true, attributes: true })
    })
    return changes
  })
  const { metrics } = await session.send('Performance.getMetrics')
  await session.detach()
  await sotto.button('Stop').waitFor({ state: 'hidden' })
  return { changes, script: metrics.find(({ name }) => name === 'ScriptDuration').value }
}
