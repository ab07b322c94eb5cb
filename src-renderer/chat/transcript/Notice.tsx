import { Play, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Entry, NoticeBody } from '../../../src-preload/contract/entries.ts'
import { call } from '../../api.ts'
import { attempt } from '../../ui/attempt.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { focusComposer } from '../composer/drafts.ts'
import { Markdown } from '../markdown/Markdown.tsx'
import { Fold } from './Fold.tsx'

export function Notice({ entry, resumable }: { entry: Entry<NoticeBody>; resumable: boolean }): ReactNode {
  const { notice, text, chatId } = entry
  if (notice === 'guide') return <p className="entry-guide">{text}</p>
  if (notice === 'summary') {
    return (
      <Fold summary="The model now has a summary in place of the earlier chat">
        <Markdown text={text} marks={[]} />
      </Fold>
    )
  }

  function resume(): void {
    focusComposer()
    void attempt(call('chats.resume', { chatId }))
  }
  const failed = notice === 'error'
  const action = resumable && (
    <Button variant={notice === 'stopped' ? 'quiet' : undefined} icon={failed ? RotateCw : Play} onClick={resume}>
      {failed ? 'Retry' : 'Continue'}
    </Button>
  )
  if (notice === 'stopped') {
    return (
      <p className="entry-note">
        {text} {action}
      </p>
    )
  }
  return (
    <Banner tone={failed ? 'error' : 'warning'} actions={action}>
      {text}
    </Banner>
  )
}
