import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { runCalls } from '../../../src-preload/contract/runs.ts'
import type { Services } from '../services.ts'

export function runHandlers({ runs }: Services): Handlers<typeof runCalls> {
  return {
    'runs.list': () => runs.list(),
    'runs.review': ({ task, when }) => runs.review(task, when),
    'runs.setUp': ({ task, when, fingerprint }) => runs.setUp(task, when, fingerprint),
    'runs.stop': ({ id }) => runs.stop(id),
    'runs.clear': () => runs.clear(),
    'triggers.list': () => runs.triggers.list(),
    'triggers.review': ({ id }) => runs.reviewTrigger(id),
    'triggers.approve': ({ id, fingerprint }) => runs.approveTrigger(id, fingerprint),
    'triggers.pause': ({ id, paused }) => runs.triggers.change(id, { paused }),
    'triggers.delete': ({ id }) => runs.triggers.delete(id),
  }
}
