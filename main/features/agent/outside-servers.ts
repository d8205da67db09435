import { z } from 'zod'
import { toProblem, type Problem } from '../../core/errors.ts'
import type { Workspace } from '../../service/workspace.ts'
import { connectTo, mcpServersSchema, unreachable, type OutsideServer, type OutsideTool } from './mcp-client.ts'

export const outsideSettings = {
  name: 'mcp-servers',
  schema: z.object({
    servers: mcpServersSchema.default({}),
    approved: z.array(z.object({ fingerprint: z.string(), server: z.string(), name: z.string() })).default([]),
  }),
}

/** The MCP servers that the user set up. Each is started or reached at first need, and then kept. */
export class OutsideServers {
  private readonly workspace: Workspace
  private readonly connections = new Map<string, Promise<OutsideServer>>()

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  /** A server that fails is reported, and tried afresh the next time. */
  async tools(signal?: AbortSignal): Promise<{ tools: OutsideTool[]; problems: Problem[] }> {
    const problems: Problem[] = []
    const { servers } = this.workspace.settings.read(outsideSettings)
    const lists = Object.entries(servers)
      .filter(([, { disabled }]) => !disabled)
      .map(async ([name, config]) => {
        const connection = this.connections.get(name) ?? connectTo(name, config, this.workspace.fetch)
        this.connections.set(name, connection)
        try {
          return await (await connection).tools(signal)
        } catch (error) {
          problems.push(toProblem(unreachable(name, error)))
          await this.disconnect(name)
          return []
        }
      })
    return { tools: (await Promise.all(lists)).flat(), problems }
  }

  isApproved({ fingerprint }: OutsideTool): boolean {
    return this.workspace.settings.read(outsideSettings).approved.some((tool) => tool.fingerprint === fingerprint)
  }

  approve({ fingerprint, server, name }: OutsideTool): void {
    const { settings } = this.workspace
    settings.write(outsideSettings, {
      approved: [...settings.read(outsideSettings).approved, { fingerprint, server, name }],
    })
  }

  private async disconnect(name: string): Promise<void> {
    const connection = this.connections.get(name)
    this.connections.delete(name)
    await connection?.then((server) => server.close()).catch(() => undefined)
  }

  async close(): Promise<void> {
    await Promise.all([...this.connections.keys()].map((name) => this.disconnect(name)))
  }
}
