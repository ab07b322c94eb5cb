import { createRef } from 'react'
import { create } from 'zustand'

/** What is typed and not yet sent, by chat. It has not been masked, so it stays in memory. */
export const useDrafts = create<Record<string, string | undefined>>(() => ({}))

export const draftOf = (chatId: string): string => useDrafts.getState()[chatId] ?? ''

export function setDraft(chatId: string, text: string): void {
  useDrafts.setState({ [chatId]: text })
}

export const composerField = createRef<HTMLTextAreaElement>()

export function focusComposer(): void {
  composerField.current?.focus()
}
