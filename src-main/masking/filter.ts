// A Bloom filter that takes one read and one test, which is all the time that the hot loops have.
// A member has a place, which is a byte offset, and clears its bits among the 32 that start there.

/** Places may be anything below `size`, which is a power of two. */
export function newFilter(size: number): DataView {
  return new DataView(new Int8Array(size + 3).fill(-1).buffer)
}

/** Returns whether this changed the filter. */
export function insert(filter: DataView, place: number, bits: number): boolean {
  const before = filter.getInt32(place, true)
  filter.setInt32(place, before & ~bits, true)
  return (before & bits) !== 0
}

/** Bits that are all zero always pass. A hot loop keeps this in a constant of its own: V8 checks an import in every turn. */
export function mayHold(filter: DataView, place: number, bits: number): boolean {
  return (filter.getInt32(place, true) & bits) === 0
}
