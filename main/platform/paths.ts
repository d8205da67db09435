import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

function findRoot(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || dirname(folder) === folder
  return found ? folder : findRoot(dirname(folder))
}

/** The folder with package.json, whether the code runs from source, from `out/` or from an archive. */
export const appRoot = findRoot(import.meta.dirname)

export function appVersion(): string {
  return (JSON.parse(readFileSync(join(appRoot, 'package.json'), 'utf8')) as { version: string }).version
}

export function resourcePath(...segments: string[]): string {
  return join(appRoot, 'resources', ...segments)
}

export function readResource(...segments: string[]): string {
  return readFileSync(resourcePath(...segments), 'utf8')
}

/** A file of `resources/` with one entry a line; `#` starts a comment line. */
export function readWordList(...segments: string[]): string[] {
  return readResource(...segments)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
}
