import { type ReactNode, useState } from 'react'
import type { Review, Task, When } from '../../src-preload/contract/runs.ts'
import { call } from '../api.ts'
import { SchemaForm } from '../tools/SchemaForm.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'
import { showScreen } from '../ui/navigation.ts'
import { useCall } from '../ui/useCall.ts'
import { ReviewDialog } from './ReviewDialog.tsx'
import { WhenFields } from './WhenFields.tsx'
import './runs.css'

/** They need a person to answer, or an id from a chat. */
const CHAT_ONLY = ['ask_user', 'send_input', 'stop_command', 'read_output', 'search_output']

export function SetUpDialog({ tool: first, onClose }: { tool: string; onClose(): void }): ReactNode {
  const { data: tools = [], error } = useCall('tools.list', undefined, ['presets.changed'])
  const [name, setName] = useState(first)
  const [when, setWhen] = useState<When>()
  const [saveAs, setSaveAs] = useState('')
  const [shown, setShown] = useState<{ task: Task; review: Review }>()
  const tool = tools.find((each) => each.name === name)

  async function review(args: Task['args']): Promise<void> {
    const task = { tool: name, args, saveAs: saveAs.trim() || undefined }
    setShown({ task, review: await call('runs.review', { task, when }) })
  }

  async function setUp(task: Task, fingerprint: string): Promise<void> {
    await call('runs.setUp', { task, when, fingerprint })
    onClose()
    showScreen('runs')
  }

  return (
    <>
      <Dialog title="New run" onClose={onClose}>
        {error && <Banner tone="error">{error}</Banner>}
        <Field label="Tool">
          <select value={name} onChange={({ target }) => setName(target.value)}>
            {tools.map((each) => CHAT_ONLY.includes(each.name) || <option key={each.name}>{each.name}</option>)}
          </select>
        </Field>
        <WhenFields when={when} onChange={setWhen} />
        <Field
          label="Save its secret as"
          hint="A vault name. Needed only if it makes a secret, since nobody will see it."
        >
          <input value={saveAs} spellCheck={false} onChange={({ target }) => setSaveAs(target.value)} />
        </Field>
        <h3 className="set-up-arguments">Arguments</h3>
        {tool && (
          <SchemaForm
            key={name}
            schema={tool.schema}
            partial={when?.kind === 'hook' && Boolean(when.map)}
            submitLabel="Review"
            onSubmit={review}
            onCancel={onClose}
          />
        )}
      </Dialog>
      {shown && (
        <ReviewDialog
          review={shown.review}
          when={when}
          onAllow={() => setUp(shown.task, shown.review.fingerprint)}
          onClose={() => setShown(undefined)}
        />
      )}
    </>
  )
}
