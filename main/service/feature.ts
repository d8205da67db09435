import type { Carrier } from './carrier.ts'
import type { Command } from './command.ts'
import type { Checker } from './coverage.ts'
import type { ServiceTool } from './tools/tool.ts'

/** What a feature's `index.ts` gives the kernel. Whatever else it returns is for other features. */
export interface Feature {
  commands: Record<string, Command>
  checkers?: Checker[]
  /** Its part in taking work on to the next draft of a file. */
  carrier?: Carrier
  /** For the assistant and MCP clients, by the name that they call. */
  tools?: Record<string, ServiceTool>
  /** Called once the sessions have closed. */
  close?(): Promise<void>
}
