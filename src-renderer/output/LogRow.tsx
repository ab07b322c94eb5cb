import { memo, type ReactNode } from 'react'
import type { Row } from '../../src-preload/contract/outputs.ts'
import { MaskedSpan } from '../secrets/MaskedSpan.tsx'
import { spansOf } from './spans.ts'
import './LogRow.css'

interface Props {
  row: Row
  /** It goes on with the line of the row before it. */
  continued: boolean
  /** Says what is missing before it. */
  gap?: string
  current?: boolean
}

/** The line number is drawn by CSS, so that a selection holds only the text. */
function PlainRow({ row, continued, gap, current }: Props): ReactNode {
  return (
    <div className="log-row" data-stderr={row.stderr || undefined} data-current={current || undefined}>
      {gap && <div className="log-gap">{gap}</div>}
      <span className="log-number" data-line={continued ? '↪' : row.line} title={row.stderr ? 'stderr' : undefined} />
      <span className="log-text">
        {spansOf(row).map(({ at, className, style, ...text }) => (
          <span key={at} className={className} style={style}>
            <MaskedSpan text={text} />
          </span>
        ))}
      </span>
    </div>
  )
}

/** Rows arrive as new objects with each load, and most have not changed. */
export const LogRow = memo(PlainRow, (a, b) => JSON.stringify(a) === JSON.stringify(b))
