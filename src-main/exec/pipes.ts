import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import { platform } from './platform/index.ts'
import { pipePath } from './platform/posix.ts'

/** Making pipes takes a process, so they are made for several commands at once. */
const BATCH = 32

/** All reads share it, since a new buffer for each makes a flood spend a third of its time collecting garbage. */
const READ_BUFFER = Buffer.allocUnsafeSlow(64 * 1024)

interface Pipe {
  read: number
  write: number
}

/** The streams may be paused, and their chunks last only until the listener returns. */
export interface Piped {
  child: ChildProcess
  stdout: Readable
  stderr: Readable
}

interface Options {
  cwd: string
  env: NodeJS.ProcessEnv
  stdin: 'inherit' | 'pipe'
  /** In a session of its own, without a terminal. */
  detached: boolean
}

/** Starts programs with real pipes. Node's "pipes" are sockets, on which `echo > /dev/stderr` fails. */
export class Pipes {
  readonly #folder: string
  readonly #spare: Pipe[] = []
  #making?: Promise<void>

  /** The pipes have names in `folder` for a moment, so no sandboxed command may be able to reach it. */
  constructor(folder: string) {
    this.#folder = folder
  }

  /** Rejects with the system's error, such as `ENOENT`, if the program can't be started. */
  async spawn([program = '', ...args]: string[], { stdin, ...options }: Options): Promise<Piped> {
    while (platform.makePipes && this.#spare.length === 0) await this.#refill()
    const pipes = this.#spare.splice(0, 2)
    const [out, err] = pipes.map(({ read }) => reader(read))
    try {
      const stdio = [stdin, pipes[0]?.write ?? 'pipe', pipes[1]?.write ?? 'pipe'] as const
      const child = spawn(program, args, { ...options, stdio: [...stdio], windowsHide: true })
      await once(child, 'spawn')
      return { child, stdout: (out ?? child.stdout) as Readable, stderr: (err ?? child.stderr) as Readable }
    } catch (error) {
      out?.destroy()
      err?.destroy()
      throw error
    } finally {
      for (const { write } of pipes) closeSync(write)
    }
  }

  close(): void {
    for (const { read, write } of this.#spare.splice(0)) {
      closeSync(read)
      closeSync(write)
    }
  }

  #refill(): Promise<void> {
    this.#making ??= this.#make().finally(() => {
      this.#making = undefined
    })
    return this.#making
  }

  async #make(): Promise<void> {
    const paths = Array.from({ length: BATCH }, () => pipePath(this.#folder))
    try {
      await platform.makePipes?.(paths)
      const pipes = paths.map((path) => ({
        read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
        write: openSync(path, constants.O_WRONLY),
      }))
      this.#spare.push(...pipes)
    } finally {
      for (const path of paths) rmSync(path, { force: true })
    }
  }
}

function reader(fd: number): Socket {
  const callback = (length: number): boolean => {
    socket.emit('data', READ_BUFFER.subarray(0, length))
    return true
  }
  const socket = new Socket({ fd, writable: false, onread: { buffer: READ_BUFFER, callback } })
  return socket.pause()
}
