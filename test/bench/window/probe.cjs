// Loaded before an app with `electron -r`. It prints a line once a text box has been painted.
const { app } = require('electron')

const PAINTED = `new Promise((resolve) => {
  const look = () => requestAnimationFrame(() => (document.querySelector('textarea') ? setTimeout(resolve) : look()))
  look()
})`

app.on('web-contents-created', (_event, contents) => {
  contents.once('dom-ready', async () => {
    await contents.mainFrame.executeJavaScript(PAINTED)
    console.log('usable')
  })
})
