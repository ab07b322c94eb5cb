import type { When } from '../../src-preload/contract/runs.ts'

export function describeWhen(when: When | undefined): string {
  if (!when) return 'Now, in the background'
  return when.kind === 'schedule' ? `On the schedule ${when.cron}` : `When a ${when.event} ends`
}
