import { CalendarClock, Pencil, Play, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { ToolSummary } from '../../src-preload/contract/chats.ts'
import type { PresetInfo } from '../../src-preload/contract/presets.ts'
import { call } from '../api.ts'
import { SetUpDialog } from '../runs/SetUpDialog.tsx'
import { SchemaForm } from '../tools/SchemaForm.tsx'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { List } from '../ui/List.tsx'
import { showChat, useNavigation } from '../ui/navigation.ts'
import { Row } from '../ui/Row.tsx'
import { Screen } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { type Draft, NEW_PRESET, PresetEditor } from './PresetEditor.tsx'

type Open = { draft: Draft } | { run: ToolSummary } | { detach: string }

export function PresetsScreen(): ReactNode {
  const { data: presets, error } = useCall('presets.list', undefined, ['presets.changed'])
  const { data: tools } = useCall('tools.list', undefined, ['presets.changed'])
  const [open, setOpen] = useState<Open>()
  const close = () => setOpen(undefined)

  return (
    <Screen
      title="Presets"
      description="A preset is a tool of your own: another tool with some arguments fixed. Its secrets stay in the vault or the environment, where the agent can use them unseen."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setOpen({ draft: NEW_PRESET })}>
          New preset
        </Button>
      }
    >
      {error && <Banner tone="error">{error}</Banner>}
      <List label="Presets">
        {presets?.map((info) => (
          <PresetRow
            key={info.id}
            info={info}
            tool={info.problem ? undefined : tools?.find(({ name }) => name === info.preset?.name)}
            onOpen={setOpen}
          />
        ))}
      </List>
      {open && 'draft' in open && <PresetEditor draft={open.draft} onClose={close} />}
      {open && 'run' in open && <RunDialog tool={open.run} onClose={close} />}
      {open && 'detach' in open && <SetUpDialog tool={open.detach} onClose={close} />}
    </Screen>
  )
}

function PresetRow({
  info,
  tool,
  onOpen,
}: {
  info: PresetInfo
  tool?: ToolSummary
  onOpen(open: Open): void
}): ReactNode {
  const { id, file, bundled, preset, problem } = info
  const name = preset?.name ?? file

  async function edit(): Promise<void> {
    onOpen({ draft: { id, bundled, title: `Edit ${file}`, text: await call('presets.read', { id }) } })
  }

  async function remove(): Promise<void> {
    const message = `${file} will be deleted from the data folder.`
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete' })) await call('presets.delete', { id })
  }

  return (
    <Row
      title={
        <>
          {name}
          {preset && <span className="muted mono">{preset.tool}</span>}
          {bundled && <Badge>Bundled</Badge>}
          {preset?.saveAs && <Badge tone="info">Saves as {preset.saveAs}</Badge>}
          {problem && <Badge tone="error">Disabled</Badge>}
        </>
      }
      detail={preset?.description}
      actions={
        <>
          {!bundled && <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => attempt(remove())} />}
          <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => attempt(edit())} />
          {tool && (
            <>
              <IconButton label={`Schedule ${name}`} icon={CalendarClock} onClick={() => onOpen({ detach: name })} />
              <Button icon={Play} aria-label={`Run ${name}`} onClick={() => onOpen({ run: tool })}>
                Run
              </Button>
            </>
          )}
        </>
      }
    >
      {problem && <Banner tone="error">{preset ? `${file}: ${problem}` : problem}</Banner>}
    </Row>
  )
}

/** A direct run belongs to a chat, which is where it can ask for approval and show a secret. */
function RunDialog({ tool, onClose }: { tool: ToolSummary; onClose(): void }): ReactNode {
  async function run(args: Record<string, unknown>): Promise<void> {
    const chatId = useNavigation.getState().chatId ?? (await call('chats.create', {})).id
    await call('chats.runTool', { chatId, name: tool.name, args })
    showChat(chatId)
  }

  return (
    <Dialog title={tool.name} onClose={onClose}>
      <p className="muted small">{tool.description}</p>
      <SchemaForm schema={tool.schema} submitLabel="Run in chat" onSubmit={run} onCancel={onClose} />
    </Dialog>
  )
}
