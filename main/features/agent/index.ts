import type { ServiceTool } from '../../service/tools/tool.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Checks } from '../checks/index.ts'
import type { ModelReviews } from '../model-review/index.ts'
import type { Models } from '../providers/index.ts'
import { chatCommands, type Turns } from './chat-commands.ts'
import { mcpCommands, McpMonitor, type McpStatus } from './mcp-commands.ts'
import { OutsideServers } from './outside-servers.ts'
import { assistantSettingsCommands } from './settings-commands.ts'
import { OWN_TOOLS, Toolbox } from './toolbox.ts'
import { runReview, saveCopy } from './tools/review.ts'
import type { TurnView } from './turn-view.ts'

declare module '../../service/events.ts' {
  interface Events {
    'chat-turn': { session: string; chat: string; turn: TurnView }
    'chat-text': { turn: string; delta: string }
    'mcp-settings': object
    'mcp-status': { status: McpStatus }
  }
}

interface Needs {
  models: Models
  checks: Checks
  reviews: ModelReviews
  /** The other features' tools. */
  tools: Record<string, ServiceTool>
}

export function agentFeature(workspace: Workspace, { models, checks, reviews, tools }: Needs) {
  const toolbox = new Toolbox(workspace, {
    ...OWN_TOOLS,
    run_review: runReview(checks, reviews),
    save_copy: saveCopy,
    ...tools,
  })
  const servers = new OutsideServers(workspace)
  const turnsOf = workspace.perSession((session): Turns => ({ runner: session.runner() }))
  return {
    toolbox,
    commands: {
      ...chatCommands({ workspace, models, toolbox, servers, masker: reviews.masker }, turnsOf),
      ...mcpCommands(toolbox, models, new McpMonitor()),
      ...assistantSettingsCommands(servers),
    },
    close: () => servers.close(),
  }
}
