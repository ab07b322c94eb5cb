import type { ReactNode } from 'react'
import { type Label, MARKER } from '../../src-preload/contract/text.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { useCall } from '../ui/useCall.ts'
import { clock, describe } from './describe.ts'
import './MarkerChip.css'

/** A `[REDACTED]` that says what it hid. The name is drawn by CSS, so selecting the text gives just the marker. */
export function MarkerChip({ label }: { label: Label }): ReactNode {
  if (label.claim) return <ClaimableChip label={label} id={label.claim} />
  if (label.claim === null)
    return <Chip name={`${label.name} · not held`} title={`${origin(label)} It was not held.`} />
  return <Chip name={label.name} title={origin(label)} />
}

function ClaimableChip({ label, id }: { label: Label; id: string }): ReactNode {
  const fate = useCall('secrets.fate', { id }, ['secrets.changed']).data
  if (!fate) return <Chip name={label.name} title={origin(label)} />
  if (!fate.held) {
    const records = fate.records.map((record) => `${describe(record)}, ${clock(record.at)}.`)
    const title = [origin(label), ...records, 'It is no longer held.'].join(' ')
    return <Chip name={`${label.name} · no longer held`} title={title} />
  }
  return (
    <button
      type="button"
      className="marker-chip"
      data-name={`${label.name} · claim`}
      title={`${origin(label)} Click to take it, once.`}
      onClick={() => attempt(call('secrets.claim', { id }))}
    >
      {MARKER}
    </button>
  )
}

function Chip({ name, title }: { name: string; title: string }): ReactNode {
  return (
    <span className="marker-chip" data-name={name} title={title}>
      {MARKER}
    </span>
  )
}

function origin({ name, source }: Label): string {
  return `${name}, known from ${source}.`
}
