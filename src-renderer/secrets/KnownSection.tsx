import { ShieldCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { KnownValueSummary } from '../../src-preload/contract/secrets.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Empty } from '../ui/Empty.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Section } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { useMore } from './useMore.tsx'

export function KnownSection(): ReactNode {
  const { data, error } = useCall('known.list', undefined, ['known.changed'])
  const [filter, setFilter] = useState('')
  const values = data?.values ?? []
  const wanted = filter.trim().toLowerCase()
  const matching = values
    .filter(({ name, source }) => `${name} ${source}`.toLowerCase().includes(wanted))
    .sort((a, b) => a.source.localeCompare(b.source) || a.name.localeCompare(b.name))
  const { shown, more } = useMore(matching)

  return (
    <Section
      title="Known values"
      description="Masked wherever they appear, encoded or not. Other secrets are caught only if their shape gives them away."
      actions={
        values.length > 0 && (
          <input
            type="search"
            aria-label="Filter known values"
            placeholder="Filter"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
        )
      }
    >
      {error && <Banner tone="error">{error}</Banner>}
      {data?.problems.map(({ path, message }) => (
        <Banner key={path} tone="warning">
          Values in <code>{path}</code> may not be masked. {message}
        </Banner>
      ))}
      {data && matching.length === 0 && (
        <Empty icon={ShieldCheck} title={values.length > 0 ? 'Nothing matches the filter' : 'No known values yet'}>
          They come from the environment, the workspace's .env files, credential files and the vault.
        </Empty>
      )}
      <List label="Known values">
        {shown.map((value) => (
          <KnownRow key={value.id} value={value} />
        ))}
      </List>
      {more}
    </Section>
  )
}

function KnownRow({ value: { id, name, source, secret } }: { value: KnownValueSummary }): ReactNode {
  async function toggle(): Promise<void> {
    const message = 'From now on its value is shown, stored and sent to the model like any other text.'
    if (secret && !(await confirm({ title: `Stop masking ${name}?`, message, action: 'Stop masking' }))) return
    await call('known.setSecret', { id, secret: !secret })
  }

  return (
    <Row
      title={
        <>
          {name}
          {!secret && <Badge tone="warning">Not masked</Badge>}
        </>
      }
      detail={`From ${source}`}
      actions={
        <Button variant="quiet" onClick={() => attempt(toggle())}>
          {secret ? 'Mark as not secret' : 'Mask again'}
          <span className="visually-hidden">: {name}</span>
        </Button>
      }
    />
  )
}
