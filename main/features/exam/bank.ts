import { hash } from 'node:crypto'
import type { BlockId, Place } from '../../core/block.ts'
import { StetError, type Problem } from '../../core/errors.ts'
import type { Bilingual } from '../../core/wording.ts'
import type { Usage } from '../../llm/types.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import { corrected } from './correction.ts'
import { canDraw, parseQuestions, type Parsed } from './parser/parse.ts'
import { readSheet, type Sheet } from './parser/sheet.ts'
import { DOUBTS, numberingGaps, type NumberingGap, type Question, type QuestionText } from './question.ts'
import { linesOf, type Scope } from './scan/ledger.ts'
import { ExamStore } from './store.ts'

export interface StoredScan {
  /** Of the sheet in whose lines the rest counts. */
  shape: string
  scope: Scope
  total: number
  open: number[]
  failed: { problem: Problem; lines: number[] }[]
  usage: Usage
}

/** A timed exam. Times are milliseconds since 1970; the clock runs on while Stet is closed. */
export interface Mock {
  id: string
  questions: string[]
  responses: Record<string, string[]>
  startedAt: number
  deadline: number
  finishedAt: number | null
  /** Filled in at the end. Null waits for the learner's own verdict. */
  marks: Record<string, boolean | null>
}

export type BankStore = ExamStore<{
  scan: StoredScan
  question: Question
  /** Null where a person said that it is no question. */
  correction: QuestionText | null
  mock: Mock
}>

export interface ListedQuestion extends Question {
  /** Its doubts in words. */
  reasons: Bilingual[]
  isCorrected: boolean
  /** Its first paragraph. */
  place: Place
}

/** Neighbouring lines that are in no question. */
export interface Passage {
  place: Place
  excerpt: string
  lines: number
}

export interface ScanStatus {
  state: 'running' | 'stopped' | 'finished'
  scope: Scope
  /** In lines. */
  total: number
  left: number
  failed: { problem: Problem; passages: Passage[] }[]
  usage: Usage
}

export interface BankView {
  questions: ListedQuestion[]
  removed: number
  gaps: NumberingGap[]
  /** Text that is in no question, and that no model has ruled out. */
  unread: Passage[]
  scan: ScanStatus | null
}

export const THE_SCAN = 'latest'

/** One document's questions: the parser's, with the model's and then a person's laid over them. */
export class Bank {
  readonly store: BankStore
  readonly sheet: Sheet
  readonly parsed: Parsed
  /** Accepting a fix in a paragraph leaves it the same, so a scan outlives proofreading. */
  readonly shape: string
  private readonly session: Session

  constructor(workspace: Workspace, session: Session) {
    this.session = session
    this.store = storeOf(workspace, session.id)
    this.sheet = readSheet(session.review)
    this.parsed = parseQuestions(this.sheet)
    this.shape = hash('sha256', this.sheet.lines.map((line) => line.blocks[0]).join())
  }

  scan(): StoredScan | undefined {
    const scan = this.store.all('scan').get(THE_SCAN)
    return scan?.shape === this.shape ? scan : undefined
  }

  /** Before any person's correction, in document order. */
  found(withScan = true): Question[] {
    const scanned = withScan && this.scan() ? [...this.store.all('question').values()] : []
    const taken = new Set(scanned.flatMap(linesOf))
    const parsed = this.parsed.questions.filter((question) => !linesOf(question).some((line) => taken.has(line)))
    return [...parsed, ...scanned].sort((a, b) => a.lines[0] - b.lines[0])
  }

  question(id: string): Question {
    const question = this.view().questions.find((one) => one.id === id)
    if (question) return question
    throw new StetError('question-missing', {
      en: 'That question is no longer in the bank.',
      zh: '题库中已没有这道题。',
    })
  }

  view({ withScan = true, isRunning = false } = {}): BankView {
    const found = this.found(withScan)
    const corrections = this.store.all('correction')
    const questions = found.flatMap((original) => {
      const correction = corrections.get(original.id)
      if (correction === null) return []
      const question = correction ? corrected(original, correction, canDraw(this.sheet)) : original
      return {
        ...question,
        reasons: question.doubts.map((doubt) => DOUBTS[doubt]),
        isCorrected: Boolean(correction),
        place: this.whole(question.source[0]!),
      }
    })
    const scan = withScan ? this.scan() : undefined
    const open = scan && new Set(scan.open)
    return {
      questions,
      removed: found.length - questions.length,
      gaps: numberingGaps(found),
      unread: this.passages(this.parsed.unread.filter((line) => open?.has(line) ?? true)),
      scan: scan ? this.status(scan, isRunning) : null,
    }
  }

  status({ scope, total, open, failed, usage }: StoredScan, isRunning: boolean): ScanStatus {
    return {
      state: isRunning ? 'running' : open.length > 0 ? 'stopped' : 'finished',
      scope,
      total,
      left: open.length,
      failed: failed.map(({ problem, lines }) => ({ problem, passages: this.passages(lines) })),
      usage,
    }
  }

  private whole(block: BlockId): Place {
    return { block, start: 0, end: this.session.document.block(block)?.text.length ?? 0 }
  }

  private passages(lines: number[]): Passage[] {
    const passages: Passage[] = []
    for (const [at, line] of lines.entries()) {
      const { blocks, text } = this.sheet.lines[line]!
      if (lines[at - 1] === line - 1) passages.at(-1)!.lines++
      else passages.push({ place: this.whole(blocks[0]!), excerpt: text.slice(0, 60).toWellFormed(), lines: 1 })
    }
    return passages
  }
}

export function storeOf(workspace: Workspace, session: string): BankStore {
  return new ExamStore(workspace.database, session)
}

/** Reads a document at first need, and again after its text has changed. */
export function banksIn(workspace: Workspace): (session: string) => Bank {
  const readerOf = workspace.perSession((session) => {
    let bank: Bank | undefined
    session.onEdit(() => (bank = undefined))
    return () => (bank ??= new Bank(workspace, session))
  })
  return (session) => readerOf(session)()
}
