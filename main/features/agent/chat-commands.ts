import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { z } from 'zod'
import type { Place } from '../../core/block.ts'
import { StetError } from '../../core/errors.ts'
import { modelChoiceSchema } from '../../llm/choice.ts'
import { noUsage } from '../../llm/tokens.ts'
import { readInputFile } from '../../platform/files.ts'
import { command, inSession } from '../../service/command.ts'
import type { Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import { blockIdOf, paraIdOf } from '../../service/tools/para-id.ts'
import type { Workspace } from '../../service/workspace.ts'
import { taskFolderOf } from './document-tools.ts'
import { RunningTurn, VERDICTS, type Assistant } from './running-turn.ts'
import { ChatStore } from './store.ts'
import { editsOf, undoingOf, viewOf, type TurnView } from './turn-view.ts'
import { MODES, type ChatTurn } from './turn.ts'

const MAX_REQUEST_BYTES = 100_000
const inChat = inSession.extend({ chat: z.string().min(1) })
const ofTurn = inSession.extend({ turn: z.string() })

/** At most one turn runs on a document. */
export interface Turns {
  runner: Runner
  running?: RunningTurn
}

function storeOf(workspace: Workspace, session: string): ChatStore<ChatTurn> {
  return new ChatStore(workspace.database, workspace.session(session).id)
}

/** A selection is made in the pages, so its offsets count in a block's text before any edit. */
function selectedText({ review }: Session, places: readonly Place[]): ChatTurn['selection'] {
  return places.flatMap(({ block: id, start, end }) => {
    const block = review.block(id)
    if (!block) return []
    return { paraID: paraIdOf(block), text: block.pieces ? block.text : block.text.slice(start, end) }
  })
}

export const chatCommands = (assistant: Assistant, turnsOf: (session: string) => Turns) => ({
  'chat.list': command('person-only', inSession, ({ session }, workspace) => storeOf(workspace, session).list()),

  'chat.read': command('person-only', inChat, ({ session, chat }, workspace): TurnView[] => {
    const { running } = turnsOf(session)
    return storeOf(workspace, session)
      .turns(chat)
      .map((turn) => (turn.id === running?.turn.id ? running.view : viewOf(workspace.session(session), turn)))
  }),

  'chat.delete': command('person-only', inChat, ({ session, chat }, workspace) => {
    if (turnsOf(session).running?.chat === chat) throw stillRunning()
    storeOf(workspace, session).delete(chat)
  }),

  /** Returns the turn's id at once; `chat-turn` and `chat-text` events tell the rest. A new chat id starts a chat. */
  'chat.send': command(
    'person-only',
    inChat.extend({
      request: z.string().trim().min(1),
      mode: z.enum(MODES),
      model: modelChoiceSchema,
      selection: z.array(z.object({ block: z.string(), start: z.int(), end: z.int() })).default([]),
    }),
    ({ session: id, chat, request, mode, model, ...input }, workspace): string => {
      const session = workspace.session(id)
      const turns = turnsOf(id)
      if (turns.running?.turn.state === 'running') throw stillRunning()
      if (Buffer.byteLength(request) > MAX_REQUEST_BYTES) {
        throw new StetError('limit-prompt-size', {
          en: 'The message is over the limit of 100 KB a prompt. Add the text as a file instead.',
          zh: '消息超过了 100 KB 的上限。请改为以文件形式添加。',
        })
      }
      const turn: ChatTurn = {
        id: `turn:${randomUUID()}`,
        mode,
        request,
        selection: selectedText(session, input.selection),
        messages: [],
        state: 'running',
        problems: [],
        fingerprint: '',
        usage: noUsage(),
      }
      const running = new RunningTurn(assistant, session, chat, turn, turns.runner.signal)
      turns.running = running
      void turns.runner.start(() => running.run(model)).then(() => turns.running === running && delete turns.running)
      return running.turn.id
    },
  ),

  'chat.stop': command('person-only', inSession, ({ session }) => {
    turnsOf(session).runner.stop()
  }),

  /** Answers the running turn's request to call an outside tool. */
  'chat.approve': command('person-only', inSession.extend({ verdict: z.enum(VERDICTS) }), (input) => {
    turnsOf(input.session).running?.decide(input.verdict)
  }),

  'chat.keep': command('person-only', ofTurn, ({ session: id, turn }, workspace) => {
    const session = workspace.session(id)
    const inEffect = editsOf(session, turn).filter(({ decision }) => decision === 'accepted')
    session.decide(
      inEffect.map((edit) => edit.id),
      'accepted',
    )
  }),

  /** What undoing a whole turn would lose besides its unreviewed edits, and how many of those can go by themselves. */
  'chat.undoCost': command('person-only', ofTurn, ({ session, turn }, workspace) => {
    const { kept, dependants, harmless } = undoingOf(workspace.session(session), turn)
    return { kept, dependants: dependants.length, rest: harmless.length }
  }),

  'chat.undo': command('person-only', ofTurn.extend({ onlyTheRest: z.boolean().optional() }), (input, workspace) => {
    const session = workspace.session(input.session)
    if (!input.onlyTheRest) return void session.rollBack(input.turn)
    const ids = undoingOf(session, input.turn).harmless.map(({ id }) => id)
    session.decide(ids, 'rejected')
  }),

  /** Where a cited paragraph stands, even if it was deleted since; null if the model made the id up. */
  'chat.locate': command('person-only', inSession.extend({ paraID: z.int() }), (input, workspace): Place | null => {
    const { review } = workspace.session(input.session)
    const block = review.baseBlock(blockIdOf(review, input.paraID) ?? '')
    return block ? { block: block.id, start: 0, end: block.text.length } : null
  }),

  'chat.folder': command('person-only', inSession, ({ session }, workspace) =>
    taskFolderOf(workspace.session(session)).ensure(),
  ),

  /** Copies a file into the task folder. */
  'chat.addFile': command(
    'person-only',
    inSession.extend({ path: z.string() }),
    async ({ session, path }, workspace) => {
      await taskFolderOf(workspace.session(session)).write(basename(path), await readInputFile(path))
      return basename(path)
    },
  ),
})

function stillRunning(): StetError {
  return new StetError('turn-running', {
    en: 'The assistant is still working on this document. Stop it first.',
    zh: '助手仍在处理这份文档，请先停止。',
  })
}
