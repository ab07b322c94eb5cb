import { type ReactNode, useState } from 'react'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'
import './PresetEditor.css'

export interface Draft {
  /** Absent for a new preset. */
  id?: string
  title: string
  text: string
  bundled?: boolean
}

export const NEW_PRESET: Draft = {
  title: 'New preset',
  text: `{
  "name": "github_user",
  "description": "Says whose GitHub token this is.",
  "tool": "http_request",
  "input_schema": { "properties": {} },
  "fixed": {
    "url": "https://api.github.com/user",
    "headers": { "Authorization": ["Bearer ", { "$secret": "GITHUB_TOKEN" }] }
  },
  "output_map": "{ 'status': status, 'login': json.login }"
}
`,
}

export function PresetEditor({ draft, onClose }: { draft: Draft; onClose(): void }): ReactNode {
  const [text, setText] = useState(draft.text)
  const [error, setError] = useState<string>()

  function save(): void {
    call('presets.save', { id: draft.id, text }).then(onClose, (failure) => setError(messageOf(failure)))
  }

  async function cancel(): Promise<void> {
    const question = { title: 'Discard your changes?', message: 'They have not been saved.', action: 'Discard' }
    if (text === draft.text || (await confirm(question))) onClose()
  }

  return (
    <Dialog
      wide
      title={draft.title}
      onClose={cancel}
      onSubmit={save}
      actions={<CancelOrSubmit action="Save" onCancel={cancel} />}
    >
      {draft.bundled && <Banner tone="info">This preset comes with Sotto. Your copy will take its place.</Banner>}
      <Field
        label="Definition"
        hint="JSON with name, description and tool, and any of input_schema, input_map, fixed, output_map, output_schema and save_as."
        error={error}
      >
        <textarea
          className="preset-text mono"
          value={text}
          spellCheck={false}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </Dialog>
  )
}
