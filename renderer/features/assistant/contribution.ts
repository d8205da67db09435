import type { Contribution } from '../../app/contribution.ts'
import { Assistant } from './Assistant.tsx'
import { AssistantSettings } from './AssistantSettings.tsx'
import { McpIndicator, McpSettings } from './McpServer.tsx'

export const assistant: Contribution = {
  tabs: [{ id: 'assistant', label: { en: 'Assistant', zh: '助手' }, order: 20, View: Assistant }],
  settings: [
    { id: 'assistant', label: { en: 'Assistant', zh: '助手' }, order: 70, View: AssistantSettings },
    { id: 'mcp', label: { en: 'MCP server', zh: 'MCP 服务器' }, order: 80, View: McpSettings },
  ],
  indicators: [McpIndicator],
}
