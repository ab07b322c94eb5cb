import { Check, Copy } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from '../api.ts'
import { attempt } from './attempt.ts'
import { IconButton } from './IconButton.tsx'

/** Long enough to notice the tick. */
const TICK_MS = 1500

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [copied, setCopied] = useState(false)

  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), TICK_MS)
    return () => clearTimeout(timer)
  }, [copied])

  return (
    <IconButton
      label={copied ? 'Copied' : label}
      icon={copied ? Check : Copy}
      onClick={() => attempt(call('window.copy', { text }).then(() => setCopied(true)))}
    />
  )
}
