import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const SHELL_MILLISECONDS = 5000

/** An app started from Finder lacks the PATH of the user's shell, and with it `npx` and `uvx`. */
export async function shellPath(platform = process.platform, env = process.env): Promise<string | undefined> {
  if (platform !== 'darwin') return undefined
  const asking = promisify(execFile)(env.SHELL ?? '/bin/zsh', ['-ilc', '/usr/bin/env'], {
    env,
    timeout: SHELL_MILLISECONDS,
  })
  asking.child.stdin?.end()
  const { stdout } = await asking.catch(() => ({ stdout: '' }))
  return /^PATH=(.+)$/m.exec(stdout)?.[1]
}
