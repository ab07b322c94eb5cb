import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import type { Keyring } from './keyring.ts'

const CIPHER = 'aes-256-gcm'
const KEY_BYTES = 32
const NONCE_BYTES = 12
const TAG_BYTES = 16

/**
 * Encrypts with a random key in a file, for a scrub on a system with no keyring. That is no defence against someone who
 * can read the data folder, but until the scrub ends and the file goes, they could read the value in the old records.
 */
export class FileKey implements Omit<Keyring, 'lasting'> {
  readonly #path: string

  constructor(path: string) {
    this.#path = path
  }

  encrypt(text: string): Buffer {
    if (!existsSync(this.#path)) writeFileSync(this.#path, randomBytes(KEY_BYTES), { mode: 0o600, flush: true })
    const nonce = randomBytes(NONCE_BYTES)
    const cipher = createCipheriv(CIPHER, readFileSync(this.#path), nonce)
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()])
  }

  decrypt(bytes: Buffer): string {
    const decipher = createDecipheriv(CIPHER, readFileSync(this.#path), bytes.subarray(0, NONCE_BYTES))
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES))
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString()
  }

  destroy(): void {
    rmSync(this.#path, { force: true })
  }
}
