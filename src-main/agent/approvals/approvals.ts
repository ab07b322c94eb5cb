import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import type { Database } from 'better-sqlite3'
import type { Approval, ToolBody } from '../../../src-preload/contract/entries.ts'
import type { ApprovalMode, Permission } from '../../../src-preload/contract/permissions.ts'
import type { Settings } from '../../../src-preload/contract/settings.ts'
import type { Masked } from '../../../src-preload/contract/text.ts'
import type { Commands } from '../../exec/commands.ts'
import type { Masker } from '../../masking/masker.ts'
import { Setting } from '../../store/setting.ts'
import { unlessAborted } from '../../tools/abort.ts'
import { Denied } from '../../tools/tool.ts'
import { maskPermission } from '../masked-text.ts'
import type { Transcript } from '../transcript.ts'
import { needsAsking, ruleFor } from './policy.ts'

interface Parts {
  db: Database
  masker: Masker
  commands: Commands
}

interface Decision {
  allow: boolean
  remember: boolean
}

/** The call that wants something. */
export interface Asker {
  by: 'agent' | 'person'
  transcript: Transcript
  entryId: number
  signal: AbortSignal
}

interface ChatApprovals {
  /** A host that was allowed once stays allowed in its chat until the app quits. */
  hosts: Set<string>
  /** A chat shows one approval at a time. */
  queue: Promise<void>
}

export class Approvals {
  /** Called when what is remembered has changed. */
  onChange = (): void => {}
  readonly #parts: Parts
  readonly #mode: Setting<ApprovalMode>
  readonly #remembered: Setting<Settings['remembered']>
  readonly #decisions = new EventEmitter()
  readonly #chats = new WeakMap<Transcript, ChatApprovals>()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#mode = new Setting<ApprovalMode>(parts.db, 'approval-mode', 'sandbox')
    this.#remembered = new Setting<Settings['remembered']>(parts.db, 'remembered-approvals', [])
    parts.commands.sandboxed = this.mode !== 'never'
  }

  get mode(): ApprovalMode {
    return this.#mode.get()
  }

  set mode(mode: ApprovalMode) {
    this.#mode.set(mode)
    this.#parts.commands.sandboxed = mode !== 'never'
  }

  get remembered(): Settings['remembered'] {
    return this.#remembered.get()
  }

  forget(id: string): void {
    this.#remembered.set(this.remembered.filter((rule) => rule.id !== id))
    this.onChange()
  }

  decide(id: string, decision: Decision): void {
    if (!this.#decisions.emit(id, decision)) throw new Error('This request has already been answered.')
  }

  /** Returns once everything in `permissions` is allowed, and throws `Denied` if the person says no. */
  async require(permissions: Permission[], asker: Asker): Promise<void> {
    const { sandboxProblem } = await unlessAborted(this.#parts.commands.ready(), asker.signal)
    const chat = this.#chats.get(asker.transcript) ?? { hosts: new Set(), queue: Promise.resolve() }
    this.#chats.set(asker.transcript, chat)
    const situation = { by: asker.by, mode: this.mode, sandbox: sandboxProblem === null }
    const isOpen = (permission: Permission): boolean => {
      if (!needsAsking(permission, situation)) return false
      if (permission.kind === 'network' && chat.hosts.has(permission.host)) return false
      const rule = ruleFor(permission, asker.transcript.record.workspace)
      return !this.remembered.some(({ description }) => description === rule)
    }
    if (!permissions.some(isOpen)) return

    // A background command's question may be ahead of this one, and Stop does not close that.
    const asked = unlessAborted(chat.queue, asker.signal).then(async () => {
      // The answer to an earlier request may have settled this one.
      if (!permissions.some(isOpen)) return
      await this.#ask(permissions, permissions.filter(isOpen), asker)
      for (const permission of permissions) if (permission.kind === 'network') chat.hosts.add(permission.host)
    })
    chat.queue = Promise.allSettled([chat.queue, asked]).then(() => {})
    await asked
  }

  async #ask(shown: Permission[], open: Permission[], { transcript, entryId, signal }: Asker): Promise<void> {
    const rules = this.#rules(open, transcript.record.workspace)
    const approval: Approval = {
      id: randomUUID(),
      permissions: shown.map((permission) => maskPermission(permission, this.#parts.masker)),
      rememberAs: rules && this.#parts.masker.string(rules.join(', and ')),
    }
    try {
      const decided = once(this.#decisions, approval.id, { signal }) as Promise<[Decision]>
      transcript.update<ToolBody>(entryId, () => ({ approval }))
      const [{ allow, remember }] = await transcript.waitFor(entryId, decided)
      if (!allow) throw new Denied('The person denied this call.')
      if (!remember || !rules) return
      this.#remembered.set([...this.remembered, ...rules.map((description) => ({ id: randomUUID(), description }))])
      this.onChange()
    } finally {
      transcript.update<ToolBody>(entryId, () => ({ approval: undefined }))
    }
  }

  /** Nothing can be remembered if one of the rules would have to hold a secret. */
  #rules(permissions: Permission[], workspace: string): Masked[] | undefined {
    const rules: Masked[] = []
    for (const permission of permissions) {
      const rule = ruleFor(permission, workspace)
      const masked = rule && this.#parts.masker.string(rule)
      if (
        !masked ||
        masked !== rule ||
        JSON.stringify(maskPermission(permission, this.#parts.masker)) !== JSON.stringify(permission)
      )
        return
      rules.push(masked)
    }
    return rules
  }
}
