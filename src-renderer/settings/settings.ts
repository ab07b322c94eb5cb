import { create } from 'zustand'
import type { ApprovalMode } from '../../src-preload/contract/permissions.ts'
import type { Settings } from '../../src-preload/contract/settings.ts'
import { call, on } from '../api.ts'

export const useSettings = create<{ settings?: Settings }>(() => ({}))

export async function loadSettings(): Promise<void> {
  useSettings.setState({ settings: await call('settings.get') })
}

on('settings.changed', (settings) => useSettings.setState({ settings }))

export const APPROVALS: Record<ApprovalMode, { title: string; description: string }> = {
  sandbox: {
    title: 'Sandbox',
    description: 'Commands run in a sandbox without asking. Leaving it, a new host or a secret asks first.',
  },
  ask: {
    title: 'Ask for everything',
    description: 'Every command, write and request waits for your answer.',
  },
  never: {
    title: 'Never ask',
    description: 'Commands run with all your rights and no sandbox. Only a secret asks first.',
  },
}
