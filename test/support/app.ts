import { test as base, expect } from '@playwright/test'
import { Sotto } from './sotto.ts'

export { expect }

/** `launch(options)` starts the app. When the test ends, it is audited while it runs and again after it has quit. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  launch: async ({}, use, info) => {
    const launched = []
    await use(async (options) => {
      launched.push(await Sotto.launch(options))
      return launched.at(-1)
    })
    try {
      for (const sotto of launched) {
        if (info.status !== info.expectedStatus && sotto.running) {
          await sotto.page.screenshot({ path: info.outputPath('failure.png'), timeout: 5000 })
        }
        expect(await sotto.audit(), 'places that hold a planted secret').toEqual([])
        await sotto.stop()
        expect(await sotto.audit(), 'places that hold a planted secret after quitting').toEqual([])
      }
    } finally {
      for (const sotto of launched) await sotto.dispose()
    }
  },
})
