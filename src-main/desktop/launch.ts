import { resolve } from 'node:path'
import { app } from 'electron'

/** The FOLDER of `sotto FOLDER`. Where Electron is not packaged, the app's own path comes before it. */
export function requestedFolder(): string | undefined {
  const folder = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 1 : 0]
  return folder && resolve(folder)
}

/** Calls `listener` when Sotto is started again while it runs. */
export function onLaunch(listener: (folder: string | undefined) => void): void {
  app.on('second-instance', (_event, _argv, _cwd, data) => listener((data as { folder?: string }).folder))
}
