import { hash } from 'node:crypto'
import type { BlockId, Place } from '../../core/block.ts'
import { Review } from '../../core/edit/review.ts'
import { StetError, type Problem } from '../../core/errors.ts'
import type { Bilingual } from '../../core/wording.ts'
import type { WordDocument } from '../../docx/document.ts'
import type { Usage } from '../../llm/types.ts'
import type { Workspace } from '../../service/workspace.ts'
import { changedFields, checkedCorrection, corrected, isCopy, type Correction } from './correction.ts'
import { withEmbedded } from './embedded.ts'
import { canDraw, parseQuestions, type Parsed } from './parser/parse.ts'
import { readSheet, type Sheet } from './parser/sheet.ts'
import { withParts } from './parser/structure.ts'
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
  correction: Correction | null
  /** The last question that was answered in order. */
  position: string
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
  /** Embedded documents in a format that could not be read. They may hold questions. */
  unreadable: string[]
  scan: ScanStatus | null
}

/** The id of the one record of its kind. */
export const LATEST = 'latest'

/** One document's questions: the parser's, with the model's and then a person's laid over them. */
export class Bank {
  readonly store: BankStore
  readonly sheet: Sheet
  readonly parsed: Parsed
  /** Accepting a fix in a paragraph leaves it the same, so a scan outlives proofreading. */
  readonly shape: string
  private readonly text: Review
  private readonly unreadable: string[]
  private readonly document: WordDocument

  constructor(store: BankStore, document: WordDocument, review: Review) {
    const { view, unreadable } = withEmbedded(document, review)
    this.store = store
    this.document = document
    this.text = view
    this.unreadable = unreadable
    this.sheet = readSheet(view)
    this.parsed = parseQuestions(this.sheet)
    this.shape = hash('sha256', this.sheet.lines.map((line) => line.blocks[0]).join())
  }

  scan(): StoredScan | undefined {
    const scan = this.store.all('scan').get(LATEST)
    return scan?.shape === this.shape ? scan : undefined
  }

  /** Before any person's correction, in document order. */
  found(withScan = true): Question[] {
    const scanned = withScan && this.scan() ? [...this.store.all('question').values()] : []
    const taken = new Set(scanned.flatMap(linesOf))
    const parsed = this.parsed.questions.filter((question) => !linesOf(question).some((line) => taken.has(line)))
    return [...parsed, ...scanned].sort((a, b) => a.lines[0] - b.lines[0])
  }

  /** The same bank before any fix was accepted. */
  unedited(): Bank {
    return new Bank(this.store, this.document, new Review(this.document))
  }

  corrections(): Map<string, Correction | null> {
    const corrections = this.store.all('correction')
    if (!corrections.values().some(isCopy)) return corrections
    const versions = [this, this.unedited()].map((bank) => new Map(bank.found().map((found) => [found.id, found])))
    for (const [id, copy] of corrections) {
      if (!isCopy(copy)) continue
      corrections.set(id, changedFields(copy, ...versions.map((version) => version.get(id))))
      this.store.put('correction', id, corrections.get(id)!)
    }
    return corrections
  }

  /** Null says that it is no question. */
  correct(id: string, typed: QuestionText | null): void {
    const { id: known } = this.question(id)
    const found = this.found().find((question) => question.id === known)
    this.store.put('correction', id, typed && changedFields(checkedCorrection(typed), found))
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
    const corrections = this.corrections()
    const questions = found.flatMap((original) => {
      const correction = corrections.get(original.id)
      if (correction === null) return []
      const question = correction ? corrected(original, correction, canDraw(this.sheet)) : original
      return {
        ...withParts(question),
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
      unreadable: this.unreadable,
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
    // The pages do not draw an embedded document, so its questions stand at the paragraph before it.
    const shown = this.document.block(block) ?? this.document.blocks[this.text.baseBlock(block)?.index ?? 0]
    return { block: shown?.id ?? block, start: 0, end: shown?.id === block ? shown.text.length : 0 }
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
    return () => (bank ??= new Bank(storeOf(workspace, session.id), session.document, session.review))
  })
  return (session) => readerOf(session)()
}
