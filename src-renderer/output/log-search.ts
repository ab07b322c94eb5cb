import { createStore } from 'zustand'
import type { Match, Query } from '../../src-preload/contract/outputs.ts'
import { call, on } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'

/** How many matches are at hand. Stepping past them searches again for the next as many. */
const BATCH = 2000

export interface SearchState {
  status: 'idle' | 'running' | 'done' | 'cancelled'
  error?: string
  count: number
  share: number
  /** The matches at hand, and the number of those before them. */
  matches: Match[]
  skip: number
  /** The number of the match to show, from 0. It may not have arrived yet. */
  index: number
}

const IDLE: SearchState = { status: 'idle', error: undefined, count: 0, share: 0, matches: [], skip: 0, index: 0 }

/** One search through an output, and the person's place among its matches. */
export class LogSearch {
  readonly store = createStore(() => IDLE)
  readonly #id: string
  readonly #show: (match: Match) => void
  #query: Query | undefined
  #searchId = ''
  #stopListening: (() => void) | undefined

  constructor(id: string, show: (match: Match) => void) {
    this.#id = id
    this.#show = show
  }

  /** Searches anew. An empty pattern ends the search. */
  start(query: Query): void {
    this.cancel()
    this.#query = query.pattern ? query : undefined
    this.store.setState(IDLE)
    void this.#run(0)
  }

  cancel(): void {
    this.#stopListening?.()
    if (this.store.getState().status !== 'running') return
    this.#searchId = ''
    this.store.setState({ status: 'cancelled' })
    void call('outputs.cancelSearch')
  }

  /** Goes to the next or the previous match, and around at the ends. */
  step(by: 1 | -1): void {
    const { count, skip, matches, status, index: from } = this.store.getState()
    if (!count) return
    const index = (from + by + count) % count
    const match = matches[index - skip]
    const onItsWay = status === 'running' && index >= skip && index < skip + BATCH
    this.store.setState({ index })
    if (match) this.#show(match)
    else if (!onItsWay) void this.#run(index - (index % BATCH))
  }

  async #run(skip: number): Promise<void> {
    if (!this.#query) return
    const searchId = crypto.randomUUID()
    this.#searchId = searchId
    this.store.setState({ status: 'running', share: 0, matches: [], skip })
    this.#stopListening?.()
    this.#stopListening = on('outputs.found', (found) => {
      if (found.searchId !== searchId) return
      const { matches, count, index } = this.store.getState()
      const wanted = found.matches[index - skip - matches.length]
      this.store.setState({
        matches: found.matches.length ? [...matches, ...found.matches] : matches,
        count: Math.max(count, found.count),
        share: found.share,
      })
      if (wanted) this.#show(wanted)
    })
    const error = await call('outputs.search', { id: this.#id, searchId, query: this.#query, skip, limit: BATCH }).then(
      () => undefined,
      messageOf,
    )
    if (this.#searchId === searchId) this.store.setState({ status: 'done', error })
  }
}
