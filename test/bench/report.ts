const rounded = (value) => (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)))

export class Report {
  missed = []

  /** Prints one figure. `goal` is `{ atLeast }` or `{ atMost }`, and may be left out. */
  figure(what, value, unit, goal = {}) {
    const { atLeast, atMost } = goal
    const met = !Number.isNaN(value) && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity)
    const bound = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : ''
    const verdict = bound && `${met ? 'ok' : 'MISSED'} (${bound})`
    if (!met) this.missed.push(what)
    console.log(`  ${what.padEnd(72)} ${String(rounded(value)).padStart(7)} ${unit.padEnd(5)} ${verdict}`.trimEnd())
  }
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]
}

/** The median milliseconds of `runs` runs of `work`. */
export async function time(work, runs = 5) {
  const times = []
  for (let run = 0; run < runs; run++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  return percentile(times, 0.5)
}
