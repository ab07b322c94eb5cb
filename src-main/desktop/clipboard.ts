import electron, { clipboard } from 'electron'
import type { SecretValue } from '../secrets/envelope.ts'

/** Long enough to find the field to paste into. */
export const CLIPBOARD_SECONDS = 45

/** The format by which each system's clipboard managers know to keep no copy. */
const CONCEALED_FORMATS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'org.nspasteboard.ConcealedType',
  win32: 'ExcludeClipboardContentFromMonitorProcessing',
  linux: 'x-kde-passwordManagerHint',
}

let copied: { secret: SecretValue; timer: NodeJS.Timeout } | undefined

/** Puts a secret on the clipboard for a short while. */
export async function copySecret(secret: SecretValue): Promise<void> {
  await writeConcealed(secret.reveal())
  if (process.platform === 'linux') clearSelection()
  clearTimeout(copied?.timer)
  copied = { secret, timer: setTimeout(clearCopiedSecret, CLIPBOARD_SECONDS * 1000) }
}

/** Clears the clipboard, unless the person has copied something else since. */
export async function clearCopiedSecret(): Promise<void> {
  if (!copied) return
  const { secret, timer } = copied
  copied = undefined
  clearTimeout(timer)
  if ((await clipboard.readText()) === secret.reveal()) clipboard.clear()
}

/** Chromium also puts copied text where the middle button pastes from, and nothing would take it out of there. */
function clearSelection(): void {
  // Before Electron 44 the selection was named by an argument.
  if (clipboard.selection) clipboard.selection.clear()
  else Reflect.apply(clipboard.clear, clipboard, ['selection'])
}

async function writeConcealed(text: string): Promise<void> {
  // Before Electron 44 there is no ClipboardItem, and a second format would replace the text.
  const { ClipboardItem } = electron
  const format = CONCEALED_FORMATS[process.platform]
  if (!ClipboardItem || !format) return clipboard.writeText(text)
  const hint = `electron application/osclipboard;format="${format}"`
  await clipboard.write([new ClipboardItem({ 'text/plain': text, [hint]: new Blob(['secret']) })])
}
