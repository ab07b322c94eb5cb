import type { Database } from 'better-sqlite3'
import type { Run, Task, When } from '../../src-preload/contract/runs.ts'
import { stored } from '../masking/masked.ts'

/** The Runs list shows them all. A schedule that fires every minute fills it in a few hours. */
const KEPT_RUNS = 200

/** All that the person approves. Its task was checked to hold nothing that the masker would change. */
export interface Plan {
  task: Task
  when?: When
  workspace: string
}

export interface TriggerRow extends Required<Plan> {
  id: number
  fingerprint: string
  paused: boolean
}

type Row = { id: number; body: string }

/** A table of JSON records with rising ids. */
export class Records<T extends { id: number }> {
  readonly #db: Database
  readonly #table: 'runs' | 'triggers'

  constructor(db: Database, table: 'runs' | 'triggers') {
    this.#db = db
    this.#table = table
  }

  /** Newest first. */
  all(): T[] {
    const rows = this.#db.prepare<[], Row>(`SELECT id, json(body) AS body FROM ${this.#table} ORDER BY id DESC`).all()
    return rows.map(({ id, body }) => stored<T>({ ...JSON.parse(body), id }))
  }

  add(record: Omit<T, 'id'>): number {
    const insert = this.#db.prepare(`INSERT INTO ${this.#table} (body) VALUES (?)`)
    return Number(insert.run(JSON.stringify(record)).lastInsertRowid)
  }

  /** Replaces the given fields, and leaves the others as they are stored. */
  change(id: number, fields: Partial<T>): void {
    const body = this.#db.prepare<[number], string>(`SELECT body FROM ${this.#table} WHERE id = ?`).pluck().get(id)
    if (body === undefined) return
    const update = this.#db.prepare(`UPDATE ${this.#table} SET body = ? WHERE id = ?`)
    update.run(JSON.stringify({ ...JSON.parse(body), ...fields }), id)
  }

  delete(id: number): void {
    this.#db.prepare(`DELETE FROM ${this.#table} WHERE id = ?`).run(id)
  }
}

export class RunRecords extends Records<Run> {
  readonly #db: Database

  constructor(db: Database) {
    super(db, 'runs')
    this.#db = db
  }

  markLost(): void {
    this.#db.exec(`UPDATE runs SET body = json_set(body, '$.status', 'lost') WHERE status = 'running'`)
  }

  /** Deletes the runs that have ended, but for the newest `kept`. */
  prune(kept = KEPT_RUNS): void {
    const old = `SELECT id FROM runs WHERE status != 'running' ORDER BY id DESC LIMIT -1 OFFSET ?`
    this.#db.prepare(`DELETE FROM runs WHERE id IN (${old})`).run(kept)
  }
}
