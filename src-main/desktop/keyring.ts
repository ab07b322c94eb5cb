import { safeStorage } from 'electron'
import type { Keyring } from '../secrets/keyring.ts'

/** On Linux and macOS the cipher is AES-CBC, which a wrong key decrypts to noise, with no error, one time in 256. */
const KNOWN_START = 'sotto secret v1:'

/**
 * The system's keyring. It is first touched when it is needed, since that may ask the person to unlock it.
 * Electron 46 has only the asynchronous forms of these calls, which read what these wrote.
 */
export function systemKeyring(): Keyring {
  return {
    get lasting(): boolean {
      // On Linux, `basic_text` encrypts with a password that is written in Chromium's source.
      if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false
      return safeStorage.isEncryptionAvailable()
    },
    encrypt: (text) => safeStorage.encryptString(KNOWN_START + text),
    decrypt(bytes): string {
      const text = safeStorage.decryptString(bytes)
      if (!text.startsWith(KNOWN_START)) throw new Error('This was encrypted with another keyring.')
      return text.slice(KNOWN_START.length)
    },
  }
}
