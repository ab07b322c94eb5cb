import { zstdDecompressSync } from 'node:zlib'

/** The text of every copy of every output, whole, and the notes of each blob. A plain search of the file sees neither. */
export function decodeOutputs(db): Buffer[] {
  const blobs = db.prepare('SELECT copy, notes, data FROM output_blobs ORDER BY copy, start').all()
  const copies = Map.groupBy(blobs, ({ copy }) => copy).values()
  return [
    ...copies.map((ofCopy) => Buffer.concat(ofCopy.map(({ data }) => zstdDecompressSync(data)))),
    ...blobs.filter(({ notes }) => notes).map(({ notes }) => zstdDecompressSync(notes)),
  ]
}
