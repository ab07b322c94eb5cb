import { setImmediate } from 'node:timers/promises'
import { type MaskedBytes, type MaskedChunk, stored } from '../masking/masked.ts'
import type { Masker, MaskOptions, MaskStream } from '../masking/masker.ts'
import type { OutputRecord } from '../store/outputs.ts'
import { BLOB_BYTES } from './blobs.ts'
import { infoOf } from './info.ts'
import { Lane } from './lane.ts'
import { NEWLINE, type StreamName } from './passage.ts'
import { type Ends, type Preview, previewOf } from './preview.ts'
import type { Piece, Writer } from './writer.ts'

/** How often new output is saved and announced: live enough for the eye, and the most that a crash can lose. */
const SAVE_INTERVAL_MS = 100
/** After this much work the command waits for one turn of the event loop, however costly its text is to mask. */
const MAX_BUSY_MS = 3

const LINE_BREAK = stored<MaskedChunk>({ bytes: Buffer.from('\n'), marks: [] })

export interface CaptureOptions extends MaskOptions {
  chatId: string
  command: string
  /** The bytes come from a terminal, which has added a CR to every line. */
  terminal?: boolean
  /** Bytes of JSON that the caller puts beside the preview, which is that much shorter. */
  reserve?: number
  /** Gets each stream masked but not cleaned up, in bytes that last only until it returns. */
  onData?: (stream: StreamName, bytes: MaskedBytes) => void
}

export interface Ending {
  exitCode: number | null
  signal?: string
  cut?: 'timeout' | 'stopped' | 'signal'
  /** A process that the command left running still had the output open, so it may end in the middle of a secret. */
  held?: boolean
}

/** What a capture tells the owner of all outputs. */
interface Watcher {
  changed(): void
  failed(message: string, error: unknown): void
  ended(saved: boolean): Promise<void>
}

/** The output of one running command: raw bytes go in, and are cleaned up, masked and handed to the writer. */
export class Capture {
  readonly id: string
  readonly #masker: Masker
  readonly #options: CaptureOptions
  readonly #watcher: Watcher
  #writer: Writer
  /** In the order of their last use. */
  readonly #lanes = new Map<StreamName, Lane>()
  readonly #echoes = new Map<StreamName, MaskStream>()
  /** The stream whose line the kept text ends in the middle of. */
  #midLine: StreamName | undefined
  #timer: NodeJS.Timeout | undefined
  #rewrite: { done: Promise<unknown>; waiting: Piece[] } | undefined
  /** Resolves to whether all of the ended output could be saved. */
  #finished: Promise<boolean> | undefined
  #accepting = true
  #busyMs = 0
  /** Counted on a piped stdout only, where they may be the lines of a file that ends each in CR. */
  #redraws = 0

  constructor(parts: { masker: Masker; writer: Writer; options: CaptureOptions; watcher: Watcher }) {
    this.id = parts.writer.record.id
    this.#masker = parts.masker
    this.#writer = parts.writer
    this.#options = parts.options
    this.#watcher = parts.watcher
  }

  get record(): OutputRecord {
    return this.#writer.record
  }

  /** The offset up to which the text will not change. An open line after it may be redrawn. */
  get settledBytes(): number {
    return this.#writer.end
  }

  /** Keeps no reference to `raw`. Returns false if the command should be paused until `drained`. */
  write(stream: StreamName, raw: Uint8Array): boolean {
    if (!this.#accepting || !raw.length) return true
    const start = performance.now()
    const bytes = Buffer.from(raw.buffer, raw.byteOffset, raw.length)
    this.#guarded(() => {
      const lane = this.#lane(stream)
      for (const [name, other] of this.#lanes) if (other !== lane) this.#keep(name, other.giveWay())
      for (let at = 0; at < bytes.length; at += BLOB_BYTES) {
        this.#keep(stream, lane.write(bytes.subarray(at, at + BLOB_BYTES)))
      }
      this.#echo(stream, this.#echoes.get(stream)?.write(bytes))
    })
    this.#saveSoon()
    this.#busyMs += performance.now() - start
    return !this.#rewrite && !this.#writer.behind && this.#busyMs < MAX_BUSY_MS
  }

  async drained(): Promise<void> {
    await setImmediate()
    await this.#rewrite?.done
    await this.#writer.caughtUp()
    this.#busyMs = 0
  }

  ends(): Ends {
    return this.#writer.ends(this.#open())
  }

