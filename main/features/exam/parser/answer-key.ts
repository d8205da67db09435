import { hasField, hasParts, type Draft } from './draft.ts'
import { append, marked } from './marked-text.ts'
import { readNumbering, splitFields, type Field, type Heading } from './syntax.ts'
import { isAsking, readLetters, readTruth, TRUTH, type NamedType } from './vocabulary.ts'

export interface KeyEntry {
  number: number
  text: string
}

const RANGE = /(\d{1,5})\s*[-~～—–－至]+\s*(\d{1,5})\s*题?\s*[.．、:：)]?\s*([^\d]+)/g
const SHORT = `(?:[A-JＡ-Ｊ](?:[、,，]?[A-JＡ-Ｊ])*|${TRUTH})`
const PAIR = new RegExp(
  `[(（第]?(\\d{1,5})\\s*题?\\s*[.．、:：)）—–-]?\\s*[(（]?\\s*(${SHORT})\\s*[)）]?[\\s,，;；、。.|]*`,
  'giy',
)
const GROUP = new RegExp(`${TRUTH}(?![a-z])|[A-Z]`, 'gi')

function rangeEntries(text: string): KeyEntry[] {
  if (!/^\d/.test(text)) return []
  const ranges = [...text.matchAll(RANGE)]
  const entries = ranges.flatMap(({ 1: from, 2: to, 3: answers = '' }) => {
    const count = Number(to) - Number(from) + 1
    const words = answers.split(/[\s,，;；、。./|]+/).filter(Boolean)
    const items = words.length === count ? words : (words.join('').normalize('NFKC').match(GROUP) ?? [])
    const fits = items.length === count && items.every((item) => readLetters(item) ?? readTruth(item))
    return fits ? items.map((item, at) => ({ number: Number(from) + at, text: item })) : []
  })
  const last = ranges.at(-1)
  return entries.length > 0 ? [...entries, ...wordedEntries(text.slice(last!.index + last![0].length))] : []
}

/** A line that can only be a key: "1-5 ABCDA", "1.A 2.BC 3.√". */
export function compactEntries(text: string): KeyEntry[] {
  const pairs = [...text.matchAll(PAIR)]
  const length = pairs.reduce((sum, match) => sum + match[0].length, 0)
  if (length < text.length) return rangeEntries(text)
  return pairs.map((match) => ({ number: Number(match[1]), text: match[2]! }))
}

/** "1. Paris  2. 1914  3. oxygen": cut only where the next number stands apart. */
function wordedEntries(text: string): KeyEntry[] {
  const numbering = readNumbering(text)
  if (!numbering?.number) return []
  const entries: KeyEntry[] = []
  let rest = text.slice(numbering.lead + numbering.length)
  for (let { number } = numbering; ; number++) {
    const next = new RegExp(
      `(?:[\\s；;，,。]|(?<=\\p{Script=Han}))${number + 1}\\s*(?:[、．]|\\.(?!\\d)|\\.(?=\\d{4}))`,
      'u',
    ).exec(rest)
    const hasOwnList = number === 1 && /(?:^|[:：\s])1\s*[.．、](?!\d)/.test(rest.slice(0, next?.index))
    if (!next || hasOwnList) return [...entries, { number, text: rest }]
    entries.push({ number, text: rest.slice(0, next.index).trim() })
    rest = rest.slice(next.index + next[0].length)
  }
}

/** Whether what follows an answer's label answers several questions. */
export function isKey(text: string): boolean {
  const [first, ...others] = wordedEntries(text)
  return compactEntries(text).length > 1 || (others.length > 1 && /^[A-J√×]+$/.test(first!.text))
}

function family(type: NamedType | undefined): string | undefined {
  return type?.endsWith('choice') ? 'choice' : type
}

/** Hands the entries of answer keys to the questions above them. Numbers may start again in each section. */
export class AnswerKey {
  readonly #waiting = new Map<number, Draft[]>()
  readonly #sections = new Set<Draft['section']>()
  #heading: Heading | undefined
  #topic: string | undefined
  #ordinal: string | undefined
  #last: Draft | undefined
  /** Cleared by a heading, after which no line continues the last entry. */
  #isInEntry = false
  #isTitled = false

  expect(draft: Draft): void {
    const number = draft.numbering?.number
    if (!number || draft.section.heading?.kind === 'instructions') return
    this.#sections.add(draft.section)
    const drafts = this.#waiting.get(number)
    if (drafts) drafts.push(draft)
    else this.#waiting.set(number, [draft])
  }

  open(heading?: Heading): void {
    this.#isTitled = heading?.kind === 'key'
    this.#heading = heading?.type ? heading : undefined
    this.#topic = this.#ordinal = this.#last = undefined
  }

