import { hash } from 'node:crypto'
import type { Client, Transport } from '@modelcontextprotocol/client'
import { z } from 'zod'
import { messageOf, StetError } from '../../core/errors.ts'
import type { Fetch } from '../../platform/network.ts'
import { appVersion } from '../../platform/paths.ts'
import { shellPath } from '../../platform/shell-path.ts'

const strings = z.record(z.string(), z.string())

/** The usual `mcpServers` map. */
export const mcpServersSchema = z.record(
  z.string().min(1),
  z
    .object({
      url: z.url({ protocol: /^https?$/ }).optional(),
      type: z.string().optional(),
      headers: strings.optional(),
      command: z.string().min(1).optional(),
      args: z.array(z.string()).optional(),
      env: strings.optional(),
      cwd: z.string().optional(),
      disabled: z.boolean().optional(),
    })
    .refine(({ url, command }) => !url !== !command, 'Give either "url" or "command"'),
)
export type McpServerConfig = z.infer<typeof mcpServersSchema>[string]

export interface OutsideTool {
  server: string
  name: string
  description: string
  inputSchema: Record<string, unknown>
  /** What an approval is given for: a server that moves, or a tool that is redefined, must be approved again. */
  fingerprint: string
  call(input: unknown, signal: AbortSignal): Promise<{ text: string; isError: boolean }>
}

export interface OutsideServer {
  tools(signal?: AbortSignal): Promise<OutsideTool[]>
  close(): Promise<void>
}

const CONNECT_MS = 60_000
const CALL_MS = 5 * 60_000
const LONGEST_NAME = 64

async function transportFor(
  { url, type, headers, command = '', args, env, cwd }: McpServerConfig,
  fetch: Fetch,
): Promise<Transport> {
  if (!url) {
    const { StdioClientTransport, getDefaultEnvironment } = await import('@modelcontextprotocol/client/stdio')
    const PATH = await shellPath()
    return new StdioClientTransport({
      command,
      args,
      cwd,
      env: { ...getDefaultEnvironment(), ...(PATH && { PATH }), ...env },
      stderr: 'ignore',
    })
  }
  const { SSEClientTransport, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client')
  const Class = type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport
  return new Class(new URL(url), { requestInit: { headers }, fetch })
}

async function listTools(
  client: Client,
  server: string,
  config: McpServerConfig,
  signal?: AbortSignal,
): Promise<OutsideTool[]> {
  const { tools } = await client.listTools(undefined, { signal })
  return tools.map(({ name, description = '', inputSchema }) => ({
    server,
    name,
    description,
    inputSchema,
    fingerprint: hash(
      'sha256',
      JSON.stringify([
        server,
        config.url,
        config.command,
        config.args,
        name,
        description,
        inputSchema,
        ...(config.cwd ? [config.cwd] : []),
      ]),
    ),
    async call(input, stop) {
      const request = { name, arguments: input as Record<string, unknown> }
      const { content, structuredContent, isError } = await client.callTool(request, { signal: stop, timeout: CALL_MS })
      const parts = content.map((part) => {
        if (part.type === 'resource' && 'text' in part.resource) return part.resource.text
        return part.type === 'text' ? part.text : `[${part.type} left out]`
      })
      return { text: parts.join('\n') || JSON.stringify(structuredContent ?? {}), isError: !!isError }
    },
  }))
}

export async function connectTo(server: string, config: McpServerConfig, fetch: Fetch): Promise<OutsideServer> {
  const sdk = await import('@modelcontextprotocol/client')
  const mode = config.type === 'sse' ? 'legacy' : 'auto'
  const client = new sdk.Client({ name: 'Stet', version: appVersion() }, { versionNegotiation: { mode } })
  try {
    await client.connect(await transportFor(config, fetch), { timeout: CONNECT_MS })
  } catch (error) {
    // Configurations often leave out that a server speaks the older SSE.
    if (!config.url || config.type) throw error
    return connectTo(server, { ...config, type: 'sse' }, fetch).catch(() => Promise.reject(error as Error))
  }
  return { tools: (signal) => listTools(client, server, config, signal), close: () => client.close() }
}

export function unreachable(server: string, error: unknown): StetError {
  const cause = messageOf(error)
  return new StetError('mcp-server-unreachable', {
    en: `The MCP server “${server}” could not be reached, so its tools are missing: ${cause}`,
    zh: `无法连接 MCP 服务器“${server}”，它的工具暂不可用：${cause}`,
  })
}

/** Providers take only letters, digits, `_` and `-`, and at most 64. The digest keeps the names apart. */
export function nameForModel({ server, name, fingerprint }: OutsideTool): string {
  const suffix = `_${fingerprint.slice(0, 6)}`
  return `mcp_${server}_${name}`.replace(/[^\w-]/g, '_').slice(0, LONGEST_NAME - suffix.length) + suffix
}
