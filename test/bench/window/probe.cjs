// Starts the app that TIMED_APP names, and prints a line once it has painted a text box.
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

require(process.env.TIMED_APP)
