import { ShieldQuestion } from 'lucide-react'
import { type MouseEvent, type ReactNode, useState } from 'react'
import type { Approval, ToolBody } from '../../../src-preload/contract/entries.ts'
import type { Permission } from '../../../src-preload/contract/permissions.ts'
import { call } from '../../api.ts'
import { attempt } from '../../ui/attempt.ts'
import { Button } from '../../ui/Button.tsx'
import { count } from '../../ui/format.ts'
import { focusComposer } from '../composer/drafts.ts'
import { Values } from '../transcript/Values.tsx'
import { Exact } from './Exact.tsx'

export function ApprovalPrompt({ approval, call: toolCall }: { approval: Approval; call: ToolBody }): ReactNode {
  const { id, permissions, rememberAs } = approval
  const command = permissions.find((permission) => permission.kind === 'command')?.command
  const [remember, setRemember] = useState(false)

  function decide(event: MouseEvent, allow: boolean): void {
    // The second half of a double click must not answer the request that takes this one's place.
    if (event.detail > 1) return
    focusComposer()
    void attempt(call('chats.decide', { approvalId: id, allow, remember: allow && remember }))
  }

  return (
    <section className="prompt" aria-label="Approval">
      <h2 aria-live="assertive">
        <ShieldQuestion /> {toolCall.by === 'agent' ? 'The agent asks to' : 'This is about to'}
      </h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="prompt-body stack" tabIndex={0}>
        {permissions.map((permission) => (
          <div key={JSON.stringify(permission)} className="prompt-request">
            <Request permission={permission} command={command} />
          </div>
        ))}
        {/* A command says it all. For any other tool, what is written or sent is in its arguments. */}
        {toolCall.name !== 'run_command' && <Values title="Arguments" value={toolCall.args} />}
      </div>
      <div className="prompt-actions">
        {rememberAs && (
          <label className="prompt-remember" title={rememberAs}>
            <input type="checkbox" aria-label="Remember" checked={remember} onChange={() => setRemember(!remember)} />
            <span className="truncate">Remember: {rememberAs}</span>
          </label>
        )}
        <Button onClick={(event) => decide(event, false)}>Deny</Button>
        <Button variant="primary" onClick={(event) => decide(event, true)}>
          Allow
        </Button>
      </div>
    </section>
  )
}

function Name({ children }: { children: string }): ReactNode {
  return (
    <code>
      <Exact>{children}</Exact>
    </code>
  )
}

/** `command` is the one that the same approval shows in full. */
function Request({ permission, command }: { permission: Permission; command?: string }): ReactNode {
  switch (permission.kind) {
    case 'command':
      return <CommandRequest {...permission} />
    case 'read':
      return (
        <p>
          Read <Name>{permission.path}</Name>, outside the workspace
        </p>
      )
    case 'write':
      return (
        <p>
          Write <Name>{permission.path}</Name>
          {permission.outside && ', which is outside the workspace or is run by other programs'}
        </p>
      )
    case 'network':
      return (
        <p>
          Connect to <Name>{permission.host}</Name>
        </p>
      )
    case 'secret': {
      const place = permission.destination.replace(` of the command ${command}`, '')
      return (
        <p>
          Give the secret <Name>{permission.name}</Name> to <Name>{place}</Name>
          {place !== permission.destination && ' of this command'}
        </p>
      )
    }
    case 'tool':
      return (
        <p>
          Call <Name>{permission.name}</Name>, which {permission.readOnly ? 'says it only reads' : 'may change things'}
        </p>
      )
  }
}

function CommandRequest({ command, cwd, unsandboxed }: Extract<Permission, { kind: 'command' }>): ReactNode {
  const lines = command.split('\n').length
  return (
    <>
      <p>
        Run {lines > 1 ? `these ${count(lines, 'line')}` : 'this command'} in <Name>{cwd}</Name>
      </p>
      {unsandboxed && <p className="prompt-warning">Outside the sandbox: {unsandboxed}</p>}
      <pre className="code-block">
        <Exact>{command}</Exact>
      </pre>
    </>
  )
}
