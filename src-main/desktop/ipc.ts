// The one door between the page and the main process.
import { serialize } from 'node:v8'
import { type IpcMainInvokeEvent, ipcMain, type WebContents } from 'electron'
import { CALL_CHANNEL, EVENT_CHANNEL, type Reply } from '../../src-preload/contract/bridge.ts'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { Events } from '../../src-preload/contract/index.ts'
import { literal } from '../masking/masked.ts'
import { ORIGIN } from './page.ts'

export type Answer = (name: unknown, args: unknown) => Promise<Reply>

export class Ipc {
  readonly #page: WebContents
  /** The page may call before the services are open. */
  readonly #answer = Promise.withResolvers<Answer>()

  constructor(page: WebContents) {
    this.#page = page
    ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, args: unknown): Promise<Reply> => {
      if (!this.#isFromPage(event)) return { ok: false, error: literal("Only Sotto's own page may call it.") }
      return (await this.#answer.promise)(name, args)
    })
  }

  serve(answer: Answer): void {
    this.#answer.resolve(answer)
  }

  readonly emit: Emit<Events> = (name, payload) => {
    // Electron only prints a warning for what it can't send. An envelope must throw, where it was sent from.
    serialize(payload)
    // A page that has crashed loads everything afresh when it comes back.
    if (!this.#page.isDestroyed() && !this.#page.isCrashed()) this.#page.send(EVENT_CHANNEL, name, payload)
  }

  #isFromPage({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame === this.#page.mainFrame && senderFrame.origin === ORIGIN
  }
}
