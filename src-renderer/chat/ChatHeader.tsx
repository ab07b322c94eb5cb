import { Download, Folder, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import type { Chat } from '../../src-preload/contract/chats.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Button } from '../ui/Button.tsx'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'
import { IconButton } from '../ui/IconButton.tsx'

export function ChatHeader({ chat }: { chat: Chat }): ReactNode {
  const [renaming, setRenaming] = useState(false)
  const chatId = chat.id
  return (
    <header className="chat-header">
      <h1 className="truncate">{chat.title}</h1>
      <Button
        className="chat-workspace"
        variant="quiet"
        icon={Folder}
        title={`Workspace: ${chat.workspace}`}
        onClick={() => attempt(call('chats.pickWorkspace', { chatId }))}
      >
        <span className="visually-hidden">Workspace: </span>
        <span className="truncate">{chat.workspace.split(/[/\\]/).findLast(Boolean) ?? chat.workspace}</span>
      </Button>
      <IconButton label="Rename chat" icon={Pencil} onClick={() => setRenaming(true)} />
      <IconButton label="Export chat" icon={Download} onClick={() => attempt(call('chats.export', { chatId }))} />
      <IconButton label="Delete chat" icon={Trash2} onClick={() => deleteChat(chat)} />
      {renaming && <RenameDialog chat={chat} onClose={() => setRenaming(false)} />}
    </header>
  )
}

async function deleteChat(chat: Chat): Promise<void> {
  const message = `“${chat.title}” and its outputs are deleted for good, and its commands are stopped.`
  if (await confirm({ title: 'Delete this chat?', message, action: 'Delete' })) {
    await attempt(call('chats.delete', { chatId: chat.id }))
  }
}

function RenameDialog({ chat, onClose }: { chat: Chat; onClose(): void }): ReactNode {
  const title = useRef<HTMLInputElement>(null)
  return (
    <Dialog
      title="Rename chat"
      onClose={onClose}
      onSubmit={() =>
        attempt(call('chats.rename', { chatId: chat.id, title: title.current?.value ?? '' }).then(onClose))
      }
      actions={<CancelOrSubmit action="Rename" onCancel={onClose} />}
    >
      <Field label="Title">
        <input
          ref={title}
          required
          pattern=".*\S.*"
          maxLength={200}
          defaultValue={chat.title}
          onFocus={(event) => event.target.select()}
        />
      </Field>
    </Dialog>
  )
}
