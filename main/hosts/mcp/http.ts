import { createHash, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { localhostHostValidation, toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler } from '@modelcontextprotocol/server'
import type { Service } from '../../app.ts'
import { StetError } from '../../core/errors.ts'
import { createMcpServer, type McpOptions } from './server.ts'

export interface HttpOptions {
  /** 0 takes any free port. */
  port: number
  token: string
  options: McpOptions
  /** Called for each request that got past the guards, with the client's name if the request holds it. */
  onRequest?(client: string | undefined): void
}

export interface Listening {
  url: string
  close(): Promise<void>
}

const LOOPBACK = '127.0.0.1'
/** Room for a few pictures as data: URLs. */
const MAX_BODY_BYTES = 64 * 2 ** 20

function refuse(response: ServerResponse, status: number, message: string): false {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  })
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }))
  return false
}

function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1]
  return given !== undefined && timingSafeEqual(digest(given), digest(token))
}

/** The SDK's own check would let in a page served from any other port of this computer. */
function hasForeignOrigin({ headers: { origin }, socket }: IncomingMessage): boolean {
  return (
    origin !== undefined && ![LOOPBACK, 'localhost'].some((host) => origin === `http://${host}:${socket.localPort}`)
  )
}

function passesGuards(request: IncomingMessage, response: ServerResponse, token: string): boolean {
  if (!localhostHostValidation()(request, response)) return false
  if (hasForeignOrigin(request)) return refuse(response, 403, 'Requests from web pages are not allowed.')
  if (!hasToken(request, token)) return refuse(response, 401, 'Send the token as "Authorization: Bearer TOKEN".')
  return /^\/mcp\/?(\?|$)/.test(request.url ?? '') || refuse(response, 404, 'The MCP endpoint is /mcp/.')
}

/** The older generation names the client in its handshake, the newer in each request. */
async function clientName(request: Request): Promise<string | undefined> {
  type Named = { name?: unknown } | undefined
  const body = (await request.json().catch(() => null)) as {
    params?: { clientInfo?: Named; _meta?: Record<string, Named> }
  } | null
  const name = (body?.params?.clientInfo ?? body?.params?._meta?.['io.modelcontextprotocol/clientInfo'])?.name
  return typeof name === 'string' ? name.slice(0, 60) : undefined
}

function cannotListen(port: number, { code, message }: NodeJS.ErrnoException): StetError {
  if (code === 'EADDRINUSE') {
    return new StetError('port-in-use', {
      en: `Port ${port} is already in use. Close the program that has it (perhaps another Stet), or choose another port.`,
      zh: `端口 ${port} 已被占用。请关闭占用它的程序（可能是另一个 Stet），或换一个端口。`,
    })
  }
  return new StetError('cannot-listen', {
    en: `Cannot listen on port ${port} (${message}). Choose another port.`,
    zh: `无法监听端口 ${port}（${message}）。请换一个端口。`,
  })
}

export async function serveHttp(
  service: Service,
  { port, token, options, onRequest }: HttpOptions,
): Promise<Listening> {
  const handler = createMcpHandler(() => createMcpServer(service, options), { maxRequestBodySize: MAX_BODY_BYTES })
  const handle = toNodeHandler(
    {
      async fetch(request, extra) {
        if (onRequest) onRequest(await clientName(request.clone()))
        return handler.fetch(request, extra)
      },
    },
    { maxRequestBodySize: MAX_BODY_BYTES },
  )
  const server = createServer((request, response) => {
    if (passesGuards(request, response, token)) void handle(request, response)
  })
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => Promise.reject(cannotListen(port, error)))
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/mcp/`,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await Promise.all([closed, handler.close()])
    },
  }
}
