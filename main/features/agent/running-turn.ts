import { once } from 'node:events'
import { StetError, toProblem } from '../../core/errors.ts'
import { withCutSecrets, type Masker } from '../../core/masking.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import { maskedTurns } from '../../llm/masked-model.ts'
import { addUsage, estimateTokens } from '../../llm/tokens.ts'
import { runToolLoop, type LoopEvent, type Tool } from '../../llm/tool-loop.ts'
import type { Message } from '../../llm/types.ts'
import type { Access } from '../../service/command.ts'
import type { Session } from '../../service/session.ts'
import type { Caller } from '../../service/tools/caller.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { enabledSkills } from './installed-skills.ts'
import { nameForModel, type OutsideTool } from './mcp-client.ts'
import { OutsideServers } from './outside-servers.ts'
import { systemPrompt } from './prompt.ts'
import { ChatStore } from './store.ts'
import type { ToolAnswer, Toolbox } from './toolbox.ts'
import { viewOf, type Approval, type Live, type TurnView } from './turn-view.ts'
import { compact, historyOf, type ChatTurn } from './turn.ts'

export const VERDICTS = ['once', 'always', 'deny'] as const
export type Verdict = (typeof VERDICTS)[number]

const ALLOWED: Record<ChatTurn['mode'], Access[]> = { ask: ['read'], agent: ['read', 'edit'] }
const READERS = ['read_document', 'read_outline', 'search_document']
/** Assumed where the server does not say, and never passed: a longer history costs more and helps little. */
const CONTEXT_TOKENS = 96_000
/** The rest is for the reply, and for the error of the estimate. */
const PROMPT_SHARE = 0.7
const LEAST_ROOM = 1200
const LARGEST_PAGE = 12_000

function asLoopResult({ text, isError }: ToolAnswer): string {
  if (isError) throw new Error(text)
  return text
}

function contextTooSmall(tokens: number): StetError {
  return new StetError('context-too-small', {
    en: `The model's context of ${tokens} tokens is too small for the assistant's tools. Raise it to 16,000 or more, or choose another model.`,
    zh: `模型的上下文只有 ${tokens} 个 token，容纳不下助手的工具。请调到 16,000 以上，或换一个模型。`,
  })
}

/** What a turn works with. */
export interface Assistant {
  workspace: Workspace
  models: Models
  toolbox: Toolbox
  servers: OutsideServers
  masker(): Masker | undefined
}

/** One turn from the request to its end. Each step is stored as it happens. */
export class RunningTurn implements Live {
  readonly chat: string
  readonly turn: ChatTurn
  draft = ''
  approval?: Approval
  private readonly assistant: Assistant
  private readonly session: Session
  private readonly store: ChatStore<ChatTurn>
  private readonly signal: AbortSignal
  private readonly stopped: Promise<undefined>
  private onVerdict?: (verdict: Verdict) => void
  private pageTokens = LARGEST_PAGE

  constructor(assistant: Assistant, session: Session, chat: string, turn: ChatTurn, signal: AbortSignal) {
    this.assistant = assistant
    this.session = session
    this.chat = chat
    this.turn = turn
    this.store = new ChatStore(assistant.workspace.database, session.id)
    this.signal = signal
    this.stopped = once(this.signal, 'abort').then(() => undefined)
  }

  get view(): TurnView {
    return viewOf(this.session, this.turn, this.turn.state === 'running' ? this : undefined)
  }

  decide(verdict: Verdict): void {
    this.onVerdict?.(verdict)
  }

  private publish(): void {
    if (this.session.signal.aborted) return
    this.store.save(this.chat, this.turn)
    this.assistant.workspace.emit({ type: 'chat-turn', session: this.session.id, chat: this.chat, turn: this.view })
  }

  async run(choice: ModelChoice): Promise<void> {
    const { turn } = this
    try {
      this.publish()
      await this.converse(choice)
    } catch (error) {
      turn.state = 'failed'
      turn.problems.push(toProblem(error))
    }
    if (this.draft) turn.messages.push({ role: 'assistant', text: this.draft, toolCalls: [] })
    this.publish()
  }

