import { Pause, Play, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Review, Trigger } from '../../src-preload/contract/runs.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { Row } from '../ui/Row.tsx'
import { Arguments } from './Arguments.tsx'
import { ReviewDialog } from './ReviewDialog.tsx'
import { describeWhen } from './when.ts'

export function TriggerRow({ trigger }: { trigger: Trigger }): ReactNode {
  const { id, tool, args, when, state, nextAt } = trigger
  const [review, setReview] = useState<Review>()
  const paused = state === 'paused'
  const next = nextAt && new Date(nextAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })

  async function remove(): Promise<void> {
    const question = { title: `Delete this ${when.kind}?`, message: `${tool} will no longer run by itself.` }
    if (await confirm({ ...question, action: 'Delete' })) await call('triggers.delete', { id })
  }

  return (
    <Row
      title={
        <>
          {tool}
          {paused && <Badge>Paused</Badge>}
          {state === 'changed' && <Badge tone="warning">Needs approval</Badge>}
        </>
      }
      detail={
        <>
          {describeWhen(when)}
          {next && ` · next ${next}`}
          <Arguments args={args} />
        </>
      }
      actions={
        <>
          {state === 'changed' ? (
            <Button onClick={() => attempt(call('triggers.review', { id }).then(setReview))}>Review</Button>
          ) : (
            <IconButton
              label={`${paused ? 'Resume' : 'Pause'} ${tool}`}
              icon={paused ? Play : Pause}
              onClick={() => attempt(call('triggers.pause', { id, paused: !paused }))}
            />
          )}
          <IconButton label={`Delete ${tool}`} icon={Trash2} onClick={() => attempt(remove())} />
          {review && (
            <ReviewDialog
              review={review}
              when={when}
              onAllow={() => call('triggers.approve', { id, fingerprint: review.fingerprint })}
              onClose={() => setReview(undefined)}
            />
          )}
        </>
      }
    />
  )
}
