// Runs one scenario under a cap on memory and time, and makes the checks that every scenario ends with.
import assert from 'node:assert/strict'
import { hash } from 'node:crypto'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { percentile } from '../bench/report.ts'
import { Sotto } from '../support/sotto.ts'
import { Driver, query } from './driver.ts'
import { commandOf, descriptors, Family, residentMiB } from './processes.ts'

/** For all of the app's processes and its commands together. */
const MEMORY_CAP_MIB = 2048
const TIME_CAP_MS = 10 * 60_000
const WATCH_EVERY_MS = 500

/** What may be added between the middle and the last third of a scenario's rounds. Resident memory swings widely. */
const GROWTH = [
  ['heap', 'Heap and buffers of the main process', 'MiB', 4],
  ['resident', 'Resident memory of the main process', 'MiB', 64],
  ['page', 'Heap of the page', 'MiB', 4],
  ['descriptors', 'Descriptors of the main process', '', 4],
  ['processes', 'Processes', '', 0],
]

export const eventually = (check, timeout = 60_000) => expect(check).toPass({ timeout, intervals: [20, 50, 100] })

export class Rig {
  /** The app's temporary folder. Its name is in the environment of all that the app starts. */
  temp = mkdtempSync(join(tmpdir(), 'stress-'))
  family = new Family(this.temp)
  #samples = []
  #peak = 0
  #draws = 0

  constructor({ report, share, seed }) {
    Object.assign(this, { report, share, seed })
  }

  scaled(count) {
    return Math.ceil(count * this.share)
  }

  /** The next number from 0 to 1 that follows from the seed. */
  random() {
    return hash('sha256', `${this.seed} ${this.#draws++}`, 'buffer').readUInt32BE() / 2 ** 32
  }

  /** Starts the app with the stand-in model. The agent's commands run in the sandbox, and nothing asks. */
  async launch({ env, ...options } = {}) {
    this.sotto = await Sotto.launch({ model: true, env: { TMPDIR: this.temp, ...env }, ...options })
    this.family.adopt(this.sotto.process.pid)
    this.driver = new Driver(this.sotto)
    await this.driver.attach()
    assert.equal((await this.sotto.call('settings.get')).sandboxProblem, null)
    return this
  }

  async start() {
    await this.sotto.start()
    this.family.adopt(this.sotto.process.pid)
    await this.driver.attach()
  }

  /** Call it after each round of the same work, when nothing runs. */
  async sample() {
    const { pid } = this.sotto.process
    const heaps = await this.sotto.electron.evaluate(heapsAfterCollection)
    const counts = { descriptors: descriptors(pid), processes: this.family.pids().length }
    this.#samples.push({ ...heaps, resident: residentMiB(pid), ...counts })
  }

  async noProcessLeft() {
    await eventually(() => assert.deepEqual(this.family.pids().map(commandOf), [], 'processes left behind'), 10_000)
  }

  async noLeak() {
    assert.deepEqual(await this.sotto.audit(), [], 'places that hold a planted secret')
  }

  async run(scenario) {
    const start = performance.now()
    const capped = Promise.withResolvers()
    const watch = setInterval(() => {
      const used = this.family.pids().reduce((sum, pid) => sum + residentMiB(pid), 0)
      this.#peak = Math.max(this.#peak, used)
      if (used > MEMORY_CAP_MIB) capped.reject(new Error(`It passed the cap of ${MEMORY_CAP_MIB} MiB.`))
      if (performance.now() - start > TIME_CAP_MS) capped.reject(new Error('It passed the cap on time.'))
    }, WATCH_EVERY_MS)
    try {
      await Promise.race([scenario(this).then(() => this.#finish()), capped.promise])
      this.report.figure('Most memory of all processes together', this.#peak, 'MiB')
      this.report.figure('Time', (performance.now() - start) / 1000, 's')
    } finally {
      clearInterval(watch)
      await this.#tidy()
    }
  }

  async #finish() {
    const { sotto } = this
    if (this.#samples.length > 0) this.#reportGrowth()
    await this.noLeak()
    await sotto.stop()
    await this.noProcessLeft()
    await this.noLeak()
    // After a kill, Chromium leaves the folder of its single-instance socket.
    const temporary = readdirSync(this.temp).filter((name) => !name.startsWith('scoped_dir'))
    assert.deepEqual(temporary, [], 'temporary files left behind')
    const kept = /^(app\.db|cli\.db|chromium|logs|presets|window\.json)/
    const strays = readdirSync(sotto.home).filter((name) => !kept.test(name))
    assert.deepEqual(strays, [], 'files left behind in the data folder')
    assert.deepEqual(query(sotto, 'PRAGMA integrity_check'), [{ integrity_check: 'ok' }])
    assert.deepEqual(loggedErrors(sotto), [], 'errors in the log')
  }

  #reportGrowth() {
    const third = Math.ceil(this.#samples.length / 3)
    const [middle, last] = [this.#samples.slice(-2 * third, -third), this.#samples.slice(-third)]
    for (const [key, what, unit, atMost] of GROWTH) {
      // The least of each part, since pipes are made in batches and memory is given back late.
      const [from, to] = [middle, last].map((part) => Math.min(...part.map((sample) => sample[key])))
      this.report.figure(`${what}: growth from ${Math.round(from)}`, to - from, unit, { atMost })
    }
  }

  async #tidy() {
    const exited = this.sotto?.running && new Promise((resolve) => this.sotto.process.once('exit', resolve))
    for (const pid of this.family.pids()) {
      try {
        process.kill(pid, 'SIGKILL')
      } catch {
        // It went with its parent.
      }
    }
    await exited
    await this.sotto?.dispose()
    rmSync(this.temp, { recursive: true, force: true })
  }
}

export const median = (values) => percentile(values, 0.5)

function loggedErrors({ home }) {
  const logs = readdirSync(home, { recursive: true }).filter((path) => path.startsWith('logs/'))
  return logs.flatMap((path) => readFileSync(join(home, path), 'utf8').match(/^.{0,40}\berror\b.*/gim) ?? [])
}

/** Runs in the main process. Its own debugger also reaches a page that came back after a crash. */
async function heapsAfterCollection({ BrowserWindow }) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc')
  const collect = process.getBuiltinModule('node:vm').runInNewContext('gc')
  const page = BrowserWindow.getAllWindows()[0].webContents.debugger
  collect()
  page.attach()
  await page.sendCommand('HeapProfiler.collectGarbage')
  const { usedSize } = await page.sendCommand('Runtime.getHeapUsage')
  page.detach()
  collect()
  const { heapUsed, external } = process.memoryUsage()
  return { heap: (heapUsed + external) / 2 ** 20, page: usedSize / 2 ** 20 }
}
