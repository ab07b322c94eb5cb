// Floods in the real window, with the output panel open and following.
import { setTimeout as sleep } from 'node:timers/promises'
import { Sotto } from '../../support/sotto.ts'
import { percentile } from '../report.ts'

const KEYS = 60
const STOPS = 5

export async function inWindow(report, scene) {
  const growth = []
  for (const mib of [100, 1024]) {
    growth.push(await inNewApp(scene, (sotto) => memoryGrowth(sotto, scene.print(mib))))
    report.figure(`Main process memory growth, ${mib} MiB`, growth.at(-1), 'MB', { atMost: 100 })
  }
  report.figure('Main process memory growth, 1 GiB less 100 MiB', growth[1] - growth[0], 'MB', { atMost: 25 })
  await inNewApp(scene, (sotto) => flood(report, sotto, `while :; do ${scene.print(1024)}; done`))
}

async function inNewApp({ secrets }, work) {
  const sotto = await Sotto.launch({ env: secrets, record: false })
  try {
    await runToEnd(sotto, 'seq 1000')
    return await work(sotto)
  } finally {
    await sotto.dispose()
  }
}

const newest = async (sotto) => (await sotto.call('outputs.list', { skip: 0, limit: 1 })).outputs[0]

async function start(sotto, command) {
  const before = await newest(sotto)
  await sotto.send(`!${command}`)
  while ((await newest(sotto))?.id === before?.id) await sleep(20)
}

async function runToEnd(sotto, command) {
  await start(sotto, command)
  while ((await newest(sotto)).status === 'running') await sleep(100)
  await sotto.button('Stop').waitFor({ state: 'hidden' })
}

async function memoryGrowth(sotto, command) {
  const watch = await sotto.electron.evaluateHandle(() => {
    const memory = { before: process.memoryUsage.rss(), peak: 0 }
    setInterval(() => {
      memory.peak = Math.max(memory.peak, process.memoryUsage.rss())
    }, 20)
    return memory
  })
  await runToEnd(sotto, command)
  return watch.evaluate(({ before, peak }) => (peak - before) / 1e6)
}

async function flood(report, sotto, command) {
  await start(sotto, command)
  await sotto.button('Open output').nth(1).click()
  await sotto.page.locator('.output-panel .log-row').first().waitFor()
  const delay = await sotto.electron.evaluateHandle(() => {
    const histogram = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 })
    histogram.enable()
    return histogram
  })
  const paints = await sotto.page.evaluateHandle(timeKeys)
  await sotto.composer.pressSequentially('x'.repeat(KEYS), { delay: 40 })
  const p99 = await delay.evaluate((histogram) => histogram.percentile(99) / 1e6)
  report.figure('In a flood: main event loop delay, p99', p99, 'ms', { atMost: 20 })
  report.figure('In a flood: key press to paint, p95', percentile(await paints.jsonValue(), 0.95), 'ms', { atMost: 50 })

  const stops = []
  for (let round = 0; round < STOPS; round++) {
    if (round > 0) await start(sotto, command)
    await sleep(300)
    stops.push(await sotto.button('Stop').evaluate(timeStop))
  }
  report.figure('In a flood: Stop until the window shows it, slowest of 5', Math.max(...stops), 'ms', { atMost: 200 })
}

/** Runs in the page. A message that is posted from an animation frame arrives when that frame has been painted. */
function timeKeys() {
  const times = []
  addEventListener('keydown', ({ timeStamp }) => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => times.push(performance.now() - timeStamp)
    requestAnimationFrame(() => port2.postMessage(null))
  })
  return times
}

/** Runs in the page. The button goes when the turn has ended, which is after the command has. */
async function timeStop(button) {
  const start = performance.now()
  button.click()
  while (button.isConnected) await new Promise(requestAnimationFrame)
  return performance.now() - start
}
