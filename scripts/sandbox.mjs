import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'

const RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'
const SETUID = 0o4000

/**
 * What to do where AppArmor keeps Chromium from making its sandbox, as on Ubuntu 24.04; null elsewhere.
 * @param {string} electron
 * @param {string} [restriction]
 * @returns {string | null}
 */
export function sandboxRemedy(electron, restriction = RESTRICTION) {
  if (!existsSync(restriction) || readFileSync(restriction, 'utf8').trim() !== '1') return null
  const helper = join(dirname(electron), 'chrome-sandbox')
  const found = statSync(helper, { throwIfNoEntry: false })
  if (!found || (found.uid === 0 && found.mode & SETUID)) return null
  const quoted = `'${helper.replaceAll("'", "'\\''")}'`
  return (
    'this system lets Electron make its sandbox only through a helper that root owns. Run this once, and start again:\n' +
    `  sudo chown root ${quoted} && sudo chmod 4755 ${quoted}`
  )
}
