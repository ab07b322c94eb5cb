import { existsSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import type { FilesystemConfig } from '@anthropic-ai/sandbox-runtime'
import { isWithin, RUN_BY_OTHERS } from '../../store/paths.ts'

/** Git must be able to write the rest of its folder. A worktree's `.git` is a file, which names another such folder. */
const GIT_SETTINGS = ['.git/config', '.git/hooks']

/** Tools that keep a cache in the home folder, and the variables that move it. */
const CACHES = {
  npm_config_cache: 'npm',
  npm_package_config_node_gyp_devdir: 'node-gyp',
  YARN_CACHE_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  GOCACHE: 'go',
  CCACHE_DIR: 'ccache',
}

const existing = (paths: string[]): string[] => paths.filter((path) => existsSync(path))

/** A folder's name may hold `*` or `[`, which the runtime would take for a pattern. */
const literal = (paths: string[]): FilesystemConfig['denyRead'] => paths.map((path) => ({ path, literal: true }))

interface Folders {
  workspace: string
  home: string
  /** The proxy's. A link put in the place of one would lead the proxy to any socket. */
  sockets: string
}

/** What a command may read and write. Rules are made afresh for each, from what exists at that moment. */
export function fileRules({ workspace, home, sockets }: Folders, env: NodeJS.ProcessEnv): FilesystemConfig {
  const userHome = env.HOME ?? homedir()
  const temp = existing([tmpdir(), '/tmp']).map((path) => realpathSync(path))
  const guarded = [...RUN_BY_OTHERS].filter((name) => name !== '.git' || !existsSync(join(workspace, '.git/HEAD')))
  // A home folder is no place for scratch files, even one that lies in the temp folder.
  const homeInTemp =
    temp.some((folder) => isWithin(folder, userHome) && folder !== userHome) && !isWithin(userHome, workspace)
  return {
    allowWrite: literal([workspace, ...temp]),
    denyRead: literal([home, join(userHome, '.ssh')]),
    // To protect a path that doesn't exist, the runtime would put an empty file there, which Git then trips over.
    denyWrite: literal(
      existing([
        sockets,
        ...[...guarded, ...GIT_SETTINGS].map((name) => join(workspace, name)),
        ...(homeInTemp ? [userHome] : []),
      ]),
    ),
  }
}

/** Variables that keep everyday tools working inside. `scratch` is a folder that they may write. */
export function sandboxVariables(scratch: string): Record<string, string> {
  const caches = Object.entries(CACHES).map(([name, folder]) => [name, join(scratch, folder)])
  // With a new cache these would look for a newer version of themselves, and the person be asked about a host for that.
  const noUpdates = { npm_config_update_notifier: 'false', PIP_DISABLE_PIP_VERSION_CHECK: '1' }
  return { ...Object.fromEntries(caches), ...noUpdates, TMPDIR: tmpdir(), NODE_USE_ENV_PROXY: '1' }
}
