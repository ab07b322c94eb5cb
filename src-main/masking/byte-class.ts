/** A set of bytes, as a table that holds 1 for each member. */
export type ByteClass = Uint8Array

/** The bytes that `pattern` matches, each read as one Latin-1 character. */
export function byteClass(pattern: RegExp): ByteClass {
  return new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte))))
}

export const ALPHANUMERIC = byteClass(/[A-Za-z0-9]/)

/** The UTF-8 bytes of `text`, one character each. Patterns are kept this way, so string methods work on bytes. */
export function toBytes(text: string): string {
  return Buffer.from(text).toString('latin1')
}

export function fromBytes(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString()
}
