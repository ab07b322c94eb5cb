import { existsSync } from 'node:fs'
import type { Scrubbable } from '../secrets/scrub.ts'
import { databasePath } from '../store/database.ts'
import { rewrite } from '../store/rewrite.ts'
import { type Core, openCore } from './core.ts'

/** What the windowless commands have retained, in their own database beside the app's. */
export function commandLineOutputs({ home }: Pick<Core, 'home'>): Scrubbable {
  async function ifThere<T>(work: (core: Core) => Promise<T>): Promise<T | undefined> {
    if (!existsSync(databasePath(home, 'cli'))) return undefined
    const core = openCore({ home, database: 'cli', env: {} })
    try {
      return await work(core)
    } finally {
      core.close()
    }
  }

  return {
    count: async (masker, signal) => (await ifThere(({ outputs }) => outputs.scrubbable.count(masker, signal))) ?? 0,
    scrub: (masker, progress) =>
      ifThere(async ({ db, outputs }) => {
        await outputs.scrubbable.scrub(masker, progress)
        await rewrite(db)
      }),
  }
}
