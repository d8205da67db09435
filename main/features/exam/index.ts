import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { banksIn, type ScanStatus } from './bank.ts'
import { examCarrier } from './carrier.ts'
import { examCommands } from './commands.ts'
import { Scans } from './scans.ts'

declare module '../../service/events.ts' {
  interface Events {
    'exam-scan': { session: string; status: ScanStatus }
    'exam-carried': { session: string }
  }
}

export function examFeature(workspace: Workspace, models: Models) {
  const scansOf = workspace.perSession((session) => new Scans(workspace, models, session))
  const bankOf = banksIn(workspace)
  return { commands: examCommands(bankOf, scansOf, models), carrier: examCarrier(workspace, bankOf) }
}
