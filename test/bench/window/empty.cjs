// The least that Electron can be: one window with a text box.
const { app, BrowserWindow } = require('electron')

app.setPath('userData', process.env.SOTTO_HOME)
app.whenReady().then(() => {
  new BrowserWindow({ width: 1200, height: 800 }).loadURL('data:text/html,<textarea></textarea>')
})
