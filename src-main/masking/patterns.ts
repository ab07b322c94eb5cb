import { Anchors } from './anchors.ts'
import { Heads } from './heads.ts'
import { KnownSet, type KnownValue } from './known/known-set.ts'
import type { Scan } from './scan.ts'
import { assignmentAnchors, type IsSettled } from './shapes/assignments.ts'
import { privateKeyAnchor } from './shapes/private-keys.ts'
import { tokenAnchors } from './shapes/tokens.ts'
import { urlAnchor } from './shapes/urls.ts'

/** Everything that is looked for: the shapes, and the known values that were added. */
export class Patterns {
  readonly #heads = new Heads()
  readonly #anchors = new Anchors(this.#heads)
  readonly #known = new KnownSet(this.#anchors, this.#heads)

  /** `shapes` is left out to look for known values alone. */
  constructor(shapes?: { isSettled: IsSettled }) {
    if (!shapes) return
    for (const anchor of [...tokenAnchors, privateKeyAnchor, urlAnchor, ...assignmentAnchors(shapes.isSettled)]) {
      this.#anchors.add(anchor)
    }
  }

  add(known: KnownValue): void {
    this.#known.add(known)
  }

  /** Makes one pass. */
  search(scan: Scan): void {
    this.#known.search(scan)
    this.#anchors.search(scan)
    if (scan.ending === 'open') this.#heads.holdTail(scan)
  }
}
