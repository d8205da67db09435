import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { cellAt, gridsOf } from './parse/grids.ts'
import { isTyped, parseLabel, type Label } from '../../../core/text/labels.ts'
import { SERIAL_HEADER } from './parse/ledger.ts'
import { bodyOf, labelPlace, type Paragraph } from './parse/paragraphs.ts'

interface Item {
  paragraph: Paragraph
  label: Label
}

/** The siblings of one style that have been met so far. */
interface Sequence {
  last: Item
  /** After a fault both the old count and the new one may go on, so that one slip is one finding. */
  next: number[]
  /** Whether an item of a higher level has come since; it may then go on, or be another list. */
  closed: boolean
  /** The count of an outer list of the same style, inside which this one began. */
  outer?: number
}

/** A larger jump is more likely a year, a quantity or an extract than a slip. */
const LARGEST_SLIP = 3
const FIRST_YEAR = 1900
const INLINE_LABEL = /(?<=[\s。；;：:，,])(?=[(（①-⑳]|\w{1,3}[.、)）])|(?<=\S)(?=[(（]\w{1,3}[)）]|[B-H][.、])/g

function fault(item: Item, previous: Item): Fault {
  const [here, there] = [item, previous].map(({ label }) => label.text.trim())
  const isRepeat = item.label.path.join() === previous.label.path.join()
  return {
    at: labelPlace(item.paragraph),
    related: [labelPlace(previous.paragraph)],
    reason: isRepeat
      ? { en: `The number “${here}” is used twice.`, zh: `编号“${here}”重复。` }
      : { en: `The numbering goes from “${there}” to “${here}”.`, zh: `编号不连续：“${there}”之后是“${here}”。` },
  }
}

class Outline {
  private readonly sequences = new Map<string, Sequence>()
  private open: string[] = []

  /** A list does not run on past a heading, though its count may. */
  closeLists(): void {
    for (const sequence of this.sequences.values()) sequence.closed ||= !sequence.last.paragraph.isHeading
    this.open = this.open.filter((key) => !this.sequences.get(key)!.closed)
  }

  /** Numbers inside a paragraph count too: "A. yes  B. no" is followed by C. */
  skipInline(text: string): void {
    if (this.open.length === 0 || text.length > 3000) return
    const offsets = [...text.matchAll(INLINE_LABEL)].map(({ index }) => index)
    for (const label of offsets.flatMap((offset) => parseLabel(text.slice(offset, offset + 30)) ?? [])) {
      const next = this.sequences.get(keyOf(label))?.next
      const value = label.path.at(-1)!
      if (value === 1 || next?.includes(value)) next?.push(value + 1)
    }
  }

  /** 2a and 2b may follow 2, or stand in its place. */
  skipInserted(label: Label): void {
    const next = this.sequences.get(keyOf(label))?.next
    if (next?.includes(label.path.at(-1)!)) next.push(label.path.at(-1)! + 1)
  }

  /** "1. 3" after 1.2 is 1.3 with a stray space. */
  private rejoin(label: Label, text: string): Label {
    const spaced = label.style === '1.' && isTyped(label) ? /^ (\d{1,2})(?![\d.])/.exec(text.slice(label.end)) : null
    const sequence = this.sequences.get('dotted 2')
    if (!spaced || sequence?.last.label.path[0] !== label.path[0] || !sequence?.next.includes(Number(spaced[1])))
      return label
    const path = [label.path[0]!, Number(spaced[1])]
    return { ...label, style: 'dotted', path, text: label.text + spaced[0], end: label.end + spaced[0].length }
  }

