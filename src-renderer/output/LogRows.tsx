import type { ComponentProps, CSSProperties, ReactNode } from 'react'
import type { Row, Rows } from '../../src-preload/contract/outputs.ts'
import { LogRow } from './LogRow.tsx'

interface Props extends Rows, ComponentProps<'div'> {
  /** Words what lies between two rows that do not follow one another. */
  describeGap(before: Row, after: Row): string
  /** An offset in the row to point out. */
  current?: number
}

/** Its children are the rows, one for one. */
export function LogRows({ info, rows, describeGap, current = -1, className, ...rest }: Props): ReactNode {
  const style = { '--digits': String(Math.max(info.totalLines, rows.at(-1)?.line ?? 0)).length } as CSSProperties
  return (
    <div className={`log-rows ${className}`} style={style} {...rest}>
      {rows.map((row, index) => {
        const before = rows[index - 1]
        const gap = before && before.end < row.offset ? describeGap(before, row) : undefined
        return (
          <LogRow
            key={row.offset}
            row={row}
            continued={before?.line === row.line}
            gap={gap}
            current={row.offset <= current && current < row.end}
          />
        )
      })}
    </div>
  )
}
