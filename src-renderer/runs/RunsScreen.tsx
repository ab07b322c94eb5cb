import { CalendarClock, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { List } from '../ui/List.tsx'
import { Screen, Section } from '../ui/Screen.tsx'
import { useCall } from '../ui/useCall.ts'
import { RunRow } from './RunRow.tsx'
import { SetUpDialog } from './SetUpDialog.tsx'
import { TriggerRow } from './TriggerRow.tsx'

export function RunsScreen(): ReactNode {
  const runs = useCall('runs.list', undefined, ['runs.changed'])
  const triggers = useCall('triggers.list', undefined, ['triggers.changed', 'presets.changed', 'runs.changed'])
  const [settingUp, setSettingUp] = useState(false)
  const error = runs.error ?? triggers.error

  return (
    <Screen
      title="Runs"
      description="Tools and presets that run with nobody watching. They reveal nothing: a secret that one makes goes to the vault."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setSettingUp(true)}>
          New run
        </Button>
      }
    >
      {error && <Banner tone="error">{error}</Banner>}
      {runs.data?.length === 0 && triggers.data?.length === 0 && (
        <Empty icon={CalendarClock} title="Nothing has run yet">
          Run a tool in the background, on a schedule, or whenever a command or a turn ends.
        </Empty>
      )}
      {Boolean(triggers.data?.length) && (
        <Section title="Schedules and hooks">
          <List label="Schedules and hooks">
            {triggers.data?.map((trigger) => (
              <TriggerRow key={trigger.id} trigger={trigger} />
            ))}
          </List>
        </Section>
      )}
      {Boolean(runs.data?.length) && (
        <Section
          title="Recent runs"
          actions={
            <Button variant="quiet" onClick={() => attempt(call('runs.clear'))}>
              Clear finished
            </Button>
          }
        >
          <List label="Recent runs">
            {runs.data?.map((run) => (
              <RunRow key={run.id} run={run} />
            ))}
          </List>
        </Section>
      )}
      {settingUp && <SetUpDialog tool="run_command" onClose={() => setSettingUp(false)} />}
    </Screen>
  )
}
