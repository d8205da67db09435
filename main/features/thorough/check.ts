import { setImmediate as nextTurn } from 'node:timers/promises'
import type { BlockId } from '../../core/block.ts'
import type { Level } from '../../core/edit/suggestion.ts'
import type { Problem } from '../../core/errors.ts'
import type { Voice } from '../../core/gates/voice.ts'
import type { Outcome } from '../../core/outcome.ts'
import type { Language } from '../../core/wording.ts'
import type { Events } from '../../service/events.ts'
import type { Run, Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { ProseAccess } from '../checks/index.ts'
import { Agenda } from './agenda.ts'
import { Habits } from './habits.ts'
import { languagesIn } from './languages.ts'
import { LANGUAGES } from './models/catalogue.ts'
import type { ModelLibrary } from './models/library.ts'
import { isWeighed, NOT_DOWNLOADED, readParagraph, THOROUGH, type Reading } from './paragraph.ts'
import type { ReaderProcess } from './reading/process.ts'
import { hubOf, thoroughSettings } from './settings.ts'
import { ThoroughStore } from './store.ts'
import { leniencyOf } from './strictness.ts'

export interface ThoroughStatus {
  state: 'idle' | 'installing' | 'reading' | 'paused' | 'done' | 'failed'
  /** The languages whose models this document needs. */
  languages: Language[]
  /** From 0 to 1. */
  share: number
  secondsLeft?: number
  problem?: Problem
}

/** What the checks of all sessions share. */
export interface Shared {
  workspace: Workspace
  library: ModelLibrary
  process: ReaderProcess
  proseOf(session: string): ProseAccess
  voice(): Voice
}

/** Each record makes the window fetch the whole coverage again. */
const RECORD_MILLISECONDS = 1000
/** So few changed paragraphs are read at once, and with no progress shown. More wait their turn. */
const FEW_BLOCKS = 10
/** The pace means little until the model has worked this long. */
const LEAST_MILLISECONDS_TIMED = 1500

/** The thorough check of one session. */
export class ThoroughCheck {
  private readonly shared: Shared
  private readonly session: Session
  private readonly runner: Runner
  private readonly store: ThoroughStore
  private readonly languages: Language[]
  private readonly characters: number
  private agenda: Agenda
  private state: ThoroughStatus['state'] = 'idle'
  private problem?: Problem
  private level: Level = 'editor'
  private reading?: Reading
  private inView = 0
  private pace = { characters: 0, milliseconds: 0 }

  constructor(shared: Shared, session: Session) {
    const { workspace } = shared
    const { blocks } = session.document
    this.shared = shared
    this.session = session
    this.store = new ThoroughStore(workspace.database, session.id)
    this.languages = languagesIn(blocks, { all: !workspace.host.window })
    this.characters = blocks.reduce((sum, { text }) => sum + text.length, 0)
    this.agenda = new Agenda(blocks)
    this.runner = session.runner(() => workspace.emit({ type: 'thorough', session: session.id, status: this.status }))
    if (!workspace.host.window) return
    const unsubscribe = workspace.subscribe((event) => {
      if (event.type === 'suggestions' && event.session === session.id) this.follow(event)
    })
    session.signal.addEventListener('abort', unsubscribe)
  }

  get status(): ThoroughStatus {
    const { state, languages, problem, agenda, pace } = this
    const isTimed = state === 'reading' && pace.milliseconds > LEAST_MILLISECONDS_TIMED
    const secondsLeft = isTimed ? Math.ceil((agenda.left * pace.milliseconds) / pace.characters / 1000) : undefined
    return {
      state,
      languages,
      problem,
      secondsLeft,
      share: Math.max(0, 1 - agenda.left / Math.max(1, this.characters)),
    }
  }

  get isAsked(): boolean {
    return this.state !== 'idle'
  }

  /** Does only what is not yet done, so it also resumes and retries. Resolves when the last run has ended. */
  async run(level: Level): Promise<ThoroughStatus> {
    this.level = level
    if (this.state !== 'installing') {
      this.reading = undefined
      this.begin()
    }
    await this.runner.idle()
    return this.status
  }

  /** After a change of settings or models. */
  refresh(): void {
    if (this.state === 'reading' || this.state === 'done') void this.run(this.level)
  }

  /** Once it is done too, since it would read on at the next edit. */
  pause(): void {
    if (!this.runner.isRunning && this.state !== 'done') return
    this.runner.stop()
    this.show('paused')
  }

  /** As if it had never been asked for, but that its suggestions stay. */
  async cancel(): Promise<void> {
    this.runner.stop()
    this.show('idle')
    await this.runner.idle()
    if (this.isAsked) return
    this.session.record(THOROUGH, [...this.session.outcomes(THOROUGH).keys()], null)
    this.shared.workspace.emit({ type: 'coverage', session: this.session.id })
  }

  lookAt(index: number): void {
    this.agenda.lookAt((this.inView = index))
  }

  private show(state: ThoroughStatus['state'], problem?: Problem): void {
    this.state = state
    this.problem = problem
    this.runner.report()
  }

  /** A paragraph is read again when it changes, and when a quick rule finds something in it after the model did. */
  private follow({ blocks, cards, reshaped }: Events['suggestions']): void {
    const { session } = this
    const outcomes = session.outcomes(THOROUGH)
    if (!this.isAsked && outcomes.size === 0) return
    const added = reshaped ? session.review.blocks().filter(({ id }) => !session.document.block(id)) : []
    const quick = cards.filter((card) => card.state === 'pending' && isWeighed(card)).map(({ place }) => place.block)
    const changed = [...blocks, ...added.map(({ id }) => id), ...quick.filter((id) => outcomes.has(id))]
    if (changed.length === 0) return
    const isUrgent = changed.length <= FEW_BLOCKS
    for (const block of changed.flatMap((id) => session.review.block(id) ?? [])) this.agenda.add(block, { isUrgent })
    if (this.state === 'done') this.begin({ quietly: isUrgent })
    else if (this.state !== 'reading') session.record(THOROUGH, blocks, null)
  }

  private begin({ quietly = false } = {}): void {
    const { library, workspace } = this.shared
    const lacking = this.languages.filter((language) => !library.has(language))
    const ended = this.runner.start(async (run) => {
      for (const language of lacking) {
        await library.download(language, hubOf(workspace.settings.read(thoroughSettings)), run.signal)
      }
      if (!run.isWanted()) return
      this.warmUp()
      const reading = (this.reading ??= this.plan())
      if (!quietly) this.show('reading')
      await this.read(reading, run)
      if (run.isWanted() && this.relent(reading)) await this.read(reading, run)
    })
    void ended.then((end) => {
      if (end.state === 'done') this.show('done')
      if (end.state !== 'failed') return
      const outcomes = this.session.outcomes(THOROUGH)
      const unread = this.session.document.blocks.filter(({ id }) => !outcomes.has(id)).map(({ id }) => id)
      this.session.record(THOROUGH, [...new Set([...unread, ...this.agenda.ids()])], {
        state: 'failed',
        ...end.problem,
      })
      this.show('failed', end.problem)
    })
    if (quietly && lacking.length === 0) return
    this.show(lacking.length > 0 ? 'installing' : 'reading')
    workspace.emit({ type: 'coverage', session: this.session.id })
  }

  /** For a document not yet begun, the model loads while the plan is made. A failure shows at the first real question. */
  private warmUp(): void {
    const { library, process } = this.shared
    const [language] = this.languages
    if (!language || this.session.outcomes(THOROUGH).size > 0) return
    process.ask({ language, text: '' }, library.folder(language)).catch(() => undefined)
  }

  /** Puts on the agenda whatever has no outcome that still holds. */
  private plan(): Reading {
    const { session, level, store } = this
    const { library, process } = this.shared
    const [prose, voice] = [this.shared.proseOf(session.id), this.shared.voice()]
    const installed = LANGUAGES.filter((language) => library.has(language))
    const isNew = store.adopt([level, prose.words, voice])
    const holds = (outcome?: Outcome): boolean =>
      !isNew && (outcome?.state === 'checked' || (outcome?.state === 'skipped' && outcome.code !== NOT_DOWNLOADED))
    const outcomes = session.outcomes(THOROUGH)
    session.record(
      THOROUGH,
      [...outcomes].flatMap(([id, outcome]) => (holds(outcome) ? [] : id)),
      null,
    )
    const added = session.review.blocks().filter(({ id }) => !session.document.block(id))
    for (const block of [...session.document.blocks, ...added]) {
      if (!outcomes.has(block.id) && block.text.trim() !== '') this.agenda.add(block)
    }
    this.agenda.lookAt(this.inView)

    const ask: Reading['ask'] = async (question) => {
      const known = store.answer(question)
      if (known !== undefined) return known
      const started = performance.now()
      const answer = await process.ask(question, library.folder(question.language))
      this.time(question.edit ? 0 : question.text.length, performance.now() - started)
      if (!session.signal.aborted) store.keep(question, answer)
      return answer
    }
    const habits = new Habits(session.document.blocks)
    return {
      session,
      level,
      prose,
      voice,
      habits,
      ask,
      tally: store.tally(),
      hasModel: (language) => installed.includes(language),
    }
  }

  /** Once the document has shown how faulty it is, goes through the kept answers again with the cut that suits it. */
  private relent({ tally }: Reading): boolean {
    const unsettled = LANGUAGES.filter((each) => tally[each].characters > 0 && tally[each].leniency === undefined)
    for (const language of unsettled) tally[language].leniency = leniencyOf(tally, language)
    if (!unsettled.some((language) => tally[language].leniency! > 0)) return false
    for (const block of this.session.review.blocks())
      if (block.text.trim() !== '') this.agenda.add(block, { isRead: true })
    return true
  }

  /** Recent sentences count for more, and the first, which loaded the model, for nothing. */
  private time(characters: number, milliseconds: number): void {
    const { pace } = this
    const fading = 0.995
    this.pace = {
      characters: pace.characters * fading + characters + 1,
      milliseconds: pace.characters === 0 ? 0 : pace.milliseconds * fading + milliseconds,
    }
  }

  private async read(reading: Reading, run: Run): Promise<void> {
    const { session, agenda } = this
    const unrecorded = new Map<BlockId, Outcome>()
    const record = (): void => {
      for (const alike of Map.groupBy(unrecorded, ([, outcome]) => JSON.stringify(outcome)).values()) {
        session.record(
          THOROUGH,
          alike.map(([id]) => id),
          alike[0]![1],
        )
      }
      unrecorded.clear()
      if (!session.signal.aborted) this.store.saveTally(reading.tally)
    }
    const stoppable: Reading = { ...reading, ask: (question) => (run.signal.throwIfAborted(), reading.ask(question)) }
    const timer = setInterval(record, RECORD_MILLISECONDS)
    try {
      for (let id; run.isWanted() && (id = agenda.next()); await nextTurn()) {
        const block = session.review.block(id) ?? session.review.baseBlock(id)
        if (!block) continue
        const outcome = await readParagraph(block, stoppable).catch((error: unknown) => {
          agenda.add(block)
          throw error
        })
        unrecorded.set(id, outcome)
        run.progressed()
      }
    } finally {
      clearInterval(timer)
      record()
    }
  }
}
