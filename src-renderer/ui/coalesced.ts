/** Runs `work` one at a time. Any number of requests during a run make one more run. `work` must not reject. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running = false
  let wanted = false
  return async () => {
    wanted = true
    if (running) return
    running = true
    while (wanted) {
      wanted = false
      await work()
    }
    running = false
  }
}
