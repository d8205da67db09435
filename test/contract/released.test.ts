// Stet may add to what a release offered, and never take from it. The snapshots are never written again.
import { describe, expect, test } from 'vitest'
import first from './1.0.json' with { type: 'json' }
import second from './release-2.json' with { type: 'json' }
import { commandLine, mcpTools, migrationHashes, ruleIds } from './surface.ts'

/** Matches a value that has all of `then`: a list may have grown, except a list of what is required. */
function keeping(then: unknown, key = ''): unknown {
  if (Array.isArray(then)) return key === 'required' ? then : expect.arrayContaining(then.map((item) => keeping(item)))
  if (typeof then !== 'object' || then === null) return then
  return expect.objectContaining(Object.fromEntries(Object.entries(then).map(([k, value]) => [k, keeping(value, k)])))
}

describe.each([
  ['1.0', first],
  ['the second release', second],
])('%s', (_name, released) => {
  test.each(Object.entries(released.commands))('stet %s keeps its arguments and flags', async (command, then) => {
    const now = await commandLine(command)
    expect(now.arguments).toEqual(then.arguments)
    expect(now.flags).toEqual(keeping(then.flags))
  })

  test.each(Object.entries(released.mcpTools))('the MCP tool %s keeps its input', async (name, then) => {
    const now = (await mcpTools())[name]
    expect(now).toEqual(keeping(then))
    expect(now.required).toEqual((then as { required?: string[] }).required)
  })

  test('every rule id is still known', async () => {
    expect(await ruleIds()).toEqual(keeping(released.rules))
  })

  test('no released migration has changed', () => {
    expect(migrationHashes().slice(0, released.migrations.length)).toEqual(released.migrations)
  })
})
