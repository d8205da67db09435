#!/usr/bin/env node
import { join } from 'node:path'
import { isCommand } from './arguments.mjs'
import { findElectron } from './electron.mjs'
import { exitWith, handOver, note, root } from './processes.mjs'
import { sandboxRemedy } from './sandbox.mjs'
import { setUp } from './setup.mjs'

/** SIGTRAP and SIGABRT, by which Chromium gives up. */
const ABORTED = [133, 134]

await exitWith(async () => {
  await setUp()
  const electron = await findElectron()
  const args = process.argv.slice(2)
  const { ELECTRON_RUN_AS_NODE: _inherited, ...env } = process.env
  // `npm start` runs in the project's folder, wherever it was typed.
  const folder = env.npm_lifecycle_event === 'start' ? (env.INIT_CWD ?? '.') : '.'

  if (isCommand(args, folder)) {
    const cli = join(root, 'out/main/cli.js')
    return handOver(electron, [cli, ...args], { cwd: folder, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } })
  }
  const isHeadless = args.some((argument) => argument.startsWith('--ozone-platform'))
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY && !isHeadless) {
    throw new Error('the window needs a display, and there is none. `stet --help` lists the commands that need none.')
  }
  // Chromium refuses to start its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const status = await handOver(electron, [...sandbox, root, ...args], { cwd: folder, env })
  const remedy = ABORTED.includes(status) && sandbox.length === 0 && sandboxRemedy(electron)
  if (remedy) note(remedy)
  return status
})
