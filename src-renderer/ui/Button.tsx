import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import './Button.css'

export interface ButtonProps extends ComponentProps<'button'> {
  /** Without one, the button is outlined. */
  variant?: 'primary' | 'quiet' | 'danger'
  icon?: LucideIcon
}

export function Button({ variant, icon: Icon, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${className}`} data-variant={variant} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  )
}
