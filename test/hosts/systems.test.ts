import { chmodSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { shellPath } from '../../main/platform/shell-path.ts'
import { sandboxRemedy } from '../../scripts/sandbox.mjs'
import { startService, tempFile } from '../support/service.ts'

const read = (path: string) => readFileSync(join(import.meta.dirname, '../..', path), 'utf8')
const packaging = parse(read('electron-builder.yml'))

test('Windows gets a launcher that runs the command line as Node, in UTF-8, and passes its status on', () => {
  const [{ from, to }] = packaging.win.extraFiles
  expect(to).toBe('bin/stet.cmd')
  const start = `"%~dp0..\\${packaging.productName}.exe"`
  const lines = read(from).split(/\r?\n/)
  const at = lines.findIndex((line) => line.startsWith(start))
  expect(lines[at]).toContain(JSON.parse(read('package.json')).main.replace('index', 'cli').replaceAll('/', '\\'))
  expect(lines.slice(0, at)).toEqual(
    expect.arrayContaining(['setlocal', 'chcp 65001 >nul', 'set ELECTRON_RUN_AS_NODE=1']),
  )
  expect([lines[at + 1], lines.at(-2)]).toEqual(['set STET_STATUS=%ERRORLEVEL%', 'exit /b %STET_STATUS%'])
})

test('macOS is signed ad hoc, and takes its PATH from the login shell', async () => {
  expect(packaging.mac).toMatchObject({ identity: '-', hardenedRuntime: false })
  const SHELL = tempFile('shell', '#!/bin/sh\necho Welcome\nPATH=/opt/homebrew/bin:$PATH exec "$2"\n')
  chmodSync(SHELL, 0o755)
  expect(await shellPath('darwin', { SHELL, PATH: '/usr/bin' })).toBe('/opt/homebrew/bin:/usr/bin')
  expect(await shellPath('darwin', { SHELL: `${SHELL}-missing` })).toBeUndefined()
})

test('where AppArmor stops the sandbox, the remedy names the helper', () => {
  const helper = tempFile('chrome-sandbox', '')
  const [electron, restriction] = [join(dirname(helper), 'electron'), tempFile('restriction', '1\n')]
  expect(sandboxRemedy(electron, restriction)).toContain(`sudo chmod 4755 '${helper}'`)
  writeFileSync(restriction, '0\n')
  expect(sandboxRemedy(electron, restriction)).toBeNull()
})

test('an imported MCP configuration keeps `cwd`, and starts no server that is `disabled`', async () => {
  const { service } = startService()
  const [cwd, env] = [join(import.meta.dirname, '../features/agent'), { ELECTRON_RUN_AS_NODE: '1' }]
  const on = { command: process.execPath, args: ['outside-server.mjs'], cwd, env }
  const mcpServers = { on, off: { ...on, disabled: true } }
  const saved = await service.call('outside.save', { json: JSON.stringify({ mcpServers }) })
  expect(saved).toEqual({ tools: [{ server: 'on', name: 'terms.look-up' }], problems: [] })
  expect((await service.call('outside.read', {})).servers).toEqual(mcpServers)
})
