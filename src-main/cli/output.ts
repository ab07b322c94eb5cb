import type { OutputInfo, Query } from '../../src-preload/contract/outputs.ts'
import { plainBytes } from '../output/export.ts'
import { figure } from '../output/info.ts'
import { openCore } from '../tools/core.ts'
import { withOpen } from './core.ts'
import { print, printJson } from './exit.ts'

const NO_MATCH = 1
const SHOWN_COMMAND_LENGTH = 80

/** `sotto output list [--json]` */
export function list(json: boolean): Promise<number> {
  return withOpen(openCore, async ({ outputs }) => {
    const all = outputs.list()
    await (json ? printJson(all.map(asJson)) : print(asTable(all)))
    return 0
  })
}

/** `sotto output show ID [--lines A:B]` */
export function show(id: string, lines = ':'): Promise<number> {
  const { first, last } = parseLines(lines)
  return withOpen(openCore, async ({ outputs }) => {
    for (const bytes of plainBytes(outputs.lines(id, first, last))) await print(bytes)
    warnOfLoss(outputs.info(id))
    return 0
  })
}

/** `sotto output search ID PATTERN` */
export function search(id: string, query: Query): Promise<number> {
  if (query.pattern === '') throw new Error('The pattern is empty.')
  return withOpen(openCore, async ({ outputs }) => {
    let found = false
    for await (const { matches } of outputs.search(id, { query })) {
      found ||= matches.length > 0
      await print(matches.map(({ line, text }) => `${line}:${text}\n`).join(''))
    }
    warnOfLoss(outputs.info(id))
    return found ? 0 : NO_MATCH
  })
}

/** Counted from 1, with both ends included. An end that is left out is open. */
function parseLines(lines: string): { first: number; last: number } {
  const [, from, to = from] = /^(\d*)(?::(\d*))?$/.exec(lines) ?? []
  const [first, last] = [Number(from || 1), Number(to || Infinity)]
  if (from !== undefined && first >= 1 && last >= first) return { first, last }
  throw new Error(`--lines takes a range such as 10:20, 10: or :20, counted from 1. "${lines}" is not one.`)
}

/** Even a script must not take a part of an output for the whole. */
function warnOfLoss({ loss, note }: OutputInfo): void {
  if (loss) process.stderr.write(`sotto: ${note}\n`)
}

function asJson(info: OutputInfo): object {
  return {
    id: info.id,
    command: info.command,
    exit_code: info.exitCode,
    total_bytes: info.totalBytes,
    total_lines: info.totalLines,
    complete: info.complete,
    status: info.status,
    started_at: new Date(info.startedAt).toISOString(),
    note: info.note,
  }
}

function asTable(all: OutputInfo[]): string {
  const rows = all.map((info) => [
    info.id,
    localTime(info.startedAt),
    info.status === 'exited' ? String(info.exitCode) : (info.signal ?? info.status),
    figure(info.totalLines),
    figure(info.totalBytes),
    oneLine(info.command),
  ])
  const line = ([id = '', started = '', exit = '', lines = '', bytes = '', command]: string[]): string =>
    `${id.padEnd(14)}  ${started.padEnd(16)}  ${exit.padEnd(11)} ${lines.padStart(10)} ${bytes.padStart(13)}  ${command}\n`
  return [['ID', 'STARTED', 'EXIT', 'LINES', 'BYTES', 'COMMAND'], ...rows].map(line).join('')
}

function localTime(time: number): string {
  const shifted = time - new Date(time).getTimezoneOffset() * 60_000
  return new Date(shifted).toISOString().slice(0, 16).replace('T', ' ')
}

function oneLine(command: string): string {
  const shown = command.slice(0, SHOWN_COMMAND_LENGTH).replace(/\p{Cc}+/gu, ' ')
  return command.length > SHOWN_COMMAND_LENGTH ? `${shown}…` : shown
}
