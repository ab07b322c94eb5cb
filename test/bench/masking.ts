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

export function run(report) {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  try {
    const peers = buildPeers(folder)
    const mixed = mixedText(128 * MiB)
    for (const count of [5, 30, 1000]) besidePeers(report, { folder, peers, mixed, count })
    for (const count of [30, 1000]) wholeCommand(report, { folder, peers, mixed, count })
    awkward(report, mixed)
    hostile(report)
    small(report)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** The best of a few runs, for each side alike: other work on the machine only ever adds time. */
function best(measure, runs = 3) {
  return Math.min(...Array.from({ length: runs }, measure))
}

function timed(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}

function maskMs(masker, text, chunk = CHUNK) {
  return best(() =>
    timed(() => {
      const stream = masker.stream({ reuse: true })
      for (let at = 0; at < text.length; at += chunk) stream.write(text.subarray(at, at + chunk))
      stream.end(true)
    }),
  )
}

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
  const ours = maskMs(maskerOf(values), text)
  const go = best(() => Number(filter(peers.go(valuesFile), input).stderr))
  const rg = best(() => filter(peers.rg(valuesFile), input).ms)
  report.figure(`${count} values: the masker`, text.length / ours / 1000, 'MB/s')
  report.figure(`${count} values: against Go's strings.Replacer`, go / ours, 'x', { atLeast: 2 })
  report.figure(`${count} values: against ripgrep`, rg / ours, 'x', count > 5 ? { atLeast: 2 } : {})
}

function wholeCommand(report, { folder, peers, mixed, count }) {
  const values = knownValues(count)
  const { input, valuesFile } = writeInputs(folder, Buffer.alloc(512 * MiB, planted(mixed, values, MiB)), values)
  const env = { ...process.env, HOME: folder, ...Object.fromEntries(values.map((value, at) => [`TOKEN_${at}`, value])) }
  const ours = best(() => filter([process.execPath, SOTTO, 'mask'], input, { cwd: folder, env }).ms, 2)
  for (const [name, command] of Object.entries(peers)) {
    const theirs = best(() => filter(command(valuesFile), input).ms, 2)
    report.figure(`sotto mask, 512 MiB, ${count} values, with start-up: against ${name}`, theirs / ours, 'x', {
      atLeast: 1,
    })
  }
}

function awkward(report, mixed) {
  const values = knownValues(30)
  const masker = maskerOf(values)
  const usual = maskMs(masker, mixed) / mixed.length
  const slower = (name, text, chunk) =>
    report.figure(`time a byte, against mixed text: ${name}`, maskMs(masker, text, chunk) / text.length / usual, 'x', {
      atMost: 10,
    })
  const sample = mixedText(16 * MiB)
  for (const [name, text] of Object.entries(awkwardTexts(sample, values))) slower(name, text)
  slower('100-byte chunks', sample, 100)
}

function hostile(report) {
  const values = knownValues(30)
  const masker = maskerOf(values)
  for (const [name, make] of Object.entries(hostileTexts(values))) {
    const [short, long] = [MiB, 4 * MiB].map((size) => maskMs(masker, make(size)) / size)
    report.figure(`${name}: speed`, 1 / long / 1000, 'MB/s')
    report.figure(`${name}: time a byte at four times the size`, long / short, 'x', { atMost: 2 })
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
