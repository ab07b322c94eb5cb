import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { random } from '../support/fakes.ts'
import { MiB, mixedText } from './corpus.ts'
import { inKernel } from './output/kernel.ts'
import { inWindow } from './output/window.ts'

const SAMPLE_MIB = 64

export async function run(report) {
  const root = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  const sample = join(root, 'sample')
  writeFileSync(sample, mixedText(SAMPLE_MIB * MiB))
  const scene = {
    root,
    secrets: Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`SERVICE_${index}_TOKEN`, random(32)])),
    /** A command that prints this many MiB of real text. */
    print: (mib) =>
      mib % SAMPLE_MIB
        ? `cat ${sample} ${sample} | head -c ${mib * MiB}`
        : `cat ${Array(mib / SAMPLE_MIB)
            .fill(sample)
            .join(' ')}`,
  }
  try {
    await inKernel(report, scene)
    await inWindow(report, scene)
  } finally {
    rmSync(root, { recursive: true })
  }
}
