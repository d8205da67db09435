import { userInfo } from 'node:os'
import { generalSettings } from '../core/settings.ts'
import type { Workspace } from './workspace.ts'

/** An account with no entry in the system's list, as in some containers, has no name. */
function accountName(): string {
  try {
    return userInfo().username
  } catch {
    return 'User'
  }
}

/** The name on what the user types, comments and replies. */
export function ownName({ settings }: Workspace): string {
  const { ownName: chosen, author } = settings.read(generalSettings)
  return chosen.trim() || author.trim() || accountName()
}
