import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, type ButtonProps } from './Button.tsx'

interface Props extends Omit<ButtonProps, 'children'> {
  /** The accessible name and the tooltip. */
  label: string
  icon: LucideIcon
}

export function IconButton({ label, className = '', ...rest }: Props): ReactNode {
  return <Button variant="quiet" className={`icon-button ${className}`} aria-label={label} title={label} {...rest} />
}
