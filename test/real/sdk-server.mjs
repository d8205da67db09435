// A server made with the official SDK of the older protocol generation. Run as a script, it speaks on stdio.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'

export function olderServer() {
  const server = new McpServer({ name: 'glossary', version: '1.0.0' })
  server.registerTool('terms.look-up', { inputSchema: { term: z.string() } }, ({ term }) => ({
    content: [{ type: 'text', text: `${term} means a lot` }],
  }))
  return server
}

if (process.argv[1] === import.meta.filename) await olderServer().connect(new StdioServerTransport())
