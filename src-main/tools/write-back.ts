import { MARKER, PLACEHOLDER } from '../../src-preload/contract/text.ts'
import type { Caller } from './tool.ts'

/**
 * A model that has seen a placeholder tends to save it over the real key, so its commands and file text may not hold one,
 * nor a handle. `what` names the text in the error: "The command", "The new text".
 */
export function refuseWriteBack(what: string, text: string, caller: Caller): void {
  const handle = caller.secrets.handleIn(text)
  if (handle) {
    throw new Error(
      `${what} was refused because it contains ${handle}, which in text is only a name and not the value. Give it to ` +
        'run_command in `secrets` and use that variable, or pass {"$secret": HANDLE} in place of a whole argument.',
    )
  }
  const placeholder = caller.sawPlaceholder && [MARKER, PLACEHOLDER].find((each) => text.includes(each))
  if (!placeholder) return
  throw new Error(
    `${what} was refused because it contains the placeholder ${placeholder}, which is not the real value. ` +
      'To change a file that holds a secret, use edit_file on the text around it. To use a secret, refer to its ' +
      'environment variable, pass its handle or vault name in `secrets`, or save it with store_secret.',
  )
}
