import type { Handlers } from '../../../src-preload/contract/call.ts'
import { providerId, type Settings, type settingsCalls } from '../../../src-preload/contract/settings.ts'
import type { Services } from '../services.ts'

export function settingsHandlers(services: Services): Handlers<typeof settingsCalls> {
  const { connections, providers, approvals, commands, keyring, window, masker, log, emit } = services
  let sandboxProblem: Settings['sandboxProblem'] = null

  const settings = (): Settings => ({
    providers: providerId.options.map((id) => connections.describe(id)),
    defaultModel: providers.defaultModel,
    keyring: keyring.lasting,
    approvals: approvals.mode,
    sandboxProblem,
    remembered: approvals.remembered,
    theme: window.theme,
  })
  const publish = (): void => emit('settings.changed', settings())
  const findDefault = (): Promise<void> =>
    providers.findDefault().then(publish, (error) => log.warn('No default model was found.', error))

  // The window opens without waiting for the login shell, which may hold keys, or for the check of the sandbox.
  approvals.onChange = publish
  void services.environmentRead.then(findDefault)
  void commands.ready().then((ready) => {
    sandboxProblem = ready.sandboxProblem === null ? null : masker.string(ready.sandboxProblem)
    publish()
  })

  return {
    'settings.get': settings,
    'settings.update': (changes) => {
      if (changes.defaultModel !== undefined) providers.defaultModel = changes.defaultModel
      if (changes.approvals) approvals.mode = changes.approvals
      if (changes.theme) window.theme = changes.theme
      publish()
    },
    'settings.setProvider': ({ id, key, baseUrl }) => {
      if (baseUrl !== undefined && id === 'compatible') connections.setCompatibleUrl(baseUrl)
      if (key !== undefined) connections.setKey(id, key)
      publish()
      void findDefault()
    },
    'settings.models': async ({ provider }) => (await providers.list(provider)).map(({ id }) => masker.string(id)),
    'settings.forget': ({ id }) => approvals.forget(id),
  }
}
