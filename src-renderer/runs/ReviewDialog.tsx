import type { ReactNode } from 'react'
import type { Review, When } from '../../src-preload/contract/runs.ts'
import { Exact } from '../chat/prompts/Exact.tsx'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { describeWhen } from './when.ts'
import './runs.css'

interface Props {
  review: Review
  when?: When
  onAllow(): Promise<unknown>
  /** Called after either answer. */
  onClose(): void
}

/** The one approval that a detached run gets. */
export function ReviewDialog({ review, when, onAllow, onClose }: Props): ReactNode {
  const facts = {
    Tool: review.tool,
    When: describeWhen(when),
    'Event map': when?.kind === 'hook' && when.map,
    Folder: review.workspace,
    Uses: review.secrets.join(', '),
    'Saves as': review.saveAs,
  }

  function allow(): void {
    onClose()
    void attempt(onAllow())
  }

  return (
    <Dialog
      title="Let this run unattended?"
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Deny</Button>
          <Button variant="primary" onClick={allow}>
            Allow
          </Button>
        </>
      }
    >
      <p className="muted small">It runs outside the sandbox, and asks nothing more unless its preset changes.</p>
      <dl className="review-facts">
        {Object.entries(facts).map(
          ([term, fact]) =>
            fact && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
      <pre className="code-block">
        <Exact>{JSON.stringify(review.args, null, 2)}</Exact>
      </pre>
      {review.warning && <Banner tone="warning">{review.warning} As it stands, every run will be refused.</Banner>}
    </Dialog>
  )
}
