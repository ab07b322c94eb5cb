import { EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Question, ToolBody } from '../../../src-preload/contract/entries.ts'
import type { Label } from '../../../src-preload/contract/text.ts'
import { CommandInput } from '../../commands/CommandInput.tsx'
import { EditDiff } from '../../edits/EditDiff.tsx'
import { OutputPreview } from '../../output/OutputPreview.tsx'
import { MarkerChip } from '../../secrets/MarkerChip.tsx'
import { MaskedSpan } from '../../secrets/MaskedSpan.tsx'
import { OfferedSecretRow } from '../../secrets/OfferedSecretRow.tsx'
import { Badge } from '../../ui/Badge.tsx'
import { Spinner } from '../../ui/Spinner.tsx'
import { badgeOf, headingOf } from './describe-tool.ts'
import { Fold } from './Fold.tsx'
import { Values } from './Values.tsx'
import './ToolCard.css'

export function ToolCard({ entry }: { entry: ToolBody }): ReactNode {
  const { status, display, secrets, question, error, labels, result } = entry
  const shownBelow = display.outputId || display.edit || secrets.length > 0 || question
  return (
    <div className="tool-card">
      {/* Whoever runs a tool themselves does so to see its result. */}
      <Fold summary={<Heading call={entry} />} startOpen={entry.by === 'person' && result !== undefined && !shownBelow}>
        <Values title="Arguments" value={entry.args} />
        {result !== undefined && <Values title="Result" value={result} />}
      </Fold>
      {display.outputId && <OutputPreview outputId={display.outputId} />}
      {display.outputId && <CommandInput outputId={display.outputId} />}
      {display.edit && <EditDiff edit={display.edit} />}
      {/* A sensitive answer is among the secrets, under its question. */}
      {question && question.status !== 'open' && secrets.length === 0 && <QuestionRecord question={question} />}
      {secrets.map((secret) => (
        <div key={secret.path} className="tool-card-row">
          <OfferedSecretRow secret={secret} />
        </div>
      ))}
      {error && status === 'failed' && !question && (
        <p className="tool-card-row tool-card-error plain-text" role="alert">
          {error}
        </p>
      )}
      {/* An output and a diff have chips of their own. */}
      {labels.length > 0 && !display.outputId && !display.edit && <Labels labels={labels} />}
    </div>
  )
}

function Heading({ call }: { call: ToolBody }): ReactNode {
  const { icon: Icon, title, subject } = headingOf(call)
  const badge = badgeOf(call)
  return (
    <>
      <Icon />
      {title && <span className="tool-card-title truncate">{title}</span>}
      <code className="tool-card-subject truncate">{subject}</code>
      {badge ? <Badge tone={badge.tone}>{badge.text}</Badge> : call.status === 'running' && <Spinner label="Running" />}
    </>
  )
}

function QuestionRecord({ question: { text, answer } }: { question: Question }): ReactNode {
  return (
    <div className="tool-card-row plain-text">
      <p className="muted">{text}</p>
      {answer && <MaskedSpan text={answer} />}
    </div>
  )
}

/** What was masked in a result. A value that is held gets its chip, so that it can be claimed. */
function Labels({ labels }: { labels: Label[] }): ReactNode {
  const held = labels.filter(({ claim }) => claim)
  return (
    <div className="tool-card-row tool-card-labels">
      <EyeOff />
      <span>Masked: {[...new Set(labels.map(({ name }) => name))].join(', ')}</span>
      {held.map((label) => (
        <MarkerChip key={label.claim} label={label} />
      ))}
    </div>
  )
}
