import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { build, type Plugin } from 'vite'

const scripts = readdirSync('main', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.worker.ts'))
const workers = Object.fromEntries(scripts.map((file) => [basename(file, '.ts'), `main/${file}`]))

/** The exported exam page is one script and one style sheet, which the export sets into its HTML. */
const examPage: Plugin = {
  name: 'exam-page',
  apply: 'build',
  async closeBundle() {
    const name = 'exam-page'
    await build({
      configFile: false,
      logLevel: 'warn',
      plugins: [react()],
      define: { 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir: 'out/renderer',
        emptyOutDir: false,
        lib: {
          entry: 'renderer/features/exam/page/main.tsx',
          formats: ['iife'],
          name: 'stet',
          fileName: () => `${name}.js`,
          cssFileName: name,
        },
        rollupOptions: { output: { comments: { legal: true } } },
      },
    })
  },
}

export default defineConfig({
  main: {
    build: {
      license: { fileName: 'licenses.md' },
      // Only `dependencies` are left out by default.
      externalizeDeps: { include: ['onnxruntime-node'] },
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
    plugins: [react(), examPage],
    build: { minify: true, license: { fileName: 'licenses.md' }, rollupOptions: { input: 'renderer/index.html' } },
  },
})
