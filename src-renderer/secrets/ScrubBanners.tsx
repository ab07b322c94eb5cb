import type { ReactNode } from 'react'
import type { Scrub } from '../../src-preload/contract/secrets.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'
import { useCall } from '../ui/useCall.ts'

/** One banner for each added secret: its count, the question, the progress and the outcome. */
export function ScrubBanners(): ReactNode {
  const scrubs = useCall('scrub.list', undefined, ['scrub.changed']).data ?? []
  return scrubs.map((scrub) => <ScrubBanner key={scrub.id} scrub={scrub} />)
}

function ScrubBanner({ scrub }: { scrub: Scrub }): ReactNode {
  const { id } = scrub
  const name = <strong>{scrub.name}</strong>
  const dismiss = (label: string): ReactNode => (
    <Button onClick={() => attempt(call('scrub.dismiss', { id }))}>{label}</Button>
  )
  const start = (label: string): ReactNode => (
    <Button variant="danger" onClick={() => attempt(call('scrub.start', { id }))}>
      {label}
    </Button>
  )

  switch (scrub.state) {
    case 'counting':
      return (
        <Banner tone="info" actions={dismiss('Skip')}>
          Looking for {name} in past chats, outputs and logs…
        </Banner>
      )
    case 'counted':
      if (scrub.matches === 0) {
        return (
          <Banner tone="info" actions={dismiss('Dismiss')}>
            {name} is masked from now on. It was not found in past chats, outputs or logs.
          </Banner>
        )
      }
      return (
        <Banner
          tone="warning"
          actions={
            <>
              {dismiss('Leave them')}
              {start('Remove them')}
            </>
          }
        >
          {name} has {count(scrub.matches, 'match', 'matches')} in past chats, outputs and logs. Removing them can't be
          undone.
        </Banner>
      )
    case 'running':
      return (
        <Banner tone="info">
          Removing {name} from past chats, outputs and logs…
          <progress className="scrub-progress" aria-label="Progress" value={scrub.share} />
        </Banner>
      )
    case 'done':
      return (
        <Banner tone="info" actions={dismiss('Dismiss')}>
          {name} was removed from past chats, outputs and logs. If a model has already seen it, change it.
        </Banner>
      )
    case 'failed':
      return (
        <Banner
          tone="error"
          actions={
            <>
              {dismiss('Give up')}
              {start('Try again')}
            </>
          }
        >
          {name} may still be in past chats, outputs and logs. {scrub.error}
        </Banner>
      )
  }
}
