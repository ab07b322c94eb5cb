import { Copy, Eye, LockKeyhole } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { OpenSecret } from '../../src-preload/contract/secrets.ts'
import { call } from '../api.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { confirm } from '../ui/confirm.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'
import { count } from '../ui/format.ts'
import { useCall } from '../ui/useCall.ts'
import { useAction } from './useAction.ts'
import './RevealDialog.css'

/** Always the same number, so that it tells nothing about the value. */
const DOTS = '•'.repeat(24)

/** Shows the main process's pending secrets, one at a time. */
export function RevealDialog(): ReactNode {
  const [secret, ...others] = useCall('secrets.open', undefined, ['secrets.changed']).data ?? []
  return secret && <OneSecret key={secret.id} secret={secret} waiting={others.length} />
}

function OneSecret({ secret, waiting }: { secret: OpenSecret; waiting: number }): ReactNode {
  const { id } = secret
  // The one place in the window that ever has a value. It goes when this component does.
  const [value, setValue] = useState<string>()
  const [name, setName] = useState(() => vaultName(secret.label))
  const [saved, setSaved] = useState(false)
  const [done, setDone] = useState<string>()
  const { run, error } = useAction()

  async function copy(): Promise<void> {
    const { clearsInSeconds } = await call('secrets.copy', { id })
    setDone(`Copied. The clipboard clears in ${clearsInSeconds} s.`)
  }

  async function reveal(): Promise<void> {
    setValue(await call('secrets.reveal', { id }))
  }

  async function save(): Promise<void> {
    await call('secrets.save', { id, name })
    setSaved(true)
    setDone(`Saved in the vault as ${name.trim()}.`)
  }

  async function close(): Promise<void> {
    // `secret.taken` follows an event, so it can be a moment behind this dialog's own actions.
    const taken = secret.taken || done !== undefined || value !== undefined
    if (taken || (await confirmDiscard(secret.label))) await call('secrets.close', { id })
  }

  return (
    <Dialog
      title="One-time secret"
      onClose={() => run(close)}
      actions={
        <>
          {waiting > 0 && <span className="reveal-waiting muted small">{count(waiting)} more after this one</span>}
          <Button onClick={() => run(close)}>Close</Button>
        </>
      }
    >
      <p className="muted">
        <strong className="reveal-label">{secret.label}</strong> can be taken only here, and only until you close this.
        The model never sees it.
      </p>
      {/* It takes the first focus, so that keys meant for the composer press no button. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long value scrolls */}
      <section className="reveal-value mono" data-hidden={value === undefined} aria-label="Value" tabIndex={0}>
        {value ?? DOTS}
      </section>
      <div className="cluster">
        <Button variant="primary" icon={Copy} onClick={() => run(copy)}>
          Copy
        </Button>
        <Button icon={Eye} disabled={secret.revealed || value !== undefined} onClick={() => run(reveal)}>
          Reveal
        </Button>
        <span className="reveal-done small" role="status">
          {done}
        </span>
      </div>
      <form
        className="reveal-save"
        onSubmit={(event) => {
          event.preventDefault()
          run(save)
        }}
      >
        {secret.savable ? (
          <Field label="Name in the vault">
            <input value={name} disabled={saved} spellCheck={false} onChange={(event) => setName(event.target.value)} />
          </Field>
        ) : (
          <p className="muted small">The system keyring is missing or locked, so the vault would not keep this.</p>
        )}
        <Button type="submit" icon={LockKeyhole} disabled={!secret.savable || saved}>
          Save to vault
        </Button>
      </form>
      {error && <Banner tone="error">{error}</Banner>}
    </Dialog>
  )
}

function confirmDiscard(label: string): Promise<boolean> {
  return confirm({
    title: 'Discard this secret?',
    message: `You have not copied, revealed or saved “${label}”, and it can't be shown again. A turn that is still running can use it until it ends.`,
    action: 'Discard',
  })
}

/** `database password` becomes `DATABASE_PASSWORD`. */
function vaultName(label: string): string {
  return (label.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_')
}
