import { readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'

const workers = readdirSync('src-main', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => [basename(path, '.ts'), resolve('src-main', path)])

/** Source starts a worker by its `.ts` name, which Node runs as it is. The build has it as `.js` beside every chunk. */
const builtWorkerNames: Plugin = {
  name: 'built-worker-names',
  transform: {
    filter: { id: /src-main/, code: ".worker.ts', import.meta.url" },
    handler: (code) => code.replaceAll(".worker.ts', import.meta.url", ".worker.js', import.meta.url"),
  },
}

/**
 * Importing one of Node's own modules runs all of its lazy getters: `node:util` loads worker threads, and `node:crypto`
 * WebCrypto. Taking only the names that are used spares each `sotto` command that time.
 */
const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  renderChunk: (code) =>
    code.replace(
      /^import (\{[\w$, ]+\}|[\w$]+) from ("node:[\w/]+");$/gm,
      (_, names: string, id: string) =>
        `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${id});`,
    ),
}

/** Bundled libraries ship with their licences. */
const license = { fileName: 'licenses.md' }

export default defineConfig({
  main: {
    plugins: [{ ...builtWorkerNames, enforce: 'pre' }, lazyBuiltins],
    build: {
      target: 'node24',
      license,
      rolldownOptions: {
        input: { index: 'src-main/index.ts', cli: 'src-main/cli/main.ts', ...Object.fromEntries(workers) },
        // A top-level `const` that stays one can be folded into the masker's hot loops.
        output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
      },
    },
  },
  preload: {
    // A sandboxed preload script can only be CommonJS.
    build: { rolldownOptions: { input: { index: 'src-preload/index.ts' }, output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    build: {
      license,
      minify: true,
      // Fonts stay files, since the content security policy allows no `data:` address.
      assetsInlineLimit: 0,
      rolldownOptions: { input: { index: resolve('src-renderer/index.html') } },
    },
  },
})
