import { ChevronRight, KeyRound, RotateCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Server } from '../../src-preload/contract/servers.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge, type Tone } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { count } from '../ui/format.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Row } from '../ui/Row.tsx'
import { ServerTools } from './ServerTools.tsx'

const STATUS: Record<Server['status'], { text: string; tone: Tone }> = {
  off: { text: 'Off', tone: 'neutral' },
  connecting: { text: 'Connecting', tone: 'info' },
  connected: { text: 'Connected', tone: 'success' },
  retrying: { text: 'Reconnecting', tone: 'warning' },
  failed: { text: 'Failed', tone: 'error' },
}

export function ServerRow({ server }: { server: Server }): ReactNode {
  const { id, name, status, target, error, stderr, credentials, tools } = server
  const off = status === 'off'

  async function remove(): Promise<void> {
    const message = `Its tools go away.${credentials.length > 0 ? ' Its credentials stay in the vault.' : ''}`
    if (await confirm({ title: `Remove ${name}?`, message, action: 'Remove' })) await call('servers.remove', { id })
  }

  return (
    <Row
      title={
        <>
          {name}
          <Badge tone={STATUS[status].tone}>{STATUS[status].text}</Badge>
        </>
      }
      detail={<code>{target}</code>}
      actions={
        <>
          <Button
            variant="quiet"
            aria-label={`Turn ${off ? 'on' : 'off'} ${name}`}
            onClick={() => attempt(call('servers.setEnabled', { id, enabled: off }))}
          >
            Turn {off ? 'on' : 'off'}
          </Button>
          <IconButton
            label={`Reconnect ${name}`}
            icon={RotateCw}
            disabled={off}
            onClick={() => attempt(call('servers.reconnect', { id }))}
          />
          <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => attempt(remove())} />
        </>
      }
    >
      {error && <Banner tone={status === 'failed' ? 'error' : 'warning'}>{error}</Banner>}
      <div className="server-more">
        {credentials.length > 0 && (
          <p className="server-line">
            <KeyRound />
            <span>
              In the vault: <code>{credentials.join(', ')}</code>
            </span>
          </p>
        )}
        {tools.length > 0 && (
          <Fold summary={count(tools.length, 'tool')}>
            <ServerTools server={server} />
          </Fold>
        )}
        {stderr && (
          <Fold summary="Server log" open={status === 'failed'}>
            <pre className="code-block">{stderr}</pre>
          </Fold>
        )}
      </div>
    </Row>
  )
}

/** Draws its children only while it is open, since a server can have hundreds of tools. */
function Fold({ summary, open, children }: { summary: string; open?: boolean; children: ReactNode }): ReactNode {
  const [shown, setShown] = useState(open)
  return (
    <details className="server-fold" open={open} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary className="server-line">
        <ChevronRight />
        {summary}
      </summary>
      {shown && children}
    </details>
  )
}
