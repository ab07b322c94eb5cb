import { type ReactNode, useState } from 'react'
import type { Provider, Settings } from '../../src-preload/contract/settings.ts'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Section } from '../ui/Screen.tsx'
import { Spinner } from '../ui/Spinner.tsx'
import { ModelDialog } from './ModelDialog.tsx'
import { ProviderDialog } from './ProviderDialog.tsx'

const KEY_SOURCES = {
  environment: 'Key from the environment',
  keyring: 'Key protected by the system’s keyring',
  session: 'Key kept until Sotto quits',
}

export function Models({ settings }: { settings: Settings }): ReactNode {
  const { providers, defaultModel, keyring } = settings
  const [picking, setPicking] = useState(false)
  const connected = providers.some(({ ready }) => ready)
  return (
    <Section
      title="Models"
      description="Keys are masked like any other secret, and the agent’s commands don’t get them."
    >
      <List label="Providers">
        {providers.map((provider) => (
          <ProviderRow key={provider.id} provider={provider} keyring={keyring} />
        ))}
      </List>
      <List>
        <Row
          title="Default model"
          detail={defaultModel ? <code>{defaultModel.id}</code> : connected ? 'None chosen' : 'Set up a provider first'}
          actions={
            <Button disabled={!connected} onClick={() => setPicking(true)}>
              Choose model
            </Button>
          }
        />
      </List>
      {picking && (
        <ModelDialog
          title="Default model"
          providers={providers}
          current={defaultModel}
          onPick={(model) => call('settings.update', { defaultModel: model })}
          onClose={() => setPicking(false)}
        />
      )}
    </Section>
  )
}

function ProviderRow({ provider, keyring }: { provider: Provider; keyring: boolean }): ReactNode {
  const { id, name, key, baseUrl, ready } = provider
  const [editing, setEditing] = useState(false)
  const [test, setTest] = useState<{ running?: boolean; models?: number; error?: string }>({})

  async function runTest(): Promise<void> {
    setTest({ running: true })
    try {
      setTest({ models: (await call('settings.models', { provider: id })).length })
    } catch (error) {
      setTest({ error: messageOf(error) })
    }
  }

  const verb = ready ? 'Edit' : 'Set up'
  return (
    <Row
      title={
        <>
          {name}
          <span role="status">
            {test.running && <Spinner label="Testing" />}
            {ready && test.models !== undefined && (
              <Badge tone="success">Connected, {count(test.models, 'model')}</Badge>
            )}
          </span>
        </>
      }
      detail={[baseUrl, key && KEY_SOURCES[key]].filter(Boolean).join(' · ') || 'Not set up'}
      actions={
        <>
          {ready && (
            <Button variant="quiet" aria-label={`Test ${name}`} onClick={runTest}>
              Test
            </Button>
          )}
          <Button aria-label={`${verb} ${name}`} onClick={() => setEditing(true)}>
            {verb}
          </Button>
          {editing && (
            <ProviderDialog provider={provider} keyring={keyring} onSaved={runTest} onClose={() => setEditing(false)} />
          )}
        </>
      }
    >
      {ready && test.error && <Banner tone="error">{test.error}</Banner>}
    </Row>
  )
}
