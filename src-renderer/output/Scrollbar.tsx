import { type CSSProperties, type PointerEvent, type ReactNode, useRef } from 'react'
import { useStore } from 'zustand'
import { END, type LogView } from './log-view.ts'

/** Shows and sets the place in the whole output, by bytes. The keyboard and the page buttons do the same. */
export function Scrollbar({ view }: { view: LogView }): ReactNode {
  const { info, seen, atStart, atEnd } = useStore(view.store)
  const thumb = useRef<HTMLDivElement>(null)
  /** Where the pointer holds the thumb, in pixels from its top. */
  const grip = useRef(0)
  if (!info || !seen || (atStart && atEnd)) return <div className="log-scrollbar" />

  const seenBytes = seen[1].end - seen[0].offset
  const range = Math.max(info.totalBytes - seenBytes, 1)
  const style = { '--at': atEnd ? 1 : Math.min(seen[0].offset / range, 1), '--size': seenBytes / info.totalBytes }

  function grab(event: PointerEvent<HTMLElement>): void {
    const { top, height } = (thumb.current ?? event.currentTarget).getBoundingClientRect()
    event.currentTarget.setPointerCapture(event.pointerId)
    grip.current = event.target === thumb.current ? event.clientY - top : height / 2
    if (event.target !== thumb.current) drag(event)
  }

  function drag({ currentTarget: track, pointerId, clientY }: PointerEvent<HTMLElement>): void {
    if (!track.hasPointerCapture(pointerId)) return
    const { top, height } = track.getBoundingClientRect()
    const share = (clientY - grip.current - top) / (height - (thumb.current?.offsetHeight ?? 0))
    void view.goTo(share >= 1 ? END : Math.round(Math.max(share, 0) * range))
  }

  return (
    <div className="log-scrollbar" aria-hidden onPointerDown={grab} onPointerMove={drag}>
      <div ref={thumb} className="log-thumb" style={style as CSSProperties} />
    </div>
  )
}
