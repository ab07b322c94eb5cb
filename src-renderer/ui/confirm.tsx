import type { ReactNode } from 'react'
import { create } from 'zustand'
import { Button } from './Button.tsx'
import { Dialog } from './Dialog.tsx'

interface Question {
  title: string
  message: ReactNode
  /** The label of the button that goes ahead, such as "Delete". */
  action: string
}

const useQuestions = create<{ queue: (Question & { resolve(yes: boolean): void })[] }>(() => ({ queue: [] }))

/** Asks before something that can't be undone. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) =>
    useQuestions.setState(({ queue }) => ({ queue: [...queue, { ...question, resolve }] })),
  )
}

export function Confirmations(): ReactNode {
  const question = useQuestions(({ queue }) => queue[0])
  if (!question) return null

  const answer = (yes: boolean): void => {
    useQuestions.setState(({ queue }) => ({ queue: queue.slice(1) }))
    question.resolve(yes)
  }
  return (
    <Dialog
      title={question.title}
      onClose={() => answer(false)}
      actions={
        <>
          <Button onClick={() => answer(false)}>Cancel</Button>
          <Button variant="danger" onClick={() => answer(true)}>
            {question.action}
          </Button>
        </>
      }
    >
      <div>{question.message}</div>
    </Dialog>
  )
}
