// Finds the processes that a scenario caused, without the product's own code for that.
import { readdirSync, readFileSync } from 'node:fs'

/** A process can end at any step of looking at it. */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1')
  } catch {
    return ''
  }
}

function living() {
  return readdirSync('/proc').flatMap((name) => {
    const stat = /^\d/.test(name) ? read(name, 'stat') : ''
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    if (!stat || fields[0] === 'Z') return []
    return { pid: Number(name), parent: Number(fields[1]), id: `${name} since ${fields[19]}` }
  })
}

export const residentMiB = (pid) => Number(/RssAnon:\s+(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0) / 1024
export const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length
export const commandOf = (pid) => read(pid, 'cmdline').replaceAll('\0', ' ').slice(0, 200)

/** The processes with `mark` in their environment, and all that were ever seen to descend from one. */
export class Family {
  #mark
  #seen = new Set()

  constructor(mark) {
    this.#mark = mark
  }

  /** For a process that overwrites its environment, as Chromium does. */
  adopt(root) {
    for (const { pid, id } of living()) if (pid === root) this.#seen.add(id)
  }

  pids() {
    const all = living()
    const isOurs = ({ pid, id }) => this.#seen.has(id) || read(pid, 'environ').includes(this.#mark)
    const found = new Set(all.filter(isOurs).map(({ pid }) => pid))
    for (const member of found) for (const { pid, parent } of all) if (parent === member) found.add(pid)
    for (const { pid, id } of all) if (found.has(pid)) this.#seen.add(id)
    return [...found]
  }
}