  preview(): Preview {
    return previewOf(infoOf(this.record), this.ends(), { reserve: this.#options.reserve, redraws: this.#redraws })
  }

  /** Saves what has come since the last time, if anything has. */
  save(): void {
    if (!this.#timer) return
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (this.#rewrite || !this.#writer.save(this.#open())) this.#saveSoon()
    this.#watcher.changed()
  }

  /** Resolves when all that has come so far is saved, also in a flood, where the last blob soon becomes a full one. */
  async flush(): Promise<void> {
    await this.#writer.written()
    this.save()
    await this.#writer.written()
  }

  async end(ending: Ending): Promise<Preview> {
    this.#finished ??= this.#finish(ending)
    await this.#watcher.ended(await this.#finished)
    return this.preview()
  }

  /** Makes the command wait while `work` turns the saved output into a new copy, and then goes on in that copy. */
  async rewrite(work: () => Promise<Writer | undefined>): Promise<void> {
    if (this.#finished) {
      await this.#finished
      await (await work())?.finish()
      return
    }
    const waiting: Piece[] = []
    const moved = this.#writer.finish(true).then(async () => {
      const writer = await work()
      if (writer) this.#writer = Object.assign(writer, { limit: this.#writer.limit })
    })
    const done = Promise.allSettled([moved]).then(() => {
      this.#rewrite = undefined
      for (const piece of waiting) this.#writer.append(...piece)
    })
    this.#rewrite = { done, waiting }
    await done
    await moved
  }

  async #finish({ exitCode, signal, held, cut = signal ? 'signal' : undefined }: Ending): Promise<boolean> {
    this.#accepting = false
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#guarded(() => this.#endStreams(!cut && !held))
    this.#lanes.clear()
    await this.#rewrite?.done

    const writer = this.#writer
    Object.assign(writer.record, { status: cut ?? 'exited', exitCode, signal: signal ?? null, endedAt: Date.now() })
    const saved = await writer.finish()
    if (writer.failure) this.#watcher.failed('An output could not be saved', writer.failure)
    return saved
  }

  #saveSoon(): void {
    this.#timer ??= setTimeout(() => this.save(), SAVE_INTERVAL_MS).unref()
  }

  #endStreams(complete: boolean): void {
    for (const [stream, lane] of this.#lanes) {
      this.#keep(stream, lane.end(complete))
      this.#echo(stream, this.#echoes.get(stream)?.end(complete))
      if (!this.#options.terminal && stream === 'stdout') this.#redraws = lane.redraws
    }
  }

  #lane(stream: StreamName): Lane {
    const { terminal = false, hold, onData } = this.#options
    const lane = this.#lanes.get(stream) ?? new Lane(this.#masker, terminal, { hold })
    if (!this.#lanes.delete(stream) && onData) this.#echoes.set(stream, this.#masker.stream({ reuse: true }))
    this.#lanes.set(stream, lane)
    return lane
  }

  #keep(stream: StreamName, chunks: Iterable<MaskedChunk>): void {
    for (const next of chunks) {
      for (const [name, chunk] of apart(this.#midLine, [[stream, next]])) {
        if (this.#rewrite) this.#rewrite.waiting.push([name, copyOf(chunk)])
        else this.#writer.append(name, chunk)
        this.#midLine = chunk.bytes.at(-1) === NEWLINE ? undefined : name
      }
    }
  }

  #echo(stream: StreamName, chunk: MaskedChunk | undefined): void {
    if (chunk?.bytes.length) this.#options.onData?.(stream, chunk.bytes)
  }

  #open(): Piece[] {
    const open: Piece[] = []
    this.#guarded(() => {
      for (const [stream, lane] of this.#lanes) {
        const chunk = lane.peek()
        if (chunk) open.push([stream, chunk])
      }
    })
    return apart(this.#midLine, open)
  }

  /** A masker that has thrown may be in the middle of a secret, so nothing more is taken from the command. */
  #guarded(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.#accepting = false
      this.#lanes.clear()
      this.#writer.record.loss = 'withheld'
      this.#watcher.failed('Masking failed, so the rest of an output was withheld', error)
    }
  }
}

/** A masked chunk shares memory with the raw one or the masker's own, and both are used again. */
function copyOf({ bytes, marks }: MaskedChunk): MaskedChunk {
  return stored({ bytes: Buffer.from(bytes), marks })
}

/** Never lets one stream go on in a line of the other: they were masked apart, and must not be read as one. */
function apart(midLine: StreamName | undefined, pieces: Piece[]): Piece[] {
  let unfinished = midLine
  return pieces.flatMap((piece): Piece[] => {
    const [stream, { bytes }] = piece
    if (!bytes.length) return []
    const parted: Piece[] = unfinished && unfinished !== stream ? [[unfinished, LINE_BREAK], piece] : [piece]
    unfinished = bytes.at(-1) === NEWLINE ? undefined : stream
    return parted
  })
}
