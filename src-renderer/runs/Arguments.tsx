import type { ReactNode } from 'react'
import type { MaskedJson } from '../../src-preload/contract/text.ts'
import { shown } from '../tools/form-fields.ts'

/** A run's arguments on one line. */
export function Arguments({ args }: { args: MaskedJson }): ReactNode {
  const pairs = Object.entries(typeof args === 'object' && args ? args : { arguments: args })
  const text = pairs.map(([name, value]) => `${name}: ${shown(value)}`).join(' · ')
  return text && <div className="mono truncate">{text}</div>
}
