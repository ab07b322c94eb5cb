// The masker with every protection on, beside peers that replace literal values and nothing else.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { maskerOf } from '../masking/helpers.ts'
import { MiB, mixedText } from './corpus.ts'
import { awkwardTexts, hostileTexts, knownValues, planted } from './masking/inputs.ts'
import { buildPeers, filter } from './masking/peers.ts'

const CHUNK = 64 * 1024
const SOTTO = join(import.meta.dirname, '../../scripts/sotto.mjs')
const WAYS = { 'from a file': [], 'in a pipeline': ['bash', '-c', 'set -o pipefail; cat | "$@" | cat', 'bash'] }

export function run(report) {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  try {
    const peers = buildPeers(folder)
    const mixed = mixedText(128 * MiB)
    for (const count of [5, 30, 1000]) besidePeers(report, { folder, peers, mixed, count })
    for (const count of [30, 1000]) wholeCommand(report, { folder, peers, mixed, count })
    awkward(report)
    hostile(report)
    small(report)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** The best of a few runs of each measure. They take turns, since other work on the machine comes and goes. */
function bestOfEach(measures, runs = 5) {
  const rounds = Array.from({ length: runs }, () => measures.map((measure) => measure()))
  return measures.map((_, at) => Math.min(...rounds.map((round) => round[at])))
}

const best = (measure) => bestOfEach([measure], 3)[0]

function timed(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}

const masking =
  (masker, text, chunk = CHUNK) =>
  () =>
    timed(() => {
      const stream = masker.stream({ reuse: true })
      for (let at = 0; at < text.length; at += chunk) stream.write(text.subarray(at, at + chunk))
      stream.end(true)
    })

function writeInputs(folder, text, values) {
  const [input, valuesFile] = [join(folder, 'input'), join(folder, 'values')]
  writeFileSync(input, text)
  writeFileSync(valuesFile, values.join('\n'))
  return { input, valuesFile }
}

function besidePeers(report, { folder, peers, mixed, count }) {
  const values = knownValues(count)
  const text = planted(mixed, values, MiB)
  const { input, valuesFile } = writeInputs(folder, text, values)
  const [ours, go, rg] = bestOfEach([
    masking(maskerOf(values), text),
    () => Number(filter(peers.go(valuesFile), input).stderr),
    () => filter(peers.rg(valuesFile), input).ms,
  ])
  report.figure(`${count} values: the masker`, text.length / ours / 1000, 'MB/s')
  report.figure(`${count} values: against Go's strings.Replacer`, go / ours, 'x', { atLeast: 2 })
  report.figure(`${count} values: against ripgrep`, rg / ours, 'x', count > 5 ? { atLeast: 2 } : {})
}

function wholeCommand(report, { folder, peers, mixed, count }) {
  const values = knownValues(count)
  const { input, valuesFile } = writeInputs(folder, Buffer.alloc(512 * MiB, planted(mixed, values, MiB)), values)
  const env = { ...process.env, HOME: folder, ...Object.fromEntries(values.map((value, at) => [`TOKEN_${at}`, value])) }
  const commands = [[process.execPath, SOTTO, 'mask'], peers.go(valuesFile), peers.rg(valuesFile)]
  for (const [way, wrapper] of Object.entries(WAYS)) {
    const measures = commands.map((command) => () => filter([...wrapper, ...command], input, { cwd: folder, env }).ms)
    const [ours, go, rg] = bestOfEach(measures, 3)
    const what = `sotto mask, 512 MiB ${way}, ${count} values, with start-up: against`
    report.figure(`${what} Go`, go / ours, 'x', { atLeast: 1 })
    report.figure(`${what} ripgrep`, rg / ours, 'x', { atLeast: 1 })
  }
}

function awkward(report) {
  const values = knownValues(30)
  const masker = maskerOf(values)
  const mixed = mixedText(16 * MiB)
  const slower = (name, text, chunk) => {
    const [usual, ms] = bestOfEach([masking(masker, mixed), masking(masker, text, chunk)])
    report.figure(`time a byte, against mixed text: ${name}`, ms / usual, 'x', { atMost: 10 })
  }
  for (const [name, text] of Object.entries(awkwardTexts(mixed, values))) slower(name, text)
  slower('100-byte chunks', mixed, 100)
}

function hostile(report) {
  const values = knownValues(30)
  const masker = maskerOf(values)
  for (const [name, make] of Object.entries(hostileTexts(values))) {
    const [short, long] = bestOfEach([masking(masker, make(MiB / 2)), masking(masker, make(4 * MiB))], 3)
    report.figure(`${name}: speed`, (4 * MiB) / long / 1000, 'MB/s')
    // Quadratic time would give 8.
    report.figure(`${name}: time a byte at eight times the size`, long / short / 8, 'x', { atMost: 3 })
  }
}

function small(report) {
  const values = knownValues(1000)
  const build = (some) => timed(() => maskerOf(some).string('ready'))
  report.figure(
    'a new masker with 30 values',
    best(() => build(values.slice(0, 30))),
    'ms',
  )
  report.figure(
    'a new masker with 1,000 values',
    best(() => build(values)),
    'ms',
  )

  const masker = maskerOf(values)
  masker.string('ready')
  const adding = knownValues(20).map((value) =>
    timed(() => {
      masker.add({ value, label: { name: 'NEW', source: 'a benchmark' } })
      masker.string(value)
    }),
  )
  report.figure('adding one value to 1,000, at worst', Math.max(...adding), 'ms', { atMost: 50 })

  const calls = 100_000
  const short = best(() =>
    timed(() => {
      for (let call = 0; call < calls; call++) masker.string('The command ended with status 0.')
    }),
  )
  report.figure('a short string', (short / calls) * 1000, 'µs')
}
