import { undoing, type Undoing } from '../../core/edit/dependants.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import type { Session } from '../../service/session.ts'
import type { ChatTurn } from './turn.ts'

export interface ToolStep {
  kind: 'tool'
  name: string
  state: 'running' | 'done' | 'failed'
  /** Both are cut short for show. */
  arguments: string
  result: string
}

export type Step = { kind: 'text'; text: string } | ToolStep

/** A call of an outside tool that waits for the user. */
export interface Approval {
  server: string
  tool: string
  description: string
  /** Whole, since this is what would be sent. */
  arguments: string
}

/** A turn as the Assistant tab shows it. */
export interface TurnView extends Pick<ChatTurn, 'id' | 'mode' | 'request' | 'state' | 'problems' | 'usage'> {
  selection: string
  steps: Step[]
  /** The text that is still being streamed. */
  draft: string
  approval?: Approval
  edits: { unreviewed: number; kept: number; undone: number; changingFacts: number }
}

export interface Live {
  draft: string
  approval?: Approval
}

const SHOWN_CHARACTERS = 4000

function shorten(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

/** Results follow their calls in order; some servers give every call the same id. */
function stepsOf({ messages }: ChatTurn, isLive: boolean): Step[] {
  return messages.flatMap((message, at): Step[] => {
    if (message.role !== 'assistant') return []
    const calls = message.toolCalls.map((call, i): Step => {
      const result = messages[at + 1 + i]
      const ended = result?.role === 'tool' && !result.isError ? 'done' : 'failed'
      return {
        kind: 'tool',
        name: call.name,
        state: !result && isLive ? 'running' : ended,
        arguments: shorten(call.arguments),
        result: shorten(result?.text ?? ''),
      }
    })
    return message.text.trim() ? [{ kind: 'text', text: message.text }, ...calls] : calls
  })
}

export function editsOf({ review }: Session, turn: string): Suggestion[] {
  return review.suggestions().filter(({ run }) => run === turn)
}

export function undoingOf(session: Session, turn: string): Undoing & { kept: number } {
  const inEffect = editsOf(session, turn).filter((edit) => session.review.stateOf(edit) === 'accepted')
  const unreviewed = inEffect.filter((edit) => edit.unreviewed)
  return { ...undoing(session.review, inEffect, unreviewed), kept: inEffect.length - unreviewed.length }
}

/** A stored turn that says it is running, and is not, was cut short when Stet closed. */
export function viewOf(session: Session, turn: ChatTurn, live?: Live): TurnView {
  const { id, mode, request, state, problems, usage } = turn
  const edits = editsOf(session, id)
  const inEffect = edits.filter((edit) => session.review.stateOf(edit) === 'accepted')
  const unreviewed = inEffect.filter((edit) => edit.unreviewed)
  return {
    id,
    mode,
    request,
    state: state === 'running' && !live ? 'stopped' : state,
    problems,
    usage,
    selection: shorten(turn.selection.map(({ text }) => text).join('\n')),
    steps: stepsOf(turn, !!live),
    draft: live?.draft ?? '',
    approval: live?.approval,
    edits: {
      unreviewed: unreviewed.length,
      kept: inEffect.length - unreviewed.length,
      undone: edits.length - inEffect.length,
      changingFacts: unreviewed.filter((edit) => edit.changesFact).length,
    },
  }
}
