/** Like `JSON.parse`, but an integer that a double can't hold, such as a 64-bit id, becomes a string of its digits. */
export function parseExactly(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes), (_key, value, { source = '' }: { source?: string } = {}) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value,
  )
}
