import { Ellipsis, Undo2 } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { ToolDisplay } from '../../src-preload/contract/entries.ts'
import { call } from '../api.ts'
import { MaskedSpan } from '../secrets/MaskedSpan.tsx'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'
import { useCall } from '../ui/useCall.ts'
import { type DiffRow, rowsOf } from './rows.ts'
import './EditDiff.css'

/** A small edit shows whole, and a new file doesn't push the chat off the screen. */
const FOLDED_ROWS = 16

export function EditDiff({ edit }: { edit: NonNullable<ToolDisplay['edit']> }): ReactNode {
  const rows = useMemo(() => rowsOf(edit.diff), [edit.diff])
  const [unfolded, setUnfolded] = useState(false)
  const shown = unfolded ? rows : rows.slice(0, FOLDED_ROWS)
  return (
    <figure className="diff" aria-label={`Changes to ${edit.path}`}>
      <figcaption className="diff-header">
        <span className="mono muted truncate" title={edit.path}>
          {edit.path}
        </span>
        <span className="diff-count" data-kind="added" hidden={edit.added === 0}>
          +{count(edit.added)}
        </span>
        <span className="diff-count" data-kind="removed" hidden={edit.removed === 0}>
          −{count(edit.removed)}
        </span>
        <span className="diff-undo">
          <Undo undoId={edit.undoId} path={edit.path} />
        </span>
      </figcaption>
      <div className="diff-rows mono">
        {shown.map((row) => (
          <Line key={row.at} row={row} />
        ))}
      </div>
      {rows.length > FOLDED_ROWS && (
        <button type="button" className="diff-more" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? 'Show less' : `Show ${count(rows.length - FOLDED_ROWS, 'more line')}`}
        </button>
      )}
    </figure>
  )
}

function Line({ row: { kind, line, text } }: { row: DiffRow }): ReactNode {
  const Text = kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : 'span'
  return (
    <div className="diff-row" data-kind={kind}>
      <span className="diff-number">{kind === 'gap' ? <Ellipsis /> : line}</span>
      <Text className="diff-text">{kind !== 'gap' && <MaskedSpan text={text} />}</Text>
    </div>
  )
}

function Undo({ undoId, path }: { undoId: string; path: string }): ReactNode {
  const { data: state } = useCall('edits.state', { undoId })
  const [undone, setUndone] = useState(false)
  if (undone || state === 'undone') return <Badge>Undone</Badge>
  if (state !== 'undoable') return null
  const undo = (): unknown => attempt(call('edits.undo', { undoId }).then(() => setUndone(true)))
  return (
    <Button variant="quiet" icon={Undo2} title={`Undo this change to ${path}`} onClick={undo}>
      Undo
    </Button>
  )
}
