import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

/**
 * Whether arguments are for the command line, which runs in Electron's Node, or for the window.
 * A bare word is a command, even a mistyped one, unless it stands alone and names a file.
 * @param {string[]} args
 * @param {string} folder
 * @returns {boolean}
 */
export function isCommand([first = '', ...rest], folder = '.') {
  if (['-h', '--help', '-V', '--version'].includes(first)) return true
  return /^[a-z][a-z-]*$/.test(first) && (rest.length > 0 || !existsSync(resolve(folder, first)))
}
