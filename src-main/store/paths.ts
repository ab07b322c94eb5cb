import { isAbsolute, relative, sep } from 'node:path'

/**
 * Files and folders whose contents other programs run or trust, outside any sandbox.
 * Writing one is as good as leaving the workspace.
 */
export const RUN_BY_OTHERS = new Set([
  ...['.git', '.gitconfig', '.gitmodules', '.husky'],
  ...['.bashrc', '.bash_profile', '.zshrc', '.zshenv', '.zprofile', '.profile', '.envrc', '.ssh'],
  ...['.vscode', '.idea', '.claude', '.mcp.json', '.ripgreprc'],
])

/** Whether `path` is `folder` or lies under it. Both must be real paths. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** Other programs can't see into the packaged app's archive, so the files that they need are shipped beside it. */
export function unpacked(path: string): string {
  return path.replace(`app.asar${sep}`, `app.asar.unpacked${sep}`)
}
