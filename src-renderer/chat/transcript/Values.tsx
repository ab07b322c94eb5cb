import { Fragment, type ReactNode } from 'react'
import type { MaskedJson } from '../../../src-preload/contract/text.ts'
import { fieldsOf } from './describe-tool.ts'

function show(value: MaskedJson): string {
  if (typeof value === 'string') return value
  const isLines = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')
  return isLines ? value.join('\n') : JSON.stringify(value, null, 2)
}

/** An object field by field, so that text in it reads as text and not as an escaped JSON string. */
export function Values({ title, value }: { title: string; value: MaskedJson }): ReactNode {
  const fields = Object.entries(fieldsOf(value))
  if (JSON.stringify(value) === '{}') return <p className="muted small">{title}: none</p>
  return (
    <div className="tool-card-values">
      <p className="muted small">{title}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="mono plain-text" tabIndex={0}>
        {fields.length === 0 ? (
          show(value)
        ) : (
          <dl>
            {fields.map(([name, part]) => (
              <Fragment key={name}>
                <dt className="muted">{name}</dt>
                <dd>{show(part)}</dd>
              </Fragment>
            ))}
          </dl>
        )}
      </div>
    </div>
  )
}
