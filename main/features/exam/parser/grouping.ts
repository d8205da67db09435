import { compactEntries } from './answer-key.ts'
import { provesQuestion, startsQuestion } from './boundaries.ts'
import { endsInWords, hasField, isStemOnly, shareOptions, type Draft, type Section } from './draft.ts'
import { KeyLines } from './key-lines.ts'
import { append, join, marked, slice, type Line, type MarkedText } from './marked-text.ts'
import { leadingOption, readOptions, splitStem, type Option } from './options.ts'
import { formAskedIn } from './part-lines.ts'
import { passageAt, type Passage } from './passage.ts'
import { hasBracketedAnswer } from './stem.ts'
import {
  readHeading,
  readNumbering,
  splitFields,
  type Field,
  type FieldName,
  type Heading,
  type Numbering,
} from './syntax.ts'
import { isAsking, readLetters, readTruth } from './vocabulary.ts'

/** In lines. What goes on for longer is prose under a numbered title. */
const LONGEST_STEM = 80

/** Walks the lines once and gathers them into drafts. */
class Grouping {
  readonly drafts: Draft[] = []
  /** Headings, keys and shared passages: lines that are understood without being in a draft. */
  readonly understood = new Set<number>()
  readonly #lines: readonly Line[]
  readonly #keys: KeyLines
  /** Labels that this document puts above each stem, as its first question shows. */
  readonly #leadingNames = new Set<FieldName>()
  readonly #leading: Field[] = []
  #section: Section = {}
  #draft: Draft | undefined
  /** Plain lines whose owner shows only in what comes after them. */
  #loose: number[] = []
  /** The last number of a list inside the current draft. */
  #inner: Numbering | undefined
  #passage: Passage | undefined

  constructor(lines: readonly Line[]) {
    this.#lines = lines
    this.#keys = new KeyLines(lines)
    for (const [at, line] of lines.entries()) this.#read(line, at)
    this.#close()
    this.#endPassage()
    shareOptions(this.drafts)
  }

