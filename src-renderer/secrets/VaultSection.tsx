import { LockKeyhole, Pencil, RefreshCw, Trash2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import type { VaultEntry } from '../../src-preload/contract/secrets.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Empty } from '../ui/Empty.tsx'
import { Field } from '../ui/Field.tsx'
import { timeAgo } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Section } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { FormDialog } from './FormDialog.tsx'
import { ValueField } from './ValueField.tsx'

export function VaultSection(): ReactNode {
  const { data, error } = useCall('vault.list', undefined, ['vault.changed'])
  return (
    <Section title="Vault" description="Tools use these by name, each time with your approval.">
      {error && <Banner tone="error">{error}</Banner>}
      {data?.lasting === false && (
        <Banner tone="warning">
          The system keyring is missing or locked. What you add stays in memory and is gone when Sotto quits.
        </Banner>
      )}
      {data?.entries.length === 0 && (
        <Empty icon={LockKeyhole} title="The vault is empty">
          Add a secret, or save one when it is made.
        </Empty>
      )}
      <List label="Vault">
        {data?.entries.map((entry) => (
          <VaultRow key={entry.id} entry={entry} />
        ))}
      </List>
    </Section>
  )
}

function VaultRow({ entry }: { entry: VaultEntry }): ReactNode {
  const { id, name, state, updatedAt, usedAt } = entry
  const [editing, setEditing] = useState<'name' | 'value'>()
  const stopEditing = (): void => setEditing(undefined)

  async function remove(): Promise<void> {
    const message = "Its value can't be had again, and after Sotto quits it is no longer masked."
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete' })) await call('vault.delete', { id })
  }

  return (
    <Row
      title={
        <>
          {name}
          {state === 'memory' && <Badge tone="warning">Until Sotto quits</Badge>}
          {state === 'locked' && <Badge tone="error">Locked</Badge>}
        </>
      }
      detail={
        state === 'locked'
          ? 'The keyring that it was saved with is locked or gone, so it is neither masked nor usable. Unlock that keyring and restart Sotto.'
          : `Saved ${timeAgo(updatedAt)} · ${usedAt === null ? 'never used' : `last used ${timeAgo(usedAt)}`}`
      }
      actions={
        <>
          <IconButton label={`Rename ${name}`} icon={Pencil} onClick={() => setEditing('name')} />
          <IconButton
            label={`Replace ${name}`}
            icon={RefreshCw}
            disabled={state === 'locked'}
            onClick={() => setEditing('value')}
          />
          <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => attempt(remove())} />
          {editing === 'name' && <RenameDialog entry={entry} onClose={stopEditing} />}
          {editing === 'value' && <ReplaceDialog entry={entry} onClose={stopEditing} />}
        </>
      }
    />
  )
}

interface EditProps {
  entry: VaultEntry
  onClose(): void
}

function RenameDialog({ entry, onClose }: EditProps): ReactNode {
  const [name, setName] = useState<string>(entry.name)
  const submit = (): Promise<void> => call('vault.rename', { id: entry.id, name })
  return (
    <FormDialog title={`Rename ${entry.name}`} action="Rename" submit={submit} onClose={onClose}>
      <Field label="Name" hint="Presets and MCP servers that refer to the old name will need the new one.">
        <input value={name} required spellCheck={false} onChange={(event) => setName(event.target.value)} />
      </Field>
    </FormDialog>
  )
}

function ReplaceDialog({ entry, onClose }: EditProps): ReactNode {
  const value = useRef<HTMLTextAreaElement>(null)
  const submit = (): Promise<void> => call('vault.replace', { id: entry.id, value: value.current?.value ?? '' })
  return (
    <FormDialog title={`Replace ${entry.name}`} action="Replace" submit={submit} onClose={onClose}>
      <p className="muted">The value that is there now can't be had again.</p>
      <ValueField label="New value" ref={value} />
    </FormDialog>
  )
}
