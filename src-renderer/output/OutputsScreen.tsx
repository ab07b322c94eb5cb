import { Pin, PinOff, ScrollText, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Empty } from '../ui/Empty.tsx'
import { bytes, count, timeAgo } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Screen } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { closeOutput, openOutput, usePanel } from './openOutput.ts'
import { Status, sizeOf } from './Status.tsx'

const PAGE_SIZE = 50

export function OutputsScreen(): ReactNode {
  const [skip, setSkip] = useState(0)
  const { data, error } = useCall('outputs.list', { skip, limit: PAGE_SIZE }, ['outputs.changed'])
  const usage = data?.count ? ` ${count(data.count, 'output')}, ${bytes(data.diskBytes)} on disk.` : ''
  return (
    <Screen
      title="Outputs"
      description={`What commands printed, in every chat. When room runs out, the oldest unpinned ones shrink to their head and tail.${usage}`}
    >
      {error && <Banner tone="error">{error}</Banner>}
      {data?.count === 0 && (
        <Empty icon={ScrollText} title="No outputs yet">
          Everything that a command prints is kept here, masked and searchable.
        </Empty>
      )}
      {data && data.outputs.length > 0 && (
        <List>
          {data.outputs.map((info) => (
            <OutputRow key={info.id} info={info} />
          ))}
        </List>
      )}
      {data && (skip > 0 || data.count > PAGE_SIZE) && (
        <div className="cluster">
          <Button disabled={skip === 0} onClick={() => setSkip(skip - PAGE_SIZE)}>
            Newer
          </Button>
          <Button disabled={skip + PAGE_SIZE >= data.count} onClick={() => setSkip(skip + PAGE_SIZE)}>
            Older
          </Button>
        </div>
      )}
    </Screen>
  )
}

function OutputRow({ info }: { info: OutputInfo }): ReactNode {
  const { id, command, pinned, startedAt, diskBytes } = info

  async function remove(): Promise<void> {
    const message = `It is deleted for good, which frees ${bytes(diskBytes)}. What its chat already quotes of it stays.`
    if (!(await confirm({ title: 'Delete this output?', message, action: 'Delete' }))) return
    if (usePanel.getState().id === id) closeOutput()
    await call('outputs.delete', { id })
  }

  return (
    <Row
      title={
        <span className="mono truncate" title={command}>
          {command}
        </span>
      }
      detail={
        <span className="cluster">
          <Status info={info} />
          {pinned && <Badge tone="neutral">Pinned</Badge>}
          <span>
            <time title={new Date(startedAt).toLocaleString()}>{timeAgo(startedAt)}</time> · {sizeOf(info)}
          </span>
        </span>
      }
      actions={
        <>
          <Button variant="quiet" onClick={() => openOutput(id)}>
            Open output
          </Button>
          <IconButton
            label={pinned ? 'Unpin' : 'Pin'}
            icon={pinned ? PinOff : Pin}
            onClick={() => attempt(call('outputs.pin', { id, pinned: !pinned }))}
          />
          <IconButton
            label="Delete"
            icon={Trash2}
            disabled={info.status === 'running'}
            onClick={() => attempt(remove())}
          />
        </>
      }
    />
  )
}
