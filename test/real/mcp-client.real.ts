import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test } from 'vitest'
import { connectTo, type McpServerConfig } from '../../main/features/agent/mcp-client.ts'
import { proxiedFetch } from '../../main/platform/network.ts'
import { glossaryServer } from '../features/agent/outside-server.mjs'
import { olderServer } from './sdk-server.mjs'

const headers = { 'x-key': 'secret' }

async function served(listener: RequestListener, more = {}): Promise<McpServerConfig> {
  const http = createServer((request, response) =>
    request.headers['x-key'] === 'secret' ? listener(request, response) : response.writeHead(401).end(),
  )
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`, headers, ...more }
}

const script = (path: string) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, path)],
  env: { ELECTRON_RUN_AS_NODE: '1' },
})

function sse(): RequestListener {
  let transport: SSEServerTransport | undefined
  return (request, response) => {
    if (request.method === 'GET')
      void olderServer().connect((transport = new SSEServerTransport('/messages', response)))
    else if (request.url!.startsWith('/messages')) void transport!.handlePostMessage(request, response)
    else response.writeHead(404).end()
  }
}

const SERVERS: Record<string, () => McpServerConfig | Promise<McpServerConfig>> = {
  'stdio, SDK 2': () => script('../features/agent/outside-server.mjs'),
  'stdio, SDK 1': () => script('sdk-server.mjs'),
  'HTTP, SDK 2': () => served(toNodeHandler(createMcpHandler(() => glossaryServer()))),
  async 'HTTP with a session, SDK 1'() {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID })
    await olderServer().connect(transport)
    return served((request, response) => void transport.handleRequest(request, response))
  },
  'SSE, SDK 1': () => served(sse(), { type: 'sse' }),
  'SSE with no type given, SDK 1': () => served(sse()),
}

test.each(Object.keys(SERVERS))('the MCP client lists and calls tools over %s', { timeout: 90_000 }, async (name) => {
  const server = await connectTo('glossary', await SERVERS[name]!(), proxiedFetch())
  onTestFinished(() => server.close())
  const [tool] = await server.tools()
  const { signal } = new AbortController()
  expect(await tool!.call({ term: '定金' }, signal)).toEqual({ text: '定金 means a lot', isError: false })
  expect(await tool!.call({ term: 1 }, signal)).toMatchObject({ isError: true })
})
