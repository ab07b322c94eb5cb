import { TAG_VARIABLE } from './tags.ts'

export const MODEL_KEYS = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY']

/** Nobody is at a screen to page through text or close an editor. */
export const UNATTENDED = {
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  MANPAGER: 'cat',
  PSQL_PAGER: 'cat',
  BAT_PAGER: 'cat',
  AWS_PAGER: '',
  SYSTEMD_PAGER: '',
  GIT_EDITOR: 'true',
}

/** What every process that Sotto starts for someone gets. */
export function commandEnvironment(env: NodeJS.ProcessEnv, tag: string): NodeJS.ProcessEnv {
  return { ...without(env, ['ELECTRON_RUN_AS_NODE']), SOTTO_INSIDE: '1', [TAG_VARIABLE]: tag }
}

export function without(env: NodeJS.ProcessEnv, names: string[]): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value !== undefined && !names.includes(name)))
}
