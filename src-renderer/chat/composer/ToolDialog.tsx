import type { ReactNode } from 'react'
import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import { call } from '../../api.ts'
import { SchemaForm } from '../../tools/SchemaForm.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { setDraft } from './drafts.ts'

interface Props {
  chatId: string
  tool: ToolSummary
  onClose(): void
}

export function ToolDialog({ chatId, tool, onClose }: Props): ReactNode {
  async function run(args: Record<string, unknown>): Promise<void> {
    await call('chats.runTool', { chatId, name: tool.name, args })
    setDraft(chatId, '')
    onClose()
  }

  return (
    <Dialog title={tool.name} onClose={onClose}>
      <p className="muted small">{tool.description}</p>
      <SchemaForm schema={tool.schema} submitLabel="Run" onSubmit={run} onCancel={onClose} />
    </Dialog>
  )
}
