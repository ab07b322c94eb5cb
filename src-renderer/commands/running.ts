import { create } from 'zustand'
import type { Running } from '../../src-preload/contract/commands.ts'
import { call, on } from '../api.ts'
import { attempt } from '../ui/attempt.ts'

/** The commands and shells that are running, in every chat. */
export const useRunning = create<Running>(() => ({ commands: [], shells: [] }))

on('commands.changed', (running) => useRunning.setState(running))
void attempt(call('commands.list').then((running) => useRunning.setState(running)))
