import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef } from 'react'
import { useStore } from 'zustand'
import type { OutputInfo, Row } from '../../src-preload/contract/outputs.ts'
import { bytes } from '../ui/format.ts'
import { highlight } from './highlights.ts'
import { LogRows } from './LogRows.tsx'
import type { LogSearch } from './log-search.ts'
import { END, type LogView } from './log-view.ts'
import { usePanel } from './openOutput.ts'
import { Scrollbar } from './Scrollbar.tsx'

export function Log({ view, search, info }: { view: LogView; search: LogSearch; info: OutputInfo }): ReactNode {
  const rows = useStore(view.store, (state) => state.rows)
  const current = useStore(view.store, (state) => state.current)
  const matches = useStore(search.store, (state) => state.matches)
  const wrap = usePanel((panel) => panel.wrap)
  const revealed = useRef<number>(undefined)

  const attach = useCallback(
    (element: HTMLDivElement) => {
      view.element = element
      element.focus()
      const resized = new ResizeObserver(() => (view.store.getState().following ? view.follow(true) : view.measure()))
      resized.observe(element)
      return () => resized.disconnect()
    },
    [view],
  )

  useEffect(() => {
    const match = view.element && highlight(view.element, rows, matches, current)
    if (!match || revealed.current === current) return
    revealed.current = current
    // After the view has landed on the row.
    queueMicrotask(() => view.reveal(match))
  }, [view, rows, matches, current])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return
    event.preventDefault()
    void view.goTo(event.key === 'Home' ? 0 : END)
  }

  return (
    <div className="log">
      <LogRows
        ref={attach}
        className="log-scroller"
        role="region"
        aria-label="Lines"
        tabIndex={0}
        data-wrap={wrap}
        {...{ info, rows, current, onKeyDown }}
        describeGap={notKept}
        onScroll={() => view.measure()}
        onWheel={({ deltaY }) => view.follow(deltaY >= 0 && view.store.getState().atEnd)}
      />
      {rows.length === 0 && (
        <p className="log-nothing muted">{info.status === 'running' ? 'No output yet.' : 'There is no output.'}</p>
      )}
      <Scrollbar view={view} />
    </div>
  )
}

function notKept(before: Row, after: Row): string {
  return `${bytes(after.offset - before.end)} were not kept here`
}
