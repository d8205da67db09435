import type { Form } from '../question.ts'
import type { MarkedText } from './marked-text.ts'
import type { Option } from './options.ts'
import { answersInTurn, gapsIn } from './part-lines.ts'
import type { Field, Heading, Numbering } from './syntax.ts'
import { countBlanks, readLetters, readTruth, type NamedType } from './vocabulary.ts'

/** What the headings above a question say about it. */
export interface Section {
  heading?: Heading
  type?: NamedType
  topic?: string
}

/** Lines that stand together as a question would. Whether they are one is decided later. */
export interface Draft {
  numbering?: Numbering
  section: Section
  /** Text that it shares with its neighbours, such as a reading passage. */
  passage?: string
  stem: MarkedText[]
  options: Option[]
  fields: Field[]
  /** Labelled lines above the stem. */
  leading: Field[]
  /** What an answer key says about it. */
  keyed?: Field[]
  first: number
  last: number
  /** Its lines all belong to its stem, lists and options too, until `withParts` sorts them out. */
  form?: Form
  /** It is only a gap in its passage, and has no line of its own. */
  isGap?: boolean
  /** A table's structure shows that it is a question. */
  isCertain?: boolean
}

/** Under a heading that says to match, numbered items that are questions of their own share one lettered list. */
export function shareOptions(drafts: Draft[]): void {
  const items = drafts.filter(({ section, form }) => section.heading?.form === 'matching' && !form)
  for (const together of Map.groupBy(items, ({ section }) => section).values()) {
    const options = together.flatMap((draft) => draft.options)
    if (new Set(options.map(({ index }) => index)).size < options.length) continue
    for (const draft of together) draft.options = draft.numbering ? options : []
  }
}

export function hasField(draft: Draft, name: Field['name']): boolean {
  return draft.fields.some((field) => field.name === name)
}

export function isStemOnly(draft: Draft): boolean {
  return draft.options.length === 0 && !hasField(draft, 'answer') && !hasField(draft, 'explanation')
}

/** Whether the draft ends in running text: an explanation, or an answer that is more than a letter or a tick. */
export function endsInWords(draft: Draft): boolean {
  const field = draft.fields.at(-1)
  if (field?.name !== 'answer') return field?.name === 'explanation'
  const { text } = field.value
  if (/^(?:$|解[:：])/.test(text)) return true
  const hasBlank = draft.stem.some((line) => countBlanks(line.text) > 0)
  return draft.options.length === 0 && !hasBlank && (readTruth(text) ?? readLetters(text))?.rest !== ''
}

/** Whether "(1) B (2) C" would answer this draft's own parts, and not questions 1 and 2. */
export function hasParts({ form, stem, numbering }: Draft): boolean {
  if (form) return true
  const text = stem.map((line) => line.text).join('\n')
  return numbering?.style !== 'bracket' && (answersInTurn(text) || gapsIn(text).length > 1)
}
