import { PanelRightOpen } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Row, Rows } from '../../src-preload/contract/outputs.ts'
import { call, on } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Button } from '../ui/Button.tsx'
import { coalesced } from '../ui/coalesced.ts'
import { bytes, count } from '../ui/format.ts'
import { LogRows } from './LogRows.tsx'
import { openOutput } from './openOutput.ts'
import { sizeOf } from './Status.tsx'
import './OutputPreview.css'

/** The first and last lines of an output, live, inside the card of its command. */
export function OutputPreview({ outputId }: { outputId: string }): ReactNode {
  const glance = useGlance(outputId)
  if (glance === null) return <p className="output-preview-foot muted small">This output was deleted.</p>
  const { info, rows } = glance ?? {}
  const nothing = info?.status === 'running' ? 'No output yet' : 'No output'
  return (
    <div className="output-preview">
      {info && rows && rows.length > 0 && (
        <LogRows className="output-preview-rows" info={info} rows={rows} describeGap={leftOut} tabIndex={0} />
      )}
      {info?.loss && <p className="output-preview-note small">{info.note}</p>}
      <div className="output-preview-foot">
        <span className="muted small truncate">{info && (info.totalBytes ? sizeOf(info) : nothing)}</span>
        <Button variant="quiet" icon={PanelRightOpen} onClick={() => openOutput(outputId)}>
          Open output
        </Button>
      </div>
    </div>
  )
}

function leftOut(before: Row, after: Row): string {
  const lines = after.line - before.line - 1
  return lines > 0 ? `… ${count(lines, 'more line')}` : `… ${bytes(after.offset - before.end)} more`
}

/** A chat has many cards, so each asks again only when its own output has changed. */
function useGlance(id: string): Rows | null | undefined {
  const [glance, setGlance] = useState<Rows | null>()
  useEffect(() => {
    const load = coalesced(async () => void (await attempt(call('outputs.glance', { id }).then(setGlance))))
    void load()
    return on('outputs.changed', (changed) => changed.id === id && load())
  }, [id])
  return glance
}
