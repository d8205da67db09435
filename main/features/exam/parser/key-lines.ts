import { AnswerKey, compactEntries, isKey } from './answer-key.ts'
import { provesQuestion } from './boundaries.ts'
import { hasParts, type Draft } from './draft.ts'
import type { Line } from './marked-text.ts'
import { readNumbering, splitFields, type Heading, type Numbering } from './syntax.ts'

/** The questions above a line, which a key brings to an end. */
interface Above {
  /** The draft that is still open, and the last number of a list inside it. */
  draft: Draft | undefined
  inner: Numbering | undefined
  drafts: readonly Draft[]
  endPassage(): void
  closeDraft(): void
}

/** Finds where answer keys begin and end, and hands their lines to the `AnswerKey`. */
export class KeyLines {
  isInKey = false
  readonly #lines: readonly Line[]
  readonly #key = new AnswerKey()

  constructor(lines: readonly Line[]) {
    this.#lines = lines
  }

  /** A new question ends the key, and waits for the next. */
  expect(draft: Draft): void {
    if (this.isInKey) this.#leaveKey()
    this.#key.expect(draft)
  }

  /** Whether the line is part of a key. */
  read(at: number, heading: Heading | undefined, above: Above): boolean {
    const [line, next] = [this.#lines[at]!, this.#lines[at + 1]?.text ?? '']
    const [field] = splitFields(line).fields
    const isOwn = above.draft !== undefined && hasParts(above.draft) && !this.isInKey
    const isLabelled = field?.name === 'answer' && isKey(field.value.text) && !isOwn
    const text = heading ? heading.rest : isLabelled ? field.value.text : line.text
    const entries = compactEntries(text).length
    const nextIsKey = compactEntries(next).length > 0 || this.#lines[at + 1]?.role === 'key'
    const startsList = entries === 1 && nextIsKey && !above.inner && readNumbering(text)?.style !== 'bracket'
    const opens =
      heading?.kind === 'key' ||
      line.role === 'key' ||
      (entries > 1 && !(isOwn && /^[(（]/.test(text))) ||
      isLabelled ||
      startsList
    if (opens && !this.isInKey) above.endPassage()
    if (!this.isInKey || heading?.kind === 'key') {
      if (above.drafts.length === 0 || !(opens || (heading && nextIsKey))) return false
      above.closeDraft()
      this.#key.open(heading)
      this.isInKey = true
    }
    if (heading && heading.kind !== 'key') {
      const questionsFollow = [1, 2].some((ahead) => provesQuestion(this.#lines, at + ahead, true))
      if (!opens && !nextIsKey && (questionsFollow || !this.#key.repeats(heading))) return this.#leaveKey()
      this.#key.enter(heading)
    }
    if (!opens && !heading && (line.role === 'question' || provesQuestion(this.#lines, at, true)))
      return this.#leaveKey()
    if (text === '' || this.#key.read(text, next) || heading || line.role) return true
    return readNumbering(text) ? this.#leaveKey() : false
  }

  #leaveKey(): false {
    this.#key.close()
    return (this.isInKey = false)
  }
}
