import { CalendarClock, KeyRound, type LucideIcon, Plug, ScrollText, Settings, Wrench } from 'lucide-react'
import type { ComponentType } from 'react'
import { deferred } from '../ui/deferred.tsx'
import type { ScreenName } from '../ui/navigation.ts'

/** Every screen but the chat, in the sidebar's order. */
export const SCREENS: Record<ScreenName, { title: string; icon: LucideIcon; component: ComponentType }> = {
  outputs: {
    title: 'Outputs',
    icon: ScrollText,
    component: deferred(async () => (await import('../output/OutputsScreen.tsx')).OutputsScreen),
  },
  secrets: {
    title: 'Secrets',
    icon: KeyRound,
    component: deferred(async () => (await import('../secrets/SecretsScreen.tsx')).SecretsScreen),
  },
  presets: {
    title: 'Presets',
    icon: Wrench,
    component: deferred(async () => (await import('../presets/PresetsScreen.tsx')).PresetsScreen),
  },
  runs: {
    title: 'Runs',
    icon: CalendarClock,
    component: deferred(async () => (await import('../runs/RunsScreen.tsx')).RunsScreen),
  },
  servers: {
    title: 'MCP servers',
    icon: Plug,
    component: deferred(async () => (await import('../servers/ServersScreen.tsx')).ServersScreen),
  },
  settings: {
    title: 'Settings',
    icon: Settings,
    component: deferred(async () => (await import('../settings/SettingsScreen.tsx')).SettingsScreen),
  },
}
