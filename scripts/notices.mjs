import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './processes.mjs'

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|(third_party_)?notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim())
  return [`## ${name} - ${version} (${license ?? 'see below'})`, ...texts].join('\n\n')
}

/**
 * Gathers the licences of the packages that ship with the app, and of those bundled into it.
 * Electron's and Chromium's stand beside the executable.
 * @returns {void}
 */
export function writeNotices() {
  /** @type {Record<string, { dev?: boolean, peer?: boolean }>} */
  const packages = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages
  const shipped = Object.entries(packages)
    .filter(([path, { dev }]) => path !== '' && !dev && existsSync(join(root, path)))
    .map(([path]) => noticeOf(join(root, path)))
  const bundled = ['main', 'renderer']
    .map((part) => readFileSync(join(root, 'out', part, 'licenses.md'), 'utf8'))
    .map((text) => text.slice(text.indexOf('## ')))
  // The bundler leaves out of its list what only a web worker imports.
  const inWorkers = noticeOf(join(root, 'node_modules/emf-converter'))
  const sections = ['# Third-party notices', ...shipped, ...bundled, inWorkers]
  writeFileSync(join(root, 'out/THIRD-PARTY-NOTICES.md'), sections.join('\n\n'))
}
