import { ArrowDown } from 'lucide-react'
import { createRef, memo, type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { IconButton } from '../../ui/IconButton.tsx'
import { Spinner } from '../../ui/Spinner.tsx'
import type { Block } from './blocks.ts'
import { EntryView } from './EntryView.tsx'
import { dropEarlier, loadEarlier, useEntries } from './entries.ts'
import './Transcript.css'

/** Content is made ready this far ahead of the view. */
const AHEAD = '1500px'
/** Further than this from the end, the person is reading and is offered a way back. */
const AWAY_PX = 200

/** Paging leaves some lines of the last view in sight. */
const PAGE_SHARE = 0.85

const scroller = createRef<HTMLDivElement>()

export function pageTranscript(direction: 1 | -1): void {
  scroller.current?.scrollBy({ top: direction * scroller.current.clientHeight * PAGE_SHARE })
}

/** The scroller is a reversed column, so the browser keeps it at its end as it grows, and still when earlier pages arrive. */
export const Transcript = memo(({ idle }: { idle: boolean }) => {
  const { blocks = [], hasEarlier, found } = useEntries()
  const [away, setAway] = useState(false)
  const last = blocks.at(-1)?.at(-1)
  const toEnd = (): void => scroller.current?.scrollTo({ top: 0 })

  const ownEntry = last?.kind === 'user' || (last?.kind === 'tool' && last.by === 'person') ? last.id : undefined
  useLayoutEffect(() => {
    if (ownEntry) toEnd()
  }, [ownEntry])

  const foundLoaded = found && blocks[0] && found.entryId >= blocks[0][0].id ? found : undefined
  useLayoutEffect(() => {
    if (foundLoaded) scroller.current?.querySelector('[data-found="true"]')?.scrollIntoView({ block: 'center' })
  }, [foundLoaded])

  const lastId = last?.id
  useEffect(() => {
    if (lastId && scroller.current && scroller.current.scrollTop >= -AWAY_PX) dropEarlier()
  }, [lastId])

  const foundAt = blocks.findLastIndex(([first]) => found && first.id <= found.entryId)
  return (
    <div className="transcript-frame">
      <div
        ref={scroller}
        className="transcript"
        role="log"
        aria-label="Transcript"
        aria-busy={!idle}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget }) => setAway(currentTarget.scrollTop < -AWAY_PX)}
      >
        <div className="transcript-entries chat-column">
          {hasEarlier && <Earlier key={`before ${blocks[0]?.[0].id}`} />}
          {blocks.map((block, at) => (
            <BlockView
              key={block[0].id}
              block={block}
              eager={at === blocks.length - 1 || at === foundAt}
              foundId={at === foundAt ? found?.entryId : undefined}
              resumableId={idle && at === blocks.length - 1 ? last?.id : undefined}
            />
          ))}
        </div>
      </div>
      {away && <IconButton className="transcript-end" label="Jump to the end" icon={ArrowDown} onClick={toEnd} />}
    </div>
  )
})

/** Calls `onNear` when the element comes close to the transcript's view. */
function useNear(onNear: () => void): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!ref.current) return
    const observer = new IntersectionObserver((changes) => changes.some((c) => c.isIntersecting) && onNear(), {
      root: ref.current.closest('.transcript'),
      rootMargin: AHEAD,
    })
    observer.observe(ref.current)
    return () => observer.disconnect()
  }, [onNear])
  return ref
}

function Earlier(): ReactNode {
  return (
    <div ref={useNear(loadEarlier)} className="transcript-earlier">
      <Spinner label="Loading earlier entries" />
    </div>
  )
}

function Placeholder({ onNear }: { onNear(): void }): ReactNode {
  return <div ref={useNear(onNear)} className="transcript-placeholder" />
}

interface BlockProps {
  block: Block
  eager: boolean
  foundId?: number
  resumableId?: number
}

const BlockView = memo(({ block, eager, foundId, resumableId }: BlockProps) => {
  const [drawn, setDrawn] = useState(eager)
  if (eager && !drawn) setDrawn(true)
  if (!drawn) return <Placeholder onNear={() => setDrawn(true)} />
  return (
    <div className="transcript-block" data-eager={eager}>
      {block.map((entry) => (
        <EntryView key={entry.id} entry={entry} found={entry.id === foundId} resumable={entry.id === resumableId} />
      ))}
    </div>
  )
})
