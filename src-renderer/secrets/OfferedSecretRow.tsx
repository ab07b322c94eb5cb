import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import type { OfferedSecret } from '../../src-preload/contract/entries.ts'
import { PLACEHOLDER } from '../../src-preload/contract/text.ts'
import { useCall } from '../ui/useCall.ts'
import { clock, describe } from './describe.ts'
import './MarkerChip.css'
import './OfferedSecretRow.css'

/** What the chat keeps of a secret: its label, and when and how it was taken. */
export function OfferedSecretRow({ secret }: { secret: OfferedSecret }): ReactNode {
  return (
    <div className="offered-secret">
      <div className="cluster">
        <KeyRound />
        <strong>{secret.label}</strong>
        <span className="marker-chip">{PLACEHOLDER}</span>
      </div>
      {secret.id && <Fate id={secret.id} />}
    </div>
  )
}

function Fate({ id }: { id: string }): ReactNode {
  const fate = useCall('secrets.fate', { id }, ['secrets.changed']).data
  if (!fate) return null
  return (
    <ul className="muted small">
      {fate.records.map((record) => (
        <li key={record.id}>
          <span className="truncate">{describe(record)}</span>
          <time dateTime={new Date(record.at).toISOString()}>{clock(record.at)}</time>
        </li>
      ))}
      {fate.records.length === 0 && <li>{fate.held ? 'Waiting to be taken' : 'Not taken before Sotto quit'}</li>}
    </ul>
  )
}
