import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openDocument } from '../../../main/docx/document.ts'
import { serveHttp } from '../../../main/hosts/mcp/http.ts'
import { CLI } from '../../support/cli.ts'
import { docx } from '../../support/docx.ts'
import { callerOf, connectOverHttp } from '../../support/mcp.ts'
import { tempFile, tempFolder } from '../../support/service.ts'
import { toolsOn } from './setup.ts'

const TOKEN = 'test-token'

async function serve() {
  const { service } = await toolsOn('One')
  const clients: (string | undefined)[] = []
  const server = await serveHttp(service, {
    port: 0,
    token: TOKEN,
    options: {},
    onRequest: (name) => void clients.push(name),
  })
  onTestFinished(() => server.close())
  return { url: server.url, clients }
}

function statusOf(url: string, headers: Record<string, string>) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  const sent = request(url, { method: 'POST', headers: { ...usual, ...headers } })
  sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }))
  return once(sent, 'response').then(([response]) => response.resume().statusCode)
}

test.each([
  ['legacy', '2025-11-25', '/mcp/'],
  ['auto', '2026-07-28', '/mcp'],
] as const)('a client in %s mode speaks %s at %s, and is known by name', async (mode, version, path) => {
  const { url, clients } = await serve()
  const { client, call } = await connectOverHttp(new URL(path, url).href, TOKEN, mode)
  expect(client.getNegotiatedProtocolVersion()).toBe(version)
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'read_document',
    'read_outline',
    'search_document',
    'edit_document',
    'generate_document',
    'delete_document',
    'insert_break',
    'adjust_document',
    'insert_table_rows',
    'delete_table_rows',
    'create_document',
    'list_suggestions',
    'run_review',
    'save_copy',
    'format_paragraph',
    'check_house_style',
    'apply_house_style',
    'list_revisions',
    'list_comments',
    'add_comment',
    'list_differences',
  ])
  expect((await call('read_document')).documentJson.paragraphs).toMatchObject([{ runs: [{ text: 'One' }] }])
  expect(await client.callTool({ name: 'edit_document', arguments: {} })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^{"success":false/) }],
  })
  expect(JSON.stringify(await client.listTools())).not.toMatch(/"null"|"type":\[/)
  expect(clients).toContain('Test client')
  await client.close()
})

test('a request with no token, or with a foreign Origin or Host, is refused', async () => {
  const { url, clients } = await serve()
  const authorization = `Bearer ${TOKEN}`
  expect(await statusOf(url, {})).toBe(401)
  expect(await statusOf(url, { authorization: 'Bearer wrong' })).toBe(401)
  for (const origin of ['https://example.com', 'http://localhost:1', 'null'])
    expect(await statusOf(url, { authorization, origin })).toBe(403)
  expect(await statusOf(url, { authorization, host: 'example.com' })).toBe(403)
  expect(await statusOf(`${url}other`, { authorization })).toBe(404)
  expect(clients).toEqual([])
  expect(await statusOf(url, { authorization, origin: new URL(url).origin })).toBe(200)
})

describe('stet mcp', () => {
  function setUp() {
    const file = tempFile('in.docx', docx('Pay in 45 days.'))
    const env = { ELECTRON_RUN_AS_NODE: '1', STET_HOME: tempFolder(), STET_MCP_TOKEN: TOKEN, LC_ALL: 'C' }
    const args = [CLI, 'mcp', file]
    const run = (...more: string[]) => {
      const child = spawn(process.execPath, [...args, ...more], { env })
      onTestFinished(() => void child.kill())
      const running = { child, stderr: '', status: once(child, 'close').then(([status]) => status) }
      child.stderr.on('data', (data) => (running.stderr += data))
      return running
    }
    return { file, env, args, run, out: join(tempFolder(), 'out.docx') }
  }

  test('over stdio, edits and saves to --out under --author', async () => {
    const { env, args, out } = setUp()
    const client = new Client({ name: 'Test client', version: '1' })
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [...args, '--stdio', '--out', out, '--author', 'Codex'],
        env,
      }),
    )
    onTestFinished(() => client.close())
    const call = callerOf(client)
    const { matches } = await call('search_document', { query: { filters: { regex: '45' } } })
    await call('edit_document', { paraID: matches[0].paragraphId, runs: [{ text: 'Pay in 30 days.' }] })
    expect(await call('save_copy')).toMatchObject({ success: true, path: out })
    const marks = (await openDocument(readFileSync(out), 'out.docx')).existingMarks()
    expect(marks.filter(({ kind }) => kind !== 'comment')).toMatchObject([
      { author: 'Codex', text: '45' },
      { author: 'Codex', text: '30' },
    ])
  })

  test('over HTTP, serves until interrupted, and a port in use gets a clear message', async () => {
    const { run } = setUp()
    const first = run('--port', '0')
    const [url, port] = await vi.waitUntil(() => /http:\S+:(\d+)\S+/.exec(first.stderr), { timeout: 50_000 })
    expect(await statusOf(url, { authorization: `Bearer ${TOKEN}` })).toBe(200)
    const second = run('--port', port!)
    expect([await second.status, second.stderr]).toEqual([
      2,
      expect.stringMatching(`^stet: Port ${port} is already in use`),
    ])
    first.child.kill('SIGINT')
    expect(await first.status).toBe(0)
  })

  test('--out may not be the original', async () => {
    const { run, file } = setUp()
    const refused = run('--stdio', '--out', file)
    expect([await refused.status, refused.stderr]).toEqual([2, expect.stringContaining('is the original')])
  })
})
