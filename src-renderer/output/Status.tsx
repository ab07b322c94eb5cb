import type { ComponentProps, ReactNode } from 'react'
import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import { Badge } from '../ui/Badge.tsx'
import { bytes, count } from '../ui/format.ts'

type Tone = ComponentProps<typeof Badge>['tone']

/** How the command ended, and whether any of its output is missing. */
export function Status({ info }: { info: OutputInfo }): ReactNode {
  const [tone, text] = endingOf(info)
  return (
    <>
      <Badge tone={tone}>{text}</Badge>
      {info.loss && <Badge tone="warning">{info.loss === 'shrunk' ? 'Shrunk' : 'Incomplete'}</Badge>}
    </>
  )
}

export function sizeOf({ totalLines, totalBytes }: OutputInfo): string {
  return `${count(totalLines, 'line')} · ${bytes(totalBytes)}`
}

function endingOf({ status, exitCode, signal }: OutputInfo): [Tone, string] {
  switch (status) {
    case 'running':
      return ['info', 'Running']
    case 'exited':
      return exitCode ? ['error', `Exit ${exitCode}`] : ['success', 'Done']
    case 'timeout':
      return ['warning', 'Timed out']
    case 'stopped':
      return ['warning', 'Stopped']
    case 'signal':
      return ['error', signal ?? 'Killed']
    case 'interrupted':
      return ['warning', 'Interrupted']
  }
}
