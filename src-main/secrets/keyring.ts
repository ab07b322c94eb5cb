/** Encrypts with a key that the system keeps for this user. */
export interface Keyring {
  /** False when there is no real keyring or it is locked. Nothing may then be stored through it. */
  readonly lasting: boolean
  encrypt(text: string): Buffer
  /** Throws if the keyring is locked, or is not the one that encrypted `bytes`. */
  decrypt(bytes: Buffer): string
}
