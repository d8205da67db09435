import { randomBytes, randomUUID } from 'node:crypto'
import { z } from 'zod'
import type { Problem } from '../../core/errors.ts'
import { modelChoiceSchema } from '../../llm/choice.ts'
import { traced } from '../../llm/trace.ts'
import { command, noInput } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import type { ToolAnswer, Toolbox, ToolListing } from './toolbox.ts'

export type McpServerState = { state: 'off' } | { state: 'on'; url: string } | { state: 'failed'; problem: Problem }

export interface McpStatus {
  server: McpServerState
  /** Requests are stateless, so a client is known only by its last one. */
  client: { name: string | null; lastSeen: number } | null
}

/** Claude Code cuts a result at 25,000 tokens, and JSON takes more tokens than the estimate for prose. */
const RESULT_TOKENS = 18_000

const serverSettings = {
  name: 'mcp-server',
  schema: z.object({
    enabled: z.boolean().default(false),
    port: z.int().min(0).max(65_535).default(3880),
    token: z.string().default(''),
    /** A review by a model spends the user's money and sends their text. */
    mayUseModel: z.boolean().default(false),
  }),
}

/** What became of the server, as its host reports it. */
export class McpMonitor {
  status: McpStatus = { server: { state: 'off' }, client: null }

  update(workspace: Workspace, change: Partial<McpStatus>): void {
    this.status = { ...this.status, ...change }
    workspace.emit({ type: 'mcp-status', status: this.status })
  }
}

export const mcpCommands = (toolbox: Toolbox, models: Models, monitor: McpMonitor) => ({
  'mcp.tools': command('person-only', noInput, (): ToolListing[] => toolbox.list('mcp')),

  /** For the server itself, which passes a client's call on with the options that a person gave it. */
  'mcp.call': command(
    'person-only',
    z.object({
      name: z.string(),
      input: z.unknown(),
      options: z.object({
        out: z.string().optional(),
        author: z.string().optional(),
        folder: z.string().optional(),
        language: z.enum(['en', 'zh']).optional(),
        model: modelChoiceSchema.nullish(),
      }),
    }),
    ({ name, input, options }, workspace): Promise<ToolAnswer> => {
      const lent = workspace.host.window && workspace.settings.read(serverSettings).mayUseModel
      const model = lent ? models.chosen() : options.model
      const caller = { ...options, model, source: 'mcp', run: `mcp:${randomUUID()}`, maxTokens: RESULT_TOKENS } as const
      return traced(
        models.tracing.sinkFor(workspace.openSessions().at(-1)?.id),
        () => toolbox.call(name, input, caller, ['read', 'edit']),
        ({ text, isError }) => ({
          kind: 'tool',
          name,
          input: [{ role: 'arguments', content: JSON.stringify(input) }],
          output: text,
          error: isError ? text : undefined,
        }),
      )
    },
  ),

  'mcp.settings': command('person-only', noInput, (_input, { settings }) => settings.read(serverSettings)),

  'mcp.configure': command(
    'person-only',
    z.object({
      enabled: z.boolean().optional(),
      port: z.int().optional(),
      mayUseModel: z.boolean().optional(),
      newToken: z.boolean().optional(),
    }),
    ({ newToken, ...patch }, workspace) => {
      const kept = newToken ? '' : workspace.settings.read(serverSettings).token
      const saved = workspace.settings.write(serverSettings, {
        ...patch,
        token: kept || randomBytes(24).toString('hex'),
      })
      if (patch.mayUseModel === undefined) workspace.emit({ type: 'mcp-settings' })
      return saved
    },
  ),

  'mcp.status': command('person-only', noInput, (): McpStatus => monitor.status),

  'mcp.report': command('person-only', z.object({ server: z.custom<McpServerState>() }), ({ server }, workspace) =>
    monitor.update(workspace, { server, client: null }),
  ),

  'mcp.seen': command('person-only', z.object({ client: z.string().optional() }), ({ client }, workspace) => {
    const name = client ?? monitor.status.client?.name ?? null
    monitor.update(workspace, { client: { name, lastSeen: Date.now() } })
  }),
})
