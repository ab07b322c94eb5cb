import { Copy, Download, Maximize2, Minimize2, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { useStore } from 'zustand'
import { call, on } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { toast } from '../ui/toast.tsx'
import { Footer } from './Footer.tsx'
import { Log } from './Log.tsx'
import { LogSearch } from './log-search.ts'
import { LogView } from './log-view.ts'
import { closeOutput, usePanel } from './openOutput.ts'
import { SearchBar } from './SearchBar.tsx'
import { Status, sizeOf } from './Status.tsx'
import './Viewer.css'

export function Viewer({ id }: { id: string }): ReactNode {
  const [view] = useState(() => new LogView(id))
  const [search] = useState(() => new LogSearch(id, ({ offset }) => view.pointAt(offset)))
  const info = useStore(view.store, (state) => state.info)
  const error = useStore(view.store, (state) => state.error)
  const wide = usePanel((panel) => panel.wide)
  const searchField = useRef<HTMLInputElement>(null)

  useEffect(() => {
    void view.refresh()
    return on('outputs.changed', (changed) => changed.id === id && view.refresh())
  }, [id, view])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') closeOutput()
    else if (event.key === 'f' && (event.ctrlKey || event.metaKey)) searchField.current?.select()
    else if (event.key === 'F3') search.step(event.shiftKey ? -1 : 1)
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  const copy = () => attempt(call('outputs.copy', { id }).then(() => toast('Copied the whole output.')))
  const save = () => attempt(call('outputs.save', { id }).then((saved) => saved && toast('Saved the output.')))

  return (
    <aside className="output-panel" aria-label="Output" data-wide={wide} onKeyDown={onKeyDown}>
      <header className="output-header">
        <div className="output-title">
          <h2 className="mono truncate" title={info?.command}>
            {info?.command ?? 'Output'}
          </h2>
          {info && <span className="muted truncate">{sizeOf(info)}</span>}
        </div>
        {info && !error && (
          <>
            <Status info={info} />
            <IconButton label="Copy all" icon={Copy} onClick={copy} />
            <IconButton label="Save to a file" icon={Download} onClick={save} />
          </>
        )}
        <IconButton
          label={wide ? 'Narrow the panel' : 'Widen the panel'}
          icon={wide ? Minimize2 : Maximize2}
          onClick={() => view.keepingPlace(() => usePanel.setState({ wide: !wide }))}
        />
        <IconButton label="Hide output" icon={X} onClick={closeOutput} />
      </header>
      {error && <Banner tone="error">{error}</Banner>}
      {info && !error && (
        <>
          <SearchBar search={search} field={searchField} />
          {info.note && (
            <Banner tone="warning">
              <strong>Incomplete.</strong> {info.note}
            </Banner>
          )}
          <Log view={view} search={search} info={info} />
          <Footer view={view} info={info} />
        </>
      )}
    </aside>
  )
}
