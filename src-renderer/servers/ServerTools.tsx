import { EyeOff } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Server, ServerTool } from '../../src-preload/contract/servers.ts'
import { Badge } from '../ui/Badge.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { SecretFields } from './SecretFields.tsx'

export function ServerTools({ server }: { server: Server }): ReactNode {
  const [marking, setMarking] = useState<ServerTool>()
  return (
    <>
      <List label={`Tools of ${server.name}`}>
        {server.tools.map((tool) => (
          <Row
            key={tool.name}
            title={
              <>
                <code>{tool.name}</code>
                {tool.secretFields.map((field) => (
                  <Badge key={field} tone="info">
                    {field || 'The whole result'} is secret
                  </Badge>
                ))}
              </>
            }
            detail={<span className="server-tool-description">{tool.description}</span>}
            actions={
              <IconButton label={`Secret fields of ${tool.name}`} icon={EyeOff} onClick={() => setMarking(tool)} />
            }
          />
        ))}
      </List>
      {marking && <SecretFields serverId={server.id} tool={marking} onClose={() => setMarking(undefined)} />}
    </>
  )
}
