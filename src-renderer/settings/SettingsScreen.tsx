import type { ReactNode } from 'react'
import type { Settings } from '../../src-preload/contract/settings.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Choice } from '../ui/Choice.tsx'
import { List } from '../ui/List.tsx'
import { Row } from '../ui/Row.tsx'
import { Screen, Section } from '../ui/Screen.tsx'
import { Spinner } from '../ui/Spinner.tsx'
import { Models } from './Models.tsx'
import { APPROVALS, useSettings } from './settings.ts'

const THEMES = { system: { title: 'System' }, light: { title: 'Light' }, dark: { title: 'Dark' } }

/** Shows the choice at once, and takes it back if it could not be saved. */
async function update(settings: Settings, change: Partial<Pick<Settings, 'approvals' | 'theme'>>): Promise<void> {
  useSettings.setState({ settings: { ...settings, ...change } })
  const saved = await attempt(call('settings.update', change).then(() => true))
  if (!saved) useSettings.setState({ settings })
}

export function SettingsScreen(): ReactNode {
  const { settings } = useSettings()
  if (!settings) {
    return (
      <Screen title="Settings">
        <Spinner label="Loading" />
      </Screen>
    )
  }
  return (
    <Screen title="Settings">
      <Models settings={settings} />
      <Section title="Approvals" description="What the agent may do without asking you.">
        <Choice
          label="Approvals"
          options={APPROVALS}
          value={settings.approvals}
          onChange={(approvals) => update(settings, { approvals })}
        />
        {settings.sandboxProblem && settings.approvals !== 'never' && (
          <Banner tone="warning">
            There is no sandbox on this computer, so every command and write asks. {settings.sandboxProblem}
          </Banner>
        )}
      </Section>
      <Remembered remembered={settings.remembered} />
      <Section title="Appearance">
        <Choice
          label="Theme"
          options={THEMES}
          value={settings.theme}
          onChange={(theme) => update(settings, { theme })}
        />
      </Section>
    </Screen>
  )
}

function Remembered({ remembered }: Pick<Settings, 'remembered'>): ReactNode {
  return (
    <Section
      title="Remembered approvals"
      description={
        remembered.length > 0
          ? 'These no longer ask. A command must match exactly.'
          : 'None yet. Tick “Remember” when you approve something, and it is listed here.'
      }
    >
      <List label="Remembered approvals">
        {remembered.map(({ id, description }) => (
          <Row
            key={id}
            title={<code>{description}</code>}
            actions={
              <Button variant="quiet" onClick={() => attempt(call('settings.forget', { id }))}>
                Forget
              </Button>
            }
          />
        ))}
      </List>
    </Section>
  )
}
