import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { create } from 'zustand'
import { Banner } from './Banner.tsx'
import { IconButton } from './IconButton.tsx'
import './toast.css'

interface Toast {
  text: string
  tone: 'info' | 'error'
}

/** An error takes longer to read than a word that something worked. */
const SHOWN_MS = { info: 4000, error: 12_000 }

const useToast = create<{ current?: Toast }>(() => ({}))
const dismiss = (): void => useToast.setState({ current: undefined })

/** Shows a passing note in place of the last one. */
export function toast(text: string, tone: Toast['tone'] = 'info'): void {
  useToast.setState({ current: { text, tone } })
}

export function Toasts(): ReactNode {
  const current = useToast((state) => state.current)
  const ref = useRef<HTMLDivElement>(null)

  useEffect(() => {
    if (!current) return
    // As the newest popover it is drawn over any open dialog.
    const popover = ref.current
    popover?.showPopover()
    const timer = setTimeout(dismiss, SHOWN_MS[current.tone])
    return () => {
      clearTimeout(timer)
      popover?.hidePopover()
    }
  }, [current])

  return (
    <div ref={ref} className="toast" popover="manual">
      {current && (
        <Banner tone={current.tone} actions={<IconButton label="Dismiss" icon={X} onClick={dismiss} />}>
          {current.text}
        </Banner>
      )}
    </div>
  )
}
