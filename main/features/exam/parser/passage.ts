import { endsInWords, isStemOnly, type Draft, type Section } from './draft.ts'
import type { Line } from './marked-text.ts'
import { leadingOption } from './options.ts'
import { gapsIn } from './part-lines.ts'
import { announcesPassage, readPassageRange, splitFields, type Numbering } from './syntax.ts'

interface Position {
  at: number
  numbering: Numbering | undefined
  /** What is still open above the line. */
  draft: Draft | undefined
  passage: Passage | undefined
  section: Section
}

/** Text that several questions share. */
export class Passage {
  readonly lines: { at: number; text: string }[] = []
  isTaken = false
  /** The numbers of its first and last question, where it names them. */
  readonly #range: readonly [number, number] | undefined

  constructor(range: readonly [number, number] | undefined) {
    this.#range = range
  }

  get text(): string {
    return this.lines.map(({ text }) => text).join('\n')
  }

  endsBefore(at: number): boolean {
    return this.lines.at(-1)?.at === at - 1
  }

  isFor(number: number): boolean {
    if (this.#range) return number >= this.#range[0] && number <= this.#range[1]
    const gaps = gapsIn(this.text)
    return gaps.length > 1 ? gaps.includes(number) : number >= 1
  }

  /** With no questions on it, each of its numbered gaps is one. */
  unaskedGaps(): { at: number; number: number }[] {
    return this.isTaken ? [] : this.lines.flatMap(({ at, text }) => gapsIn(text).map((number) => ({ at, number })))
  }
}

/** Whether a plain line opens a passage that names no questions: it says so, has numbered gaps, or its heading tells. */
function startsPassage(line: Line, { at, numbering, draft, passage, section }: Position): boolean {
  const isInPassage = !draft && passage?.endsBefore(at)
  if (
    isInPassage ||
    (numbering && numbering.style !== 'bare') ||
    (draft && isStemOnly(draft) && !draft.section.heading?.form)
  )
    return false
  if (announcesPassage(line.text)) return true
  if (draft && (isStemOnly(draft) ? gapsIn(line.text).length > 0 || draft.form : endsInWords(draft))) return false
  if (leadingOption(line.text) !== undefined || splitFields(line).fields.length > 0) return false
  const form = section.heading?.form
  const mayBeOwn = draft && (isStemOnly(draft) || draft.options.at(-1)?.body.text === '')
  return (!mayBeOwn && (form === 'reading' || form === 'cloze')) || gapsIn(line.text).length > 1
}

/** The passage that begins with this line, if one does. */
export function passageAt(line: Line, position: Position): Passage | undefined {
  const { at, numbering } = position
  const isNumbered = numbering && numbering.style !== 'bare' && numbering.style !== 'word'
  const range = isNumbered ? undefined : readPassageRange(line.text)
  if (!range && !startsPassage(line, position)) return undefined
  const passage = new Passage(range)
  passage.lines.push({ at, text: line.text })
  return passage
}
