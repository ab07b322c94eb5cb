import type { ReactNode } from 'react'
import { InputForm } from './InputForm.tsx'
import { useRunning } from './running.ts'

/** The input of a card's command while its call lasts. After that it is above the composer, where it can't scroll away. */
export function CommandInput({ outputId }: { outputId: string }): ReactNode {
  const command = useRunning(({ commands }) => commands.find((each) => each.outputId === outputId))
  return command?.shell && !command.background ? <InputForm command={command} /> : null
}