  private async converse(choice: ModelChoice): Promise<void> {
    const { turn, signal } = this
    const { workspace, models } = this.assistant
    const model = await models.create(choice, this.session.id)
    const masker = this.assistant.masker()
    // Placeholders hold for one turn, so a masked turn shares no raw messages with another.
    turn.fingerprint = masker ? `${model.fingerprint} ${turn.id}` : model.fingerprint
    const system = systemPrompt(turn.mode, enabledSkills(workspace))
    const tools = [...this.ownTools(), ...(turn.mode === 'agent' ? await this.outsideTools() : [])]
    const context = Math.min((await model.contextTokens()) ?? CONTEXT_TOKENS, CONTEXT_TOKENS)
    const room = context * PROMPT_SHARE - estimateTokens(system + JSON.stringify(tools))
    if (room < LEAST_ROOM) throw contextTooSmall(context)
    this.pageTokens = Math.min(LARGEST_PAGE, Math.floor(room / 3))

    const messages = historyOf(this.store.turns(this.chat), turn.fingerprint)
    const { end, failure } = await runToolLoop({
      model: masker ? maskedTurns(model, withCutSecrets(masker, this.quotable(messages))) : model,
      system,
      tools,
      signal,
      messages,
      prepare: (history) => compact(history, room),
      mustCall: (step, isRepeating) => (step === 0 ? READERS : isRepeating ? [] : undefined),
      onEvent: (event) => this.follow(event),
    })
    turn.state = failure?.remedy === 'aborted' ? 'stopped' : end === 'finished' ? 'answered' : end
    if (failure && turn.state === 'failed') turn.problems.push({ code: failure.code, message: failure.message })
  }

  /** The texts of which a selection, a tool or compaction may give only a part. */
  private quotable(messages: readonly Message[]): Set<string> {
    const { document, review } = this.session
    return new Set([...document.blocks, ...review.blocks(), ...messages].map(({ text }) => text))
  }

  private follow(event: LoopEvent): void {
    if (event.type === 'usage') this.turn.usage = addUsage(this.turn.usage, event.usage)
    if (event.type === 'text') {
      this.draft += event.delta
      this.assistant.workspace.emit({ type: 'chat-text', turn: this.turn.id, delta: event.delta })
    }
    if (event.type === 'message') {
      this.draft = ''
      this.turn.messages.push(event.message)
      this.publish()
    }
  }

  /** Ask is not offered the editing tools, and the toolbox would refuse them all the same. */
  private ownTools(): Tool[] {
    const { chat, signal, turn } = this
    const { toolbox } = this.assistant
    const allowed = ALLOWED[turn.mode]
    return toolbox
      .list('agent')
      .filter(({ access }) => allowed.includes(access))
      .map(({ name, description, inputSchema, access }) => ({
        name,
        description,
        input: inputSchema,
        run: async (input) => {
          const [session, maxTokens] = [this.session.id, this.pageTokens]
          const caller: Caller = { source: 'agent', run: turn.id, session, chat, maxTokens, signal }
          const answering = toolbox.call(name, input, caller, allowed)
          // Stop does not wait for a slow read, such as the writing tests; an edit is always seen to its end.
          const answer = await (access === 'read' ? Promise.race([answering, this.stopped]) : answering)
          return asLoopResult(answer ?? { text: 'The user stopped the task.', isError: true })
        },
      }))
  }

  private async outsideTools(): Promise<Tool[]> {
    const found = await Promise.race([this.assistant.servers.tools(this.signal), this.stopped])
    if (!found) return []
    this.turn.problems.push(...found.problems)
    return found.tools.map((tool) => ({
      name: nameForModel(tool),
      description: tool.description,
      input: tool.inputSchema,
      run: async (input) => {
        if (!(await this.mayCall(tool, input)))
          throw new Error('The user did not allow this call. Do not try it again.')
        const { text, isError } = await tool.call(input, this.signal)
        const room = this.pageTokens * 2
        return asLoopResult({
          text: text.length > room ? `${text.slice(0, room).toWellFormed()}… [cut]` : text,
          isError,
        })
      },
    }))
  }

  private async mayCall(tool: OutsideTool, input: unknown): Promise<boolean> {
    const servers = this.assistant.servers
    if (servers.isApproved(tool)) return true
    const { server, name, description } = tool
    const given = new Promise<Verdict>((resolve) => (this.onVerdict = resolve))
    this.approval = { server, tool: name, description, arguments: JSON.stringify(input, null, 2) }
    this.publish()
    const verdict = await Promise.race([given, this.stopped])
    this.approval = undefined
    this.publish()
    if (verdict === 'always') servers.approve(tool)
    return verdict === 'always' || verdict === 'once'
  }
}
