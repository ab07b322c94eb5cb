import { dialog } from 'electron'
import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { chatCalls } from '../../../src-preload/contract/chats.ts'
import { composerJob, resumeJob, toolJob } from '../../agent/jobs.ts'
import { toMarkdown } from '../../agent/markdown.ts'
import { tourJob } from '../../agent/tour.ts'
import { checkWorkspace } from '../../agent/workspace.ts'
import { replaceFile } from '../../store/files.ts'
import { checkSize } from '../../tools/limits.ts'
import type { Services } from '../services.ts'

export function chatHandlers({ chats, approvals, tools, masker, window }: Services): Handlers<typeof chatCalls> {
  return {
    'chats.list': () => chats.list(),
    'chats.create': async ({ workspace }) => {
      if (workspace !== undefined) await checkWorkspace(workspace)
      return chats.create(workspace)
    },
    'chats.pickWorkspace': async ({ chatId }) => {
      const { filePaths } = await dialog.showOpenDialog(window.native, {
        title: 'Choose a workspace',
        defaultPath: chats.workspaceOf(chatId),
        properties: ['openDirectory', 'createDirectory'],
      })
      if (filePaths[0]) chats.transcript(chatId).change({ workspace: filePaths[0] })
    },
    'chats.rename': ({ chatId, title }) => chats.transcript(chatId).change({ title: masker.string(title) }),
    'chats.setModel': ({ chatId, model }) => chats.transcript(chatId).change({ model }),
    'chats.delete': ({ chatId }) => chats.delete(chatId),
    'chats.export': async ({ chatId }) => {
      const transcript = chats.transcript(chatId)
      const { title } = transcript.record
      const { filePath } = await dialog.showSaveDialog(window.native, {
        defaultPath: `${title.replace(/[^\p{L}\p{N}]+/gu, ' ').trim() || 'Chat'}.md`,
        filters: [{ name: 'Markdown', extensions: ['md'] }],
      })
      // Masked again, for any value that has become known since it was stored.
      if (filePath) await replaceFile(filePath, masker.string(`# ${title}\n\n${toMarkdown(transcript.entries())}`))
    },
    'chats.search': ({ query }) => chats.search(query),
    'chats.entries': ({ chatId, ...range }) => chats.transcript(chatId).page(range),
    'chats.send': ({ chatId, text }) => {
      checkSize('The message', text)
      return chats.start(chatId, composerJob(text, tools))
    },
    'chats.runTool': ({ chatId, name, args }) => chats.start(chatId, toolJob(name, args)),
    'chats.tour': ({ chatId }) => chats.start(chatId, tourJob),
    'chats.resume': ({ chatId }) => chats.start(chatId, resumeJob),
    'chats.unqueue': ({ chatId, id }) => chats.turns(chatId).remove(id),
    'chats.stop': ({ chatId }) => chats.turns(chatId).stop(),
    'chats.decide': ({ approvalId, ...decision }) => approvals.decide(approvalId, decision),
    'chats.answer': ({ questionId, answer }) => {
      checkSize('The answer', answer)
      chats.questions.answer(questionId, answer)
    },
    'tools.list': () => tools.summaries(),
  }
}