  add(paragraph: Paragraph, read: Label, upcoming: Label | undefined): Fault | null {
    const label = this.disambiguate(this.rejoin(read, paragraph.text), upcoming)
    const item = { paragraph, label }
    const key =
      keyOf(label) + (paragraph.block.headingLevel && label.style !== 'dotted' && !label.named ? 'heading' : '')
    const sequence = this.sequences.get(key)
    const value = label.path.at(-1)!
    const verdict = sequence ? judge(item, sequence) : 'fine'
    if (verdict === 'unrelated' && label.style === 'dotted' && !paragraph.block.headingLevel) return null
    const depth = this.open.indexOf(key)
    const isNested = value === 1 && depth >= 0 && depth < this.open.length - 1
    const outer =
      value === sequence?.outer && !sequence.next.includes(value)
        ? undefined
        : (sequence?.outer ?? (isNested ? sequence!.next[0] : undefined))
    if (depth >= 0) for (const deeper of this.open.splice(depth + 1)) this.sequences.get(deeper)!.closed = true
    else this.open.push(key)
    const expected = sequence?.next[0] ?? value
    const owed = sequence?.next.includes(value)
      ? sequence.next.filter((number) => number > value + 1 && sequence.next.length > 2)
      : []
    const next = verdict === 'slip' ? [value + 1, expected + 1, expected] : [value + 1, ...owed]
    const keepsParent = verdict === 'slip' && sequence!.next.includes(value)
    this.sequences.set(key, {
      last: keepsParent
        ? { paragraph, label: { ...label, path: [...sequence!.last.label.path.slice(0, -1), value] } }
        : item,
      next,
      outer,
      closed: false,
    })
    // Word counts its own lists rightly, unless a typed number has been put among them.
    const repeatsTyped = sequence && isTyped(sequence.last.label) && sequence.last.label.path.at(-1) === value
    const changesList = paragraph.block.list?.id !== sequence?.last.paragraph.block.list?.id
    const isOurs =
      isTyped(label) || repeatsTyped || (paragraph.block.headingLevel && label.style !== 'dotted' && changesList)
    return verdict === 'slip' && isOurs ? fault(item, sequence!.last) : null
  }

  /** (i) is a letter after (h), unless (ii) follows it. */
  private disambiguate(label: Label, upcoming: Label | undefined): Label {
    if (label.roman === undefined) return label
    const style = label.style.replace('a', 'i').replace('A', 'I')
    const [letters, numerals] = [this.sequences.get(label.style), this.sequences.get(style)]
    const continuesNumerals = (numerals?.next.includes(label.roman) && !numerals.closed) || upcoming?.style === style
    const isLetter =
      letters &&
      Math.abs(letters.next[0]! - label.path[0]!) <= 1 &&
      !(upcoming?.style === style && upcoming.path[0] === label.roman + 1) &&
      !(continuesNumerals && label.roman > 1)
    return isLetter ? label : { ...label, style, path: [label.roman] }
  }
}

function keyOf({ style, path }: Label): string {
  return style === 'dotted' ? `dotted ${path.length}` : style
}

function judge({ label, paragraph }: Item, { last, next, closed, outer }: Sequence): 'fine' | 'slip' | 'unrelated' {
  const value = label.path.at(-1)!
  const [parent, lastParent] = [label, last.label].map(({ path }) => path.slice(0, -1).join())
  const isHeading = paragraph.isHeading && last.paragraph.isHeading
  if (parent !== lastParent) {
    if (value <= 1) return 'fine'
    const step = label.path.at(-2)! - last.label.path.at(-2)!
    const isNear = Math.abs(step) === 1 && label.path.slice(0, -2).join() === last.label.path.slice(0, -2).join()
    return isNear && (next.includes(value) || (step === 1 && value === 2)) ? 'slip' : 'unrelated'
  }
  if (next.includes(value) || (value === outer && label.style !== 'dotted')) return 'fine'
  const isRepeat = value === last.label.path.at(-1)
  const isOneList = ['dotted', '一、'].includes(label.style) || paragraph.block.index === last.paragraph.block.index + 1
  if (value <= 1 && !(isRepeat && !closed && isOneList && isTyped(label))) return 'fine'
  if (value >= FIRST_YEAR) return 'unrelated'
  if (closed && !label.named && label.style !== 'dotted') return 'unrelated'
  const reach = /[aA]/.test(label.style) && !label.named ? 2 : label.named || isHeading ? 10 : LARGEST_SLIP
  return Math.abs(value - next[0]!) <= reach ? 'slip' : 'unrelated'
}

