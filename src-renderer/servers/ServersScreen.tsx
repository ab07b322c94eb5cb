import { FileUp, Plug, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Added } from '../../src-preload/contract/servers.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { List } from '../ui/List.tsx'
import { Screen } from '../ui/Screen.tsx'
import { toast } from '../ui/toast.tsx'
import { useCall } from '../ui/useCall.ts'
import { AddServers } from './AddServers.tsx'
import { ServerRow } from './ServerRow.tsx'
import './servers.css'

export function ServersScreen(): ReactNode {
  const { data: servers, error } = useCall('servers.list', undefined, ['servers.changed'])
  const { data: vault } = useCall('vault.list')
  const [adding, setAdding] = useState(false)
  const fleeting = vault?.lasting === false && servers?.some(({ credentials }) => credentials.length > 0)
  return (
    <Screen
      title="MCP servers"
      description="Servers give the agent more tools. Their results are masked like any other."
      actions={
        <>
          <Button icon={FileUp} onClick={() => attempt(call('servers.import').then(announce))}>
            Import file…
          </Button>
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            Add servers
          </Button>
        </>
      }
    >
      {error && <Banner tone="error">{error}</Banner>}
      {fleeting && (
        <Banner tone="warning">
          There is no system keyring, so these credentials last only until Sotto quits. To keep one, set it in your
          environment and write <code>{`\${NAME}`}</code> in its place.
        </Banner>
      )}
      {servers?.length === 0 && (
        <Empty icon={Plug} title="No servers yet">
          Paste the <code>mcpServers</code> JSON from a server’s README, or import another app’s file.
        </Empty>
      )}
      <List label="Servers">
        {servers?.map((server) => (
          <ServerRow key={server.id} server={server} />
        ))}
      </List>
      {adding && <AddServers onAdded={announce} onClose={() => setAdding(false)} />}
    </Screen>
  )
}

function announce(result: Added | null): void {
  if (!result) return
  const sentence = (verb: string, names: string[]): string => (names.length > 0 ? `${verb} ${names.join(', ')}. ` : '')
  toast((sentence('Added', result.added) + sentence('Replaced', result.replaced)).trim())
}