  #textAt(at: number): string {
    return this.#lines[at]?.text ?? ''
  }

  #read(line: Line, at: number): void {
    const heading = line.role ? undefined : this.#headingAt(line, at)
    const above = {
      draft: this.#draft,
      inner: this.#inner,
      drafts: this.drafts,
      endPassage: () => this.#endPassage(),
      closeDraft: () => this.#close(),
    }
    if (this.#keys.read(at, heading, above)) this.understood.add(at)
    else if (heading) this.#enter(heading, at)
    else this.#readText(line, at)
  }

  #headingAt(line: Line, at: number): Heading | undefined {
    const heading = readHeading(line)
    const next = this.#textAt(at + 1)
    const draft = this.#draft
    if (heading?.kind === 'topic' && leadingOption(next) === 0) return undefined
    if (!heading || !draft || this.#keys.isInKey) return heading
    // "参考答案：" alone on a line is this question's label, unless the questions before it lack answers too.
    if (heading.kind === 'key' && splitFields({ ...line, text: `${line.text}:` }).text.text === '') {
      const previous = this.drafts.at(-2)
      const startsKey = compactEntries(next).length > 0 || readHeading({ text: next }) || this.#lines[at + 1]?.role
      const othersWait =
        previous &&
        !hasField(previous, 'answer') &&
        previous.section.heading?.kind !== 'instructions' &&
        (previous.section === draft.section || !this.#lines.some((other) => other !== line && other.text === line.text))
      return startsKey ||
        hasField(draft, 'answer') ||
        (othersWait && (readNumbering(next) || /^[A-J√×\s]+$/.test(next)))
        ? heading
        : undefined
    }
    // A long answer may have its own 一、二、三.
    const isOutline = heading.kind === 'topic' && !line.headingLevel && !/^第|^[a-z]/i.test(line.text)
    const hasOutline = this.#loose.some((loose) => readHeading({ text: this.#textAt(loose) }))
    const restartsCount = readNumbering(next)?.number === 1
    return isOutline && endsInWords(draft) && ((hasOutline && !restartsCount) || !provesQuestion(this.#lines, at + 1))
      ? undefined
      : heading
  }

  #enter(heading: Heading, at: number): void {
    this.#close()
    this.#endPassage()
    this.understood.add(at)
    const { type, topic, heading: above } = this.#section
    // "（一）…" under "一、单选题" keeps the type; a new chapter does not.
    const isBelowType =
      /^[(（]/.test(this.#textAt(at)) || this.#lines[at]!.headingLevel! > 2 || above?.kind === 'instructions'
    const isTopic = heading.kind === 'topic'
    this.#section = {
      heading,
      type: isTopic && isBelowType ? type : heading.type,
      topic: isTopic ? heading.title : topic,
    }
    const line = this.#lines[at]!
    if (readNumbering(heading.rest)?.number === 1) this.#readText({ ...line, ...slice(line, -heading.rest.length) }, at)
  }

  #readText(line: Line, at: number): void {
    const numbering = readNumbering(line.text)
    const passage = passageAt(line, {
      at,
      numbering,
      draft: this.#draft,
      passage: this.#passage,
      section: this.#section,
    })
    if (passage) {
      this.#close()
      this.#endPassage()
      this.#passage = passage
      return
    }
    if (this.#isInForm(line, at, numbering)) return this.#extend(line, at)
    if (
      line.role === 'question' ||
      (numbering &&
        startsQuestion(numbering, {
          lines: this.#lines,
          at,
          draft: this.#draft,
          previous: this.drafts.at(-1),
          inner: this.#inner,
        }))
    ) {
      this.#close()
      const body = numbering
        ? join([slice(line, 0, numbering.lead), slice(line, numbering.lead + numbering.length)])
        : line
      this.#open(at, [], numbering).isCertain = line.role === 'question'
      this.#addStem(body, at)
      const { stem, section } = this.#draft!
      const asked = formAskedIn(stem[0]?.text ?? '')
      if (
        asked === 'matching' &&
        this.#draft!.options.length === 0 &&
        section.type !== 'true_false' &&
        !section.type?.endsWith('choice')
      )
        this.#draft!.form = asked
      return
    }
    if (numbering && numbering.style !== 'bare') this.#inner = numbering

    const { text, fields } = splitFields(line)
    const options = this.#optionsIn(text, at)
    if (options.length > 0) this.#addOptions(options, at)
    else if (text.text !== '') return this.#addPlain(line, at, fields.length > 0)
    this.#addFields(fields, at)
  }

  #endPassage(): void {
    const gaps = this.#passage?.unaskedGaps() ?? []
    for (const { at, number } of gaps) this.#open(at, [], { number, style: 'dot', length: 0 }).isGap = true
    if (gaps.length > 0) this.#close()
    this.#passage = undefined
  }

  /** Whether a line goes whole into the stem of a question with lists to match, or with options under each part. */
  #isInForm(line: Line, at: number, numbering: Numbering | undefined): boolean {
    const draft = this.#draft
    if (!draft?.numbering || draft.fields.length > 0 || line.role || splitFields(line).fields.length > 0) return false
    const own = draft.numbering
    const isNextPart =
      numbering?.style === 'bracket' && own.style !== 'bracket' && numbering.number === (this.#inner?.number ?? -1) + 1
    if (!draft.form && isNextPart && draft.options.length > 1) {
      draft.stem.push(...draft.options.splice(0).map(({ marker, body }) => join([marker, body], ' ')))
      draft.form = 'parts'
    }
    if (!draft.form) return false
    if (!numbering || numbering.style === 'bare') return true
    const isNextItem =
      numbering.number === (this.#inner?.number ?? 0) + 1 && (!this.#inner || this.#inner.style === numbering.style)
    if (
      numbering.style === own.style &&
      !(
        isNextItem &&
        !provesQuestion(this.#lines.slice(at, at + 1), 0) &&
        !isAsking(line.text.replace(/[_＿]+|[(（]\s*[)）]/g, ''))
      )
    )
      return false
    this.#inner = numbering
    return true
  }

  #optionsIn(text: MarkedText, at: number): Option[] {
    const draft = this.#draft
    const options = readOptions(text, draft?.options.length ?? 0, this.#textAt(at + 1))
    if (options.length === 0 || !draft?.fields.some(({ name }) => name === 'answer' || name === 'explanation'))
      return options
    // An explanation may go through the options again, but an answer may also stand above them.
    const isAboveOptions =
      !hasField(draft, 'explanation') && !endsInWords(draft) && options[0]!.index >= draft.options.length
    const stem = this.#textAt(this.#loose.at(-1) ?? -1)
    const hasNewStem =
      options[0]!.index === 0 && stem !== '' && (!endsInWords(draft) || !draft.numbering || isAsking(stem))
    return isAboveOptions || hasNewStem ? options : []
  }

  #addStem(body: MarkedText, at: number): void {
    const draft = this.#draft!
    const { text, fields } = splitFields(body)
    // A stem may itself start with a word that is also a label: "解释：通货膨胀".
    const isLabel =
      text.text === '' && fields[0]?.name !== 'type' && fields[0]?.name !== 'difficulty' && draft.stem.length === 0
    // In a cloze the number is followed by the options alone.
    const bare = draft.passage && draft.stem.length === 0 ? readOptions(text, 0, this.#textAt(at + 1)) : []
    const { stem, options } =
      bare.length > 0 ? { stem: marked(''), options: bare } : splitStem(isLabel ? body : text, this.#textAt(at + 1))
    if (stem.text !== '') draft.stem.push(stem)
    draft.options.push(...options)
    if (!isLabel) draft.fields.push(...fields)
    draft.last = at
  }

  #addPlain(line: Line, at: number, hasFields: boolean): void {
    if (line.headingLevel) this.#close()
    const draft = this.#draft
    if (!draft && this.#passage?.endsBefore(at)) return void this.#passage.lines.push({ at, text: line.text })
    const isWhole =
      hasFields || hasBracketedAnswer(line.text) || splitStem(line, this.#textAt(at + 1)).options.length > 2
    const isOpen =
      draft &&
      isStemOnly(draft) &&
      draft.stem.length < LONGEST_STEM &&
      !hasBracketedAnswer(draft.stem.at(-1)?.text ?? '')
    const isUnderType =
      !draft?.numbering && this.#section.type !== undefined && isAsking(line.text) && !readNumbering(line.text)
    if (isOpen && (draft.numbering || !isUnderType)) return this.#addStem(line, at)
    const isTruth = draft && readTruth(line.text)?.rest === '' && !hasField(draft, 'answer')
    if (isTruth || (draft?.last === at - 1 && !hasField(draft, 'answer') && readLetters(line.text)?.rest === ''))
      return this.#addFields([{ name: 'answer', value: line }], at)
    const isInExplanation = draft?.numbering && endsInWords(draft)
    if (isInExplanation && hasFields) {
      const { text, fields } = splitFields(line)
      this.#settle()
      this.#extend(text, at)
      return this.#addFields(fields, at)
    }
    if (isInExplanation || !(isWhole || isUnderType)) return void this.#loose.push(at)
    this.#close()
    this.#open(at, [])
    this.#addStem(line, at)
  }

  #addOptions(options: Option[], at: number): void {
    let draft = this.#draft
    const isSecondSet = options[0]!.index === 0 && draft !== undefined && draft.options.length > 0
    if (!draft || (this.#loose.length > 0 && options[0]!.index === 0)) draft = this.#openUnnumbered()
    else if (isSecondSet) {
      // What looked like options was a dialogue or a list in the stem.
      draft.stem.push(...draft.options.splice(0).map(({ marker, body }) => join([marker, body], ' ')))
    }
    if (!draft) return
    this.#settle()
    const [only] = options
    const isReply = draft.numbering?.style === 'word' && only!.index === 0 && /[:：]/.test(only!.marker.text)
    if (isReply && options.length === 1 && leadingOption(this.#textAt(at + 1)) !== 1)
      draft.fields.push({ name: 'answer', value: only!.body })
    else draft.options.push(...options)
    draft.last = at
  }

  #addFields(fields: Field[], at: number): void {
    for (const field of fields) {
      const isAbout = field.name === 'type' || field.name === 'difficulty' || field.name === 'tags'
      if (isAbout && this.drafts.length === 0) this.#leadingNames.add(field.name)
      if (this.#leadingNames.has(field.name)) {
        this.#leading.push(field)
        this.understood.add(at)
        continue
      }
      const current = this.#draft
      const isNew = !current || (field.name === 'answer' && hasField(current, 'answer') && this.#loose.length > 0)
      const draft = isNew && field.name === 'answer' ? this.#openUnnumbered() : current
      if (!draft) continue
      this.#settle()
      draft.last = at
      if (field.name !== 'options') draft.fields.push(field)
      else draft.options.push(...readOptions(field.value, 0, this.#textAt(at + 1)))
    }
  }

  /** Options or an answer have come with no stem: the loose lines before them are one. */
  #openUnnumbered(): Draft | undefined {
    const loose = this.#loose
    const afterGap = loose.findLastIndex((at) => this.#lines[at]!.afterGap)
    const isAllStem = this.#draft && !endsInWords(this.#draft) && loose.length <= 6
    const stem = loose.splice(afterGap >= 0 && loose.length - afterGap <= 6 ? afterGap : isAllStem ? 0 : -1)
    if (stem.length === 0) return undefined
    this.#close()
    return this.#open(
      stem[0]!,
      stem.map((at) => this.#lines[at]!),
    )
  }

  #open(at: number, stem: MarkedText[], numbering?: Numbering): Draft {
    const draft: Draft = {
      numbering,
      section: this.#section,
      stem,
      options: [],
      fields: [],
      leading: this.#leading.splice(0),
      first: at,
      last: at,
    }
    const passage = this.#passage
    if (numbering?.number && passage?.isFor(numbering.number)) {
      draft.passage = passage.text
      for (const line of passage.lines) this.understood.add(line.at)
      passage.isTaken = true
    }
    this.drafts.push(draft)
    this.#keys.expect(draft)
    return (this.#draft = draft)
  }

  #close(): void {
    const lastOption = this.#draft?.fields.length === 0 ? this.#draft.options.at(-1) : undefined
    if (this.#draft && (endsInWords(this.#draft) || lastOption?.body.text === '')) this.#settle()
    this.#draft = this.#inner = undefined
    this.#loose = []
  }

  /** The draft goes on after the loose lines, so they continue whatever stood before them. */
  #settle(): void {
    for (const at of this.#loose.splice(0)) this.#extend(this.#lines[at]!, at)
  }

  #extend(text: MarkedText, at: number): void {
    const draft = this.#draft!

    const field = draft.fields.at(-1)
    const option = draft.options.at(-1)
    if (field) field.value = append(field.value, text)
    else if (option) option.body = append(option.body, text)
    else draft.stem.push(text)
    draft.last = at
  }
}

export function groupLines(lines: readonly Line[]): Pick<Grouping, 'drafts' | 'understood'> {
  return new Grouping(lines)
}
