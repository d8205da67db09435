import type { ModelChoice } from '../../llm/choice.ts'
import type { Session } from '../session.ts'
import type { Workspace } from '../workspace.ts'
import { refusal } from './refusal.ts'

/** Who calls a tool. It comes from the code that runs the chat or the server, never from the tool's arguments. */
export interface Caller {
  source: 'agent' | 'mcp'
  /** Edits that share it are undone together. */
  run: string
  /** The document of a chat. An MCP client has none, and gets whichever was opened last. */
  session?: string
  /** Python's variables last as long as this. */
  chat?: string
  maxTokens: number
  signal?: AbortSignal
  /** For an MCP client's reviews. With none, no text is sent. */
  model?: ModelChoice | null
  /** These four are set by whoever started an MCP server. */
  out?: string
  author?: string
  folder?: string
  language?: 'en' | 'zh'
}

export interface CallContext {
  workspace: Workspace
  caller: Caller
  documents: DocumentIds
}

/** The numbers by which tools name documents, from 1. */
export class DocumentIds {
  private readonly sessions: string[] = []
  /** For a document that the agent made, the one whose chat made it. */
  readonly makers = new Map<string, string>()

  /** The current document as MCP clients last saw it. */
  seenAsCurrent?: string

  idOf({ id }: Session): number {
    return this.sessions.indexOf(id) + 1 || this.sessions.push(id)
  }

  sessionOf(docId: number): string | undefined {
    return this.sessions[docId - 1]
  }
}

/** A chat reaches only its own document and those that it made, whatever else is open. */
export function sessionFor({ workspace, caller, documents: ids }: CallContext, docId?: number | null): Session {
  const open = workspace.openSessions()
  // A model may guess that its own document is 1 before any result has said so.
  for (const own of open) if (own.id === caller.session) ids.idOf(own)
  const wanted = docId ? ids.sessionOf(docId) : (caller.session ?? open.at(-1)?.id)
  const session = open.find(({ id }) => id === wanted)
  const isOwn = ({ id }: Session): boolean => !caller.session || [id, ids.makers.get(id)].includes(caller.session)
  if (session && isOwn(session)) return session
  if (docId) throw refusal('document-missing', `No open document has docId ${docId}. Use 0 for the current one.`)
  throw refusal('document-missing', 'No document is open. Ask the user to open one in Stet, or call create_document.')
}

/** An MCP client's ids were read in one document, and must not be applied to another that the user has opened since. */
export function noteCurrentDocument(context: CallContext, access: 'read' | 'edit', docId: unknown): void {
  const { workspace, caller, documents } = context
  const current = workspace.openSessions().at(-1)
  if (caller.session || !current) return
  if (docId && documents.sessionOf(Number(docId)) !== current.id) return
  if (access === 'edit' && !docId && (documents.seenAsCurrent ?? current.id) !== current.id) {
    throw refusal(
      'document-switched',
      `Nothing was changed: the user has switched to another document (docId ${documents.idOf(current)}) since your last call. Read it first, or give the docId that you mean.`,
    )
  }
  documents.seenAsCurrent = current.id
}
