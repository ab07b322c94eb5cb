import { Fragment, type ReactNode } from 'react'
import type { MaskedJson } from '../../../src-preload/contract/text.ts'
import { fieldsOf } from './describe-tool.ts'

/** An object field by field, so that text in it reads as text and not as an escaped JSON string. */
export function Values({ title, value }: { title: string; value: MaskedJson }): ReactNode {
  const fields = Object.entries(fieldsOf(value))
  const show = (part: MaskedJson): string => (typeof part === 'string' ? part : JSON.stringify(part, null, 2))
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