  /** Questions that a finished key has passed over must not take the answers of the next one. */
  close(): void {
    const passed = this.#last?.first ?? -1
    for (const [number, drafts] of this.#waiting)
      this.#waiting.set(
        number,
        drafts.filter((draft) => draft.first > passed),
      )
    this.#sections.clear()
    for (const draft of [...this.#waiting.values()].flat()) this.#sections.add(draft.section)
  }

  /** Whether `heading` repeats one above, and so divides the key rather than ends it. */
  repeats(heading: Heading): boolean {
    const isSame = ({ type, topic, heading: own }: Draft['section']): boolean =>
      heading.form
        ? own?.form === heading.form
        : heading.type
          ? type === heading.type
          : topic === heading.title || own?.ordinal === (heading.ordinal ?? '')
    return [...this.#sections].some(isSame)
  }

  enter(heading: Heading): void {
    if (heading.kind === 'topic') this.#topic = heading.title
    this.#ordinal = heading.type ? undefined : heading.ordinal
    this.#isInEntry = false
    this.#heading = heading.type || heading.form ? heading : undefined
  }

  /** Returns false for a line that is no part of the key. */
  read(text: string, nextLine: string): boolean {
    const isPart = this.#isInEntry && this.#last && hasParts(this.#last) && /^[(（]\d/.test(text)
    const compact = isPart ? [] : compactEntries(text)
    const entries = compact.length > 0 ? compact : this.#isInAnswer(text, nextLine) ? [] : wordedEntries(text)
    if (entries.filter((entry) => this.#give(entry)).length > 0 || compact.length > 0) return true
    if (entries.length > 0) return false
    if (!this.#last?.keyed || !this.#isInEntry) return /^[A-J√×对错T]/.test(text) && this.#giveInOrder(text)

    const { text: more, fields } = splitFields(marked(text))
    const open = this.#last.keyed.at(-1)
    if (more.text !== '' && open && !this.#isWorded()) return false
    if (more.text !== '' && open) open.value = append(open.value, more)
    else if (more.text !== '') fields.unshift({ name: 'answer', value: more })
    this.#last.keyed.push(...fields)
    return true
  }

  /** Whether a numbered line is an item of a list inside the last entry. */
  #isInAnswer(text: string, nextLine: string): boolean {
    const { number, style } = readNumbering(text) ?? {}
    const last = this.#last
    if (!number || !last || !this.#isWorded()) return false
    if (style === 'bare' || (style === 'bracket' && last.numbering?.style !== style)) return true
    const soFar = last.keyed?.at(-1)?.value.text ?? ''
    const isAwaited = this.#waiting
      .get(number)
      ?.some((draft) => draft.first > last.first && this.#isUnderHeading(draft))
    if (number === 1) return !isAwaited || /(?:^|[:：])$/.test(soFar)
    const continuesList = soFar
      .split('\n')
      .some((line) => readNumbering(line)?.number === number - 1 && !/^[(（]/.test(line))
    const isNextEntry =
      isAwaited && number === last.numbering!.number! + 1 && readNumbering(nextLine)?.number !== number
    return continuesList && !isNextEntry
  }

  /** Whether the last entry is running text, which further lines may continue. */
  #isWorded(): boolean {
    return (
      this.#isInEntry &&
      this.#last !== undefined &&
      (this.#last.keyed?.at(-1)?.name !== 'answer' || !takesLetters(this.#last))
    )
  }

  /** A key without numbers, "ABCDA BBCDA", is taken only where it has exactly one answer for each question. */
  #giveInOrder(text: string): boolean {
    const items = text.replace(/[\s,，、]/g, '').match(GROUP) ?? []
    const drafts = [...this.#waiting.values()].flat().filter((draft) => !draft.keyed && this.#isUnderHeading(draft))
    if (items.length !== drafts.length || items.join('').length !== text.replace(/[\s,，、]/g, '').length) return false
    drafts.sort((a, b) => a.first - b.first)
    for (const [at, draft] of drafts.entries()) draft.keyed = [{ name: 'answer', value: marked(items[at]!) }]
    return true
  }

  #isUnderHeading({ section }: Draft): boolean {
    if (this.#heading?.form) return section.heading?.form === this.#heading.form
    const wanted = this.#heading?.type
    if (!wanted || !section.type || wanted === section.type) return true
    return (wanted === 'choice' || section.type === 'choice') && family(wanted) === family(section.type)
  }

  #give({ number, text }: KeyEntry): boolean {
    const split = splitFields(marked(text))
    const fields: Field[] =
      split.text.text === '' ? split.fields : [{ name: 'answer', value: split.text }, ...split.fields]
    const answer = fields.findLast((field) => field.name === 'answer')?.value.text ?? ''
    const isLetters = readLetters(answer)?.rest === '' && !readTruth(answer)
    // Without a title, numbered text may be any list, and answers only what is plainly a question.
    const isTrusted = this.#isTitled || readTruth(answer)?.rest === ''
    const all = (this.#waiting.get(number) ?? []).filter(
      (draft) =>
        this.#isUnderHeading(draft) &&
        (isTrusted || isEvidentQuestion(draft)) &&
        (!isLetters || draft.options.length > 0 || draft.section.type || isShaped(draft)),
    )
    const named = all.filter(({ section }) =>
      this.#topic ? section.topic === this.#topic : section.heading?.ordinal === (this.#ordinal ?? ''),
    )
    const free = (named.length > 0 ? named : all).filter((draft) => !draft.keyed)
    const unanswered = free.filter((draft) => !hasField(draft, 'answer'))
    const ahead = unanswered.filter((draft) => draft.first > (this.#last?.first ?? -1))
    // Numbered instructions above the first question have the same numbers.
    const draft = (this.#last ? undefined : ahead.find(isEvidentQuestion)) ?? ahead[0] ?? unanswered[0] ?? free[0]
    if (!draft) return false
    draft.keyed = fields
    this.#last = draft
    this.#isInEntry = true
    return true
  }
}

function takesLetters({ options, keyed }: Draft): boolean {
  return options.length > 0 || readTruth(keyed?.[0]?.value.text ?? '')?.rest === ''
}

function isShaped(draft: Draft): boolean {
  return draft.section.heading?.form !== undefined || hasParts(draft)
}

function isEvidentQuestion(draft: Draft): boolean {
  const { options, section, stem } = draft
  return options.length > 0 || isShaped(draft) || section.type !== undefined || stem.some(({ text }) => isAsking(text))
}
