import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import type { OutputRecord } from '../store/outputs.ts'

export function infoOf({ copy: _copy, pinned, ...record }: OutputRecord): OutputInfo {
  const note = [cutNote(record), lossNote(record)].filter(Boolean).join(' ')
  const complete = record.status === 'exited' && !record.loss
  return { ...record, pinned: pinned === 1, complete, ...(note && { note }) }
}

/** `1,234,567`. `toLocaleString` would cost a short command line its locale data. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',')
}

function cutNote({ status, signal }: Pick<OutputRecord, 'status' | 'signal'>): string | undefined {
  switch (status) {
    case 'timeout':
      return 'The command ran out of time, and this is its output until then.'
    case 'stopped':
      return 'The command was stopped, and this is its output until then.'
    case 'signal':
      return `The command was killed by ${signal ?? 'a signal'}, and this is its output until then.`
    case 'interrupted':
      return 'Sotto ended while the command was running, and this is the output that it had saved.'
    default:
      return undefined
  }
}

function lossNote(record: Pick<OutputRecord, 'loss' | 'droppedBytes' | 'totalBytes'>): string | undefined {
  const share = `${figure(record.droppedBytes)} of its ${figure(record.totalBytes)} bytes`
  switch (record.loss) {
    case 'limit':
      return `The output passed the size limit, so ${share} were dropped after the head.`
    case 'shrunk':
      return `This old output was shrunk to its head and tail to make room: ${share} are gone.`
    case 'disk':
      return `The disk was full or could not be written, so ${share} were not saved.`
    case 'withheld':
      return 'Masking failed, so the rest of the output was withheld.'
    default:
      return undefined
  }
}
