import { readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { DOTENV, type Format, GIT_CREDENTIALS, INI, JSON_FILE, NETRC, YAML } from './formats.ts'

export interface SourceFile {
  path: string
  /** What people call it: `.env.local`, `~/.aws/credentials`. */
  source: string
  format: Format
}

const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|schema)(?:$|[._-])/i
const EDITOR_FILE = /\.sw[a-p]$/

/** The `.env*` files of a folder, and its own `.npmrc`. */
export function workspaceFiles(workspace: string): SourceFile[] {
  return readdirSync(workspace)
    .filter((name) => name === '.npmrc' || (/^\.env/i.test(name) && !TEMPLATE.test(name) && !EDITOR_FILE.test(name)))
    .map((name) => ({ path: join(workspace, name), source: name, format: name === '.npmrc' ? INI : DOTENV }))
}

/** The usual credential files, and the other places that the environment names for them. */
export function homeFiles(env: NodeJS.ProcessEnv): SourceFile[] {
  const home = env.HOME ?? env.USERPROFILE
  const under = (folder: string | undefined, name: string): string | undefined => folder && join(folder, name)
  const config = env.XDG_CONFIG_HOME || under(home, '.config')
  const places: [Format, ...(string | undefined)[]][] = [
    [INI, under(home, '.aws/credentials'), under(home, '.aws/config'), env.AWS_SHARED_CREDENTIALS_FILE],
    [INI, under(home, '.npmrc'), env.NPM_CONFIG_USERCONFIG, under(home, '.pypirc')],
    [NETRC, under(home, '.netrc'), under(home, '_netrc'), env.NETRC],
    [GIT_CREDENTIALS, under(home, '.git-credentials'), under(config, 'git/credentials')],
    [YAML, under(config, 'gh/hosts.yml'), under(env.GH_CONFIG_DIR, 'hosts.yml')],
    [YAML, under(env.APPDATA, 'GitHub CLI/hosts.yml')],
    [JSON_FILE, under(home, '.docker/config.json'), under(env.DOCKER_CONFIG, 'config.json')],
    [YAML, under(home, '.kube/config'), ...(env.KUBECONFIG?.split(delimiter) ?? [])],
  ]
  const shortened = (path: string): string =>
    home && path.startsWith(join(home, '/')) ? `~${path.slice(home.length)}` : path
  return places.flatMap(([format, ...paths]) =>
    paths.flatMap((path) => (path ? [{ path, source: shortened(path), format }] : [])),
  )
}
