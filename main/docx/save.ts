import type { Changes } from '../core/edit/changes.ts'
import type { WordDocument } from './document.ts'
import { repack } from './package/repack.ts'
import { checkAccepting, checkParts, checkRejecting, readBack, type ReadBack, type Receipt } from './receipt/receipt.ts'
import { isOurs } from './receipt/settle.ts'
import { checkSameText, checkThreads, checkVerdicts } from './receipt/verdicts.ts'
import { settleParts, type Judge } from './revisions/settle-parts.ts'
import { serialize } from './revisions/tree.ts'
import { judgeBy, judgeInCopy } from './revisions/verdicts.ts'
import { NOTES, type AddNote, type SaveNote } from './write/notes.ts'
import { writeThreads } from './write/threads.ts'
import { vetChanges } from './write/vet.ts'
import { writeTracked } from './write/writer.ts'

export type { Receipt, SaveNote }

export interface SaveOptions {
  author: string
  date?: Date
  /** A clean copy has our changes accepted and none of our comments. Other authors' revisions follow their verdicts. */
  marks: 'tracked' | 'clean'
}

export interface SavedCopy {
  bytes: Uint8Array
  receipt: Receipt & {
    /** Other authors' revisions that were settled, and threads that got a reply or were resolved or reopened. */
    verdicts: number
    threads: number
  }
  notes: SaveNote[]
}

/**
 * A pure function of the original and the changes. It reads its own output back, and throws if that is not right.
 * Our changes are written first, where the original's offsets hold; then replies; then the verdicts on others' revisions.
 */
export async function saveCopy(
  document: WordDocument,
  changes: Changes,
  { author, date = new Date(), marks }: SaveOptions,
): Promise<SavedCopy> {
  const notes: SaveNote[] = []
  const note: AddNote = (block, kind) => notes.push({ block, message: NOTES[kind] })
  const isClean = marks === 'clean'
  const vetted = vetChanges(document, changes, !isClean, note)
  const { verdicts = [] } = vetted
  const rejectsAny = verdicts.some(({ verdict }) => verdict === 'reject')
  // A clean copy keeps our text inside another's insertion, where a rejection would take it along.
  const nests = isClean && !rejectsAny
  const { parts, ours, pieces, comments } = writeTracked(document, vetted, author.trim() || 'Stet', date, note, nests)
  const threads = new Map([
    ...(vetted.threads ?? []).map((change) => [change.comment, change] as const),
    ...comments.threads,
  ])
  const stages = new Stages(document, 1 + Number(threads.size > 0) + Number(verdicts.length > 0) + Number(isClean))

  let copy = await stages.next(parts)
  checkRejecting(document, copy, ours)
  const paragraphsCompared = checkAccepting(document, vetted, copy)
  checkParts(document, copy)
  if (threads.size > 0) {
    const before = copy
    copy = await stages.next(writeThreads(before, document, threads, comments))
    checkThreads(before, copy, threads)
    checkRejecting(document, copy, ours)
  }
  if (verdicts.length > 0) {
    const judge = judgeBy(document, verdicts)
    const before = copy
    copy = await stages.next(settled(before, judgeInCopy(document, judge, pieces)))
    checkVerdicts(document, copy, ours, judge)
    if (!rejectsAny) checkSameText(before, copy)
    else if (countOurs(copy, ours) < countOurs(before, ours)) notes.push({ block: '', message: WENT_WITH_REJECTED })
  }
  if (isClean) {
    const before = copy
    copy = await stages.next(settled(before, (mark) => (isOurs(mark, ours) ? 'accept' : undefined)))
    if (verdicts.length > 0) checkSameText(before, copy)
    else checkAccepting(document, vetted, copy)
  }

  const { changedParts } = stages
  const receipt: SavedCopy['receipt'] = {
    rejectingRestores: true,
    paragraphsCompared,
    untouchedParts: document.files.entries.length - changedParts.filter((name) => document.files.entry(name)).length,
    changedParts,
    revisions: isClean ? 0 : ours.size - comments.count,
    comments: comments.count,
    verdicts: verdicts.length,
    threads: vetted.threads?.length ?? 0,
    warnings: document.warnings,
  }
  return { bytes: stages.bytes, receipt, notes }
}

const WENT_WITH_REJECTED = {
  en: "Some changes or comments stood inside another author's insertion that you rejected, and went with it.",
  zh: '部分修改或批注位于你已拒绝的他人插入内容之中，已随之一并去除。',
}

function countOurs({ stories }: ReadBack, ours: ReadonlySet<number>): number {
  return stories.flatMap(({ ids }) => ids).filter(({ id }) => ours.has(id)).length
}

function settled(copy: ReadBack, judge: Judge): Map<string, Buffer> {
  return new Map(
    settleParts(copy, judge)
      .entries()
      .map(([part, root]) => [part, serialize(root)]),
  )
}

/** The copy from one stage of a save to the next. Only the last is compressed. */
class Stages {
  bytes: Buffer = Buffer.alloc(0)
  readonly #original: WordDocument
  readonly #parts = new Map<string, Buffer>()
  readonly #names = new Set<string>()
  #left: number

  constructor(original: WordDocument, count: number) {
    this.#original = original
    this.#left = count
  }

  get changedParts(): string[] {
    return [...this.#names]
  }

  /** `parts` is emptied, so that its memory is free for reading back. */
  async next(parts: Map<string, Buffer>): Promise<ReadBack> {
    const { files } = this.#original
    for (const [name, data] of parts) {
      this.#parts.set(name, data)
      this.#names.add(files.entry(name)?.name ?? name)
    }
    parts.clear()
    const isLast = --this.#left === 0
    if (!isLast && this.#parts.size === 0) return this.#original
    this.bytes = await repack(files, isLast ? this.#parts : new Map(this.#parts), { stored: !isLast })
    return readBack(this.bytes)
  }
}
