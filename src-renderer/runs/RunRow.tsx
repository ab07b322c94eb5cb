import { ChevronDown, ChevronUp, CircleStop } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Run } from '../../src-preload/contract/runs.ts'
import { call } from '../api.ts'
import { openOutput } from '../output/openOutput.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge, type Tone } from '../ui/Badge.tsx'
import { Button } from '../ui/Button.tsx'
import { duration, timeAgo } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Row } from '../ui/Row.tsx'
import { Arguments } from './Arguments.tsx'
import './runs.css'

const STATUSES: Record<Run['status'], { tone: Tone; text: string }> = {
  running: { tone: 'info', text: 'Running' },
  succeeded: { tone: 'success', text: 'Succeeded' },
  failed: { tone: 'error', text: 'Failed' },
  lost: { tone: 'warning', text: 'Lost' },
}
const STARTED_BY = { background: 'In the background', schedule: 'Scheduled', hook: 'From a hook' }

export function RunRow({ run }: { run: Run }): ReactNode {
  const { id, tool, args, status, startedBy, startedAt, endedAt, result, error, outputId } = run
  const [expanded, setExpanded] = useState(false)
  const facts = [STARTED_BY[startedBy], timeAgo(startedAt), endedAt && duration(endedAt - startedAt)]

  return (
    <Row
      title={
        <>
          {tool}
          <Badge tone={STATUSES[status].tone}>{STATUSES[status].text}</Badge>
        </>
      }
      detail={
        <>
          {facts.filter(Boolean).join(' · ')}
          <Arguments args={args} />
        </>
      }
      actions={
        <>
          {outputId && (
            <Button variant="quiet" onClick={() => openOutput(outputId)}>
              Open output
            </Button>
          )}
          {status === 'running' && (
            <IconButton label={`Stop ${tool}`} icon={CircleStop} onClick={() => attempt(call('runs.stop', { id }))} />
          )}
          {result !== undefined && (
            <IconButton
              label="Result"
              icon={expanded ? ChevronUp : ChevronDown}
              aria-expanded={expanded}
              onClick={() => setExpanded(!expanded)}
            />
          )}
        </>
      }
    >
      {error && <p className="run-error small">{error}</p>}
      {status === 'lost' && (
        <p className="muted small">Sotto quit while this ran, so it may have done part of its work.</p>
      )}
      {expanded && <pre className="code-block">{JSON.stringify(result, null, 2)}</pre>}
    </Row>
  )
}
