import { ArrowDownToLine, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, KeyRound, WrapText } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { useStore } from 'zustand'
import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { count } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { toast } from '../ui/toast.tsx'
import { END, type LogView } from './log-view.ts'
import { usePanel } from './openOutput.ts'

/** Where the view is, and every way to move it. */
export function Footer({ view, info }: { view: LogView; info: OutputInfo }): ReactNode {
  const { seen, atStart, atEnd, following, current } = useStore(view.store)
  const wrap = usePanel((panel) => panel.wrap)
  const { id, totalLines } = info

  async function goToLine({ key, currentTarget: field }: KeyboardEvent<HTMLInputElement>): Promise<void> {
    if (key !== 'Enter') return
    const typed = field.value.replace(/[\s,_]/g, '')
    const line = /^\d+$/.test(typed) ? Number(typed) : 0
    if (line < 1 || line > totalLines) return toast(`Type a line number from 1 to ${count(totalLines)}.`)
    field.select()
    await view.pointAt(await call('outputs.findLine', { id, line }))
  }

  async function goToMarker(): Promise<void> {
    const [top = 0, bottom = 0] = [seen?.[0].offset, seen?.[1].end]
    const from = current !== undefined && current >= top && current < bottom ? current + 1 : top
    const offset = await call('outputs.findMarker', { id, offset: from })
    if (offset === null) return toast('Nothing was masked in this output.')
    await view.pointAt(offset)
    const chip = view.element?.querySelector('[data-current] .marker-chip')
    if (chip) view.reveal(chip)
  }

  return (
    <footer className="log-footer">
      <IconButton label="First page" icon={ChevronFirst} disabled={atStart} onClick={() => view.goTo(0)} />
      <IconButton label="Previous page" icon={ChevronLeft} disabled={atStart} onClick={() => view.turn(-1)} />
      <IconButton label="Next page" icon={ChevronRight} disabled={atEnd} onClick={() => view.turn(1)} />
      <IconButton label="Last page" icon={ChevronLast} disabled={atEnd} onClick={() => view.goTo(END)} />
      <span className="log-place muted small truncate">
        {seen && `${count(seen[0].line)}–${count(seen[1].line)} of ${count(totalLines)}`}
      </span>
      <input
        aria-label="Go to line"
        placeholder="Go to line"
        inputMode="numeric"
        onKeyDown={(event) => attempt(goToLine(event))}
      />
      <IconButton label="Next marker" icon={KeyRound} onClick={() => attempt(goToMarker())} />
      <IconButton
        label="Wrap lines"
        icon={WrapText}
        aria-pressed={wrap}
        onClick={() => view.keepingPlace(() => usePanel.setState({ wrap: !wrap }))}
      />
      <IconButton
        label="Follow"
        icon={ArrowDownToLine}
        aria-pressed={following && info.status === 'running'}
        disabled={info.status !== 'running'}
        onClick={() => view.follow(!following)}
      />
    </footer>
  )
}