function* inParagraphs(document: DocumentSource): Generator<Fault | null> {
  const paragraphs = bodyOf(document).filter(({ block }) => !block.inTextBox)
  const upcoming = new Map<Paragraph, Label>()
  paragraphs
    .filter(({ label }) => label)
    .forEach((paragraph, i, all) => all[i + 1] && upcoming.set(paragraph, all[i + 1]!.label!))
  let [main, inCell, cell] = [new Outline(), new Outline(), '']
  for (const paragraph of paragraphs) {
    const { block, label, section, text } = paragraph
    if (section.annex === block.id) main = new Outline()
    const position = block.cell ? `${block.cell.table} ${block.cell.row} ${block.cell.column}` : ''
    if (position !== cell) [inCell, cell] = [new Outline(), position]
    const outline = position ? inCell : main
    if (block.headingLevel) outline.closeLists()
    if (label?.inserted) outline.skipInserted(label)
    else if (label) yield outline.add(paragraph, label, upcoming.get(paragraph))
    // Clauses are sometimes laid out in a table, and then belong to the count outside it.
    if (position && label) main.skipInline(` ${label.text} x`)
    outline.skipInline(text)
  }
}

function* inSerialColumns(document: DocumentSource): Generator<Fault | null> {
  for (const { rows, headers, headerRows } of gridsOf(document).values()) {
    if (!SERIAL_HEADER.test(headers[0] ?? '') || /编|ref|item/i.test(headers[0]!)) continue
    const outline = new Outline()
    for (const row of rows.slice(headerRows)) {
      const paragraph = cellAt(row, 0)?.paragraphs[0]
      const [, number, suffix] = /^(\s*\d{1,3})(.*)/s.exec(paragraph?.block.label ?? paragraph?.text ?? '') ?? []
      const label = number && parseLabel(number, true)
      if (!label) continue
      if (paragraph!.block.label || /[^\s.、]|\d/.test(suffix!)) outline.skipInserted(label)
      else yield outline.add({ ...paragraph!, label }, label, undefined)
    }
  }
}

/** Word gives two headings one number when they belong to two lists, as happens after pasting. */
function* inAutomaticHeadings(document: DocumentSource): Generator<Fault> {
  const seen = new Map<string, Item>()
  const open: (Item | undefined)[] = []
  const reported = new Set<Item | undefined>()
  for (const paragraph of bodyOf(document)) {
    const { block, label, section, text } = paragraph
    if (!block.headingLevel || block.cell || !text.trim()) continue
    const [sibling, parent] = [open[block.headingLevel], open.slice(0, block.headingLevel).findLast(Boolean)]
    const item = label ? { paragraph, label } : undefined
    open.length = block.headingLevel
    open.push(item)
    // An annex, a volume or an unnumbered part counts afresh.
    if (
      section.annex === block.id ||
      (block.headingLevel === 1 && (item?.label.path[0] ?? 1) === 1 && sibling?.label.text !== label?.text)
    )
      seen.clear()
    if (!item) continue
    const twin = item.label.style === 'dotted' ? seen.get(item.label.path.join()) : sibling
    seen.set(item.label.path.join(), item)
    if (isTyped(item.label) || twin?.label.text !== item.label.text) continue
    // Each part may have its own 1.1; chapter 2 may not.
    const isOwnCount = twin !== sibling && parent && /部分|[编篇]|part|、/.test(parent.label.style)
    // The headings after it repeat for the same cause.
    if (!isOwnCount && !reported.has(sibling) && !reported.has(parent)) yield fault(item, twin)
    reported.add(item)
  }
}

function find(document: DocumentSource): Fault[] {
  const faults = [...inParagraphs(document), ...inSerialColumns(document)].filter((found) => found !== null)
  const reported = new Set(faults.map(({ at }) => at.block))
  return [...faults, ...inAutomaticHeadings(document).filter(({ at }) => !reported.has(at.block))]
}

export const numbering = defineCheck({
  id: 'numbering',
  title: { en: 'Numbering', zh: '编号顺序' },
  category: 'consistency',
  find,
})
