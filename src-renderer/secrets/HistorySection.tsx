import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { Banner } from '../ui/Banner.tsx'
import { Empty } from '../ui/Empty.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Section } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { clock, describe } from './describe.ts'
import { useMore } from './useMore.tsx'

export function HistorySection(): ReactNode {
  const { data, error } = useCall('secrets.history', undefined, ['secrets.changed'])
  const { shown, more } = useMore(data ?? [])
  return (
    <Section title="History" description="Each time a secret was taken or used, newest first.">
      {error && <Banner tone="error">{error}</Banner>}
      {data?.length === 0 && <Empty icon={History} title="No secret has been taken or used yet" />}
      <List label="History">
        {shown.map((record) => (
          <Row
            key={record.id}
            title={record.name}
            detail={
              <span className="secret-record truncate" title={describe(record)}>
                {describe(record)}
              </span>
            }
            actions={<span className="muted small">{clock(record.at)}</span>}
          />
        ))}
      </List>
      {more}
    </Section>
  )
}
