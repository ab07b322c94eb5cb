import type { ReactNode } from 'react'
import icon from '../../resources/icon.svg'

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={icon} alt="" width={size} height={size} draggable={false} />
}
