import type { ReactNode } from 'react'
import type { When } from '../../src-preload/contract/runs.ts'
import { Field } from '../ui/Field.tsx'
import { describeWhen } from './when.ts'

const CHOICES: Record<string, When | undefined> = {
  now: undefined,
  schedule: { kind: 'schedule', cron: '0 9 * * MON-FRI' },
  command: { kind: 'hook', event: 'command' },
  turn: { kind: 'hook', event: 'turn' },
}

const MAPS = {
  command: { sees: 'command, exit_code and workspace', example: `exit_code != 0 ? { 'text': command & ' failed' }` },
  turn: { sees: 'status and workspace', example: `{ 'text': 'The turn ended: ' & status }` },
}

export function WhenFields({ when, onChange }: { when?: When; onChange(when?: When): void }): ReactNode {
  return (
    <>
      <Field label="When">
        <select
          value={when?.kind === 'hook' ? when.event : (when?.kind ?? 'now')}
          onChange={({ target }) => onChange(CHOICES[target.value])}
        >
          {Object.entries(CHOICES).map(([key, choice]) => (
            <option key={key} value={key}>
              {choice?.kind === 'schedule' ? 'On a schedule' : describeWhen(choice)}
            </option>
          ))}
        </select>
      </Field>
      {when?.kind === 'schedule' && (
        <Field label="Cron expression" hint="Minute, hour, day, month and weekday, in local time, while Sotto is open.">
          <input
            className="mono"
            value={when.cron}
            onChange={({ target }) => onChange({ ...when, cron: target.value })}
          />
        </Field>
      )}
      {when?.kind === 'hook' && (
        <Field
          label="Event map"
          hint={`Optional JSONata over ${MAPS[when.event].sees}. It gives more arguments, or nothing to skip the event.`}
        >
          <input
            className="mono"
            value={when.map ?? ''}
            placeholder={MAPS[when.event].example}
            spellCheck={false}
            onChange={({ target }) => onChange({ ...when, map: target.value || undefined })}
          />
        </Field>
      )}
    </>
  )
}
