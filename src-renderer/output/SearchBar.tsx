import { CaseSensitive, ChevronDown, ChevronUp, Regex, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import type { Query } from '../../src-preload/contract/outputs.ts'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import type { LogSearch, SearchState } from './log-search.ts'

/** A pause in typing, after which the search starts by itself. */
const TYPING_PAUSE_MS = 200

export function SearchBar({ search, field }: { search: LogSearch; field: Ref<HTMLInputElement> }): ReactNode {
  const state = useStore(search.store)
  const [query, setQuery] = useState<Query>({ pattern: '', regex: false, ignoreCase: true })
  const [started, setStarted] = useState(query)

  useEffect(() => {
    const timer = setTimeout(() => setStarted(query), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [query])
  useEffect(() => {
    search.start(started)
    return () => search.cancel()
  }, [search, started])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && query.pattern) {
      event.stopPropagation()
      setQuery({ ...query, pattern: '' })
    }
    if (event.key !== 'Enter') return
    if (started !== query) setStarted(query)
    else if (state.count) search.step(event.shiftKey ? -1 : 1)
    else search.start(query)
  }

  return (
    <search className="log-search">
      <div className="log-search-field">
        <Search />
        <input
          ref={field}
          type="search"
          aria-label="Search output"
          aria-invalid={state.error !== undefined}
          placeholder="Search"
          spellCheck={false}
          value={query.pattern}
          onChange={({ target }) => setQuery({ ...query, pattern: target.value })}
          onKeyDown={onKeyDown}
        />
        <output className="muted small">{summaryOf(state)}</output>
      </div>
      {state.status === 'running' && (
        <Button variant="quiet" aria-label="Cancel search" onClick={() => search.cancel()}>
          Cancel
        </Button>
      )}
      <IconButton
        label="Match case"
        icon={CaseSensitive}
        aria-pressed={!query.ignoreCase}
        onClick={() => setQuery({ ...query, ignoreCase: !query.ignoreCase })}
      />
      <IconButton
        label="Regular expression"
        icon={Regex}
        aria-pressed={query.regex}
        onClick={() => setQuery({ ...query, regex: !query.regex })}
      />
      <IconButton label="Previous match" icon={ChevronUp} disabled={!state.count} onClick={() => search.step(-1)} />
      <IconButton label="Next match" icon={ChevronDown} disabled={!state.count} onClick={() => search.step(1)} />
      {state.status === 'running' && <progress aria-label="Search progress" value={state.share} />}
      {state.error && (
        <p className="log-search-error small" role="alert">
          {state.error}
        </p>
      )}
    </search>
  )
}

function summaryOf({ status, error, count: matches, index, share }: SearchState): string {
  if (status === 'idle' || error) return ''
  const place = matches ? `${count(index + 1)} of ${count(matches)}` : 'No matches'
  const percent = `${Math.floor(share * 100)}%`
  if (status === 'cancelled') return `${place} in the first ${percent}`
  if (status === 'running') return matches ? `${place} so far` : percent
  return place
}
