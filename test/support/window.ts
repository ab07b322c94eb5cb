// What tests of the window share: the native menu and dialogs, which Playwright can't reach.

export const menu = (sotto, id) =>
  sotto.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id)

export async function resize(sotto, width, height) {
  await sotto.electron.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
    [width, height],
  )
  await sotto.page.waitForFunction((width) => innerWidth === width, width)
}

/** Makes the system's open and save dialogs answer with `path`. */
export const pickInDialogs = (sotto, path) =>
  sotto.electron.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ filePaths: [path] })
    dialog.showSaveDialog = async () => ({ filePath: path })
  }, path)
