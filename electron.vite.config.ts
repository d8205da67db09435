import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const scripts = readdirSync('main', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.worker.ts'))
const workers = Object.fromEntries(scripts.map((file) => [basename(file, '.ts'), `main/${file}`]))

export default defineConfig({
  main: {
    build: {
      license: { fileName: 'licenses.md' },
      rollupOptions: {
        input: {
          index: 'main/hosts/electron/index.ts',
          cli: 'main/hosts/cli/index.ts',
          ...workers,
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload can only be CommonJS, and cannot load packages.
      externalizeDeps: false,
      rollupOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: { minify: true, license: { fileName: 'licenses.md' }, rollupOptions: { input: 'renderer/index.html' } },
  },
})
