// Starts the app. The window comes first, so that its page loads while the services open.
import { fail, onQuit, prepareApp, whenReady } from './desktop/app.ts'
import { createMenu } from './desktop/menu.ts'
import { MainWindow } from './desktop/window.ts'
import { dataFolder } from './store/files.ts'

const home = dataFolder(process.env)

async function start(): Promise<void> {
  if (!prepareApp(home)) return
  const loading = import('./desktop/services.ts')
  await whenReady()
  const window = new MainWindow(home)
  createMenu(window)

  const { openServices } = await loading
  onQuit(await openServices(home, window))
}

// Not awaited, since Electron becomes ready only after this module has run.
start().catch(fail)
