import { safeStorage } from 'electron'
import type { Keyring } from '../secrets/keyring.ts'

/** The system's keyring. It is first touched when it is needed, since that may ask the person to unlock it. */
export function systemKeyring(): Keyring {
  return {
    get lasting(): boolean {
      // On Linux, `basic_text` encrypts with a password that is written in Chromium's source.
      if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false
      return safeStorage.isEncryptionAvailable()
    },
    encrypt: (text) => safeStorage.encryptString(text),
    decrypt: (bytes) => safeStorage.decryptString(bytes),
  }
}
