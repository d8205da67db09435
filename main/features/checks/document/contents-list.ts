import type { DocumentSource } from '../../../core/document.ts'
import { PAGE_NUMBER } from '../../../core/text/headings.ts'
import { defineCheck, type Fault } from './check.ts'
import { parseLabel } from '../../../core/text/labels.ts'
import { bodyOf, paragraphById, paragraphsOf, type Paragraph } from './parse/paragraphs.ts'
import { folded, sampleOf } from './parse/rivals.ts'
import { clip, essence, mention } from './parse/text.ts'

const MOST_SINGLE_FAULTS = 3

/** An entry or a heading, without its layout. */
interface Line {
  paragraph: Paragraph
  /** Where its page number, if any, begins. */
  end: number
  number: string
  title: string
  whole: string
  shown: string
}

function lineOf(paragraph: Paragraph): Line {
  const { block, text, zone, fields } = paragraph
  const page = fields.findLast(({ code }) => /^\s*PAGEREF/.test(code))?.start
  const cut = zone === 'contents' ? (page ?? (PAGE_NUMBER.exec(text) ?? /\s\d{1,4}\s*$/.exec(text))?.index) : undefined
  const end = text.slice(0, cut).replace(/[\s.…·]{1,300}$/, '').length
  const shown = `${block.label ?? ''} ${text.slice(0, end)}`.replace(/\s+/g, ' ').trim()
  const label = parseLabel(shown, true)
  return {
    paragraph,
    end,
    number: label?.path.join('.') ?? '',
    title: essence(shown.slice(label?.end ?? 0)),
    whole: essence(shown),
    shown,
  }
}

function isSame(entry: Line, heading: Line): boolean {
  if (entry.whole === heading.whole || essence(entry.paragraph.text) === heading.whole) return true
  const prefixed =
    !heading.number && heading.paragraph.block.label && entry.whole.endsWith(essence(heading.paragraph.text))
  return (
    Boolean(prefixed) ||
    (entry.title === heading.title && (!entry.number || !heading.number || entry.number === heading.number))
  )
}

function linkedHeading(document: DocumentSource, { fields }: Paragraph): Paragraph | undefined {
  const name = fields.map(({ code }) => /^\s*(?:PAGEREF|HYPERLINK\s+\\l)\s+"?([^\s"\\]+)/.exec(code)?.[1]).find(Boolean)
  const bookmark = name === undefined ? undefined : document.bookmarks().get(name)
  return bookmark && paragraphById(document).get(bookmark.block)
}

function differs(entry: Line, heading: Line | undefined): Fault {
  const [at, listed] = [mention(entry.paragraph.block, 0, entry.end), clip(entry.shown)]
  if (!heading)
    return {
      at,
      reason: {
        en: `The contents list has “${listed}”, but no heading reads so.`,
        zh: `目录中有“${listed}”，但正文中没有这个标题。`,
      },
    }
  return {
    at,
    related: [mention(heading.paragraph.block)],
    reason: {
      en: `The contents list says “${listed}”, but the heading is “${clip(heading.shown)}”.`,
      zh: `目录写的是“${listed}”，正文标题却是“${clip(heading.shown)}”。`,
    },
  }
}

function* unlisted(headings: readonly Line[], listed: ReadonlySet<Paragraph>, entry: Line): Generator<Fault> {
  const start = headings.findIndex(({ paragraph }) => listed.has(paragraph))
  const styled = headings
    .slice(start)
    .filter(
      ({ paragraph, title }) => paragraph.block.headingLevel && !paragraph.block.cell && title && paragraph.text.trim(),
    )
  for (const level of Map.groupBy(
    styled,
    ({ paragraph: { block } }) => `${block.headingLevel} ${block.styleName}`,
  ).values()) {
    const missing = level.filter(
      ({ paragraph, title }) => !listed.has(paragraph) && !/^(?:目录|(?:tableof)?contents)$/.test(title),
    )
    // A level that is mostly absent lies below the list's depth.
    if (missing.length * 3 > level.length) continue
    for (const { paragraph, shown } of missing) {
      const reason = {
        en: `The heading “${clip(shown)}” is missing from the contents list.`,
        zh: `目录中缺少标题“${clip(shown)}”。`,
      }
      yield { at: mention(paragraph.block), related: [mention(entry.paragraph.block)], reason }
    }
  }
}

/** A list that was generated before the pages were laid out. */
function onPageZero(entries: readonly Line[]): Fault[] {
  const zeros = entries.filter(({ paragraph, end }) => /^[\s.…·]+0\s*$/.test(paragraph.text.slice(end)))
  const count = zeros.length
  return folded(
    zeros.map(({ paragraph: { block } }) => mention(block, block.text.lastIndexOf('0'))),
    {
      en: `${count === 1 ? 'This entry of the contents list is' : `${count} entries of the contents list are`} on page 0. Update the list in Word.`,
      zh: `目录中有 ${count} 项的页码是 0，请在 Word 中更新目录。`,
    },
  )
}

/** Each entry's stretch of the body: between the headings of the nearest entries that were found. */
function stretchesOf(entries: readonly Line[], positions: ReadonlyMap<Line, number>): Map<Line, [number, number]> {
  let [from, to] = [-1, Infinity]
  const starts = entries.map((entry) => (from = positions.get(entry) ?? from))
  const ends = entries.toReversed().map((entry) => (to = positions.get(entry) ?? to))
  return new Map(entries.map((entry, i) => [entry, [starts[i]!, ends.at(-1 - i)!]]))
}

/** One update in Word mends a generated list, so its faults are one card. */
function outOfDate(faults: readonly Fault[], document: DocumentSource): Fault[] {
  const texts = sampleOf(faults.map(({ at }) => mention(document.block(at.block)!, at.start, at.end)))
  return folded(
    faults.map(({ at }) => at),
    {
      en: `The contents list differs from the headings in ${faults.length} places: ${texts.en}. Update it in Word.`,
      zh: `目录与正文标题有 ${faults.length} 处不符：${texts.zh}。请在 Word 中更新目录。`,
    },
  )
}

function* find(document: DocumentSource): Generator<Fault> {
  const entries = paragraphsOf(document)
    .filter(({ zone, text }) => zone === 'contents' && text.length < 400 && !/Error!|错误[!！]/.test(text))
    .map(lineOf)
    .filter(({ title }) => title)
  if (entries.length === 0) return
  yield* onPageZero(entries)
  const headings = bodyOf(document)
    .filter(({ text }) => text.length < 300)
    .map(lineOf)
  const byTitle = Map.groupBy(headings, ({ title }) => title)
  const byWhole = Map.groupBy(headings, ({ whole }) => whole)
  const byNumber = Map.groupBy(
    headings.filter(({ paragraph }) => paragraph.isHeading),
    ({ number, paragraph }) => `${paragraph.label?.style} ${number}`,
  )
  const listed = new Set<Paragraph>()
  const positions = new Map<Line, number>()
  const unmatched: [Line, Line | undefined][] = []
  for (const entry of entries) {
    const linked = linkedHeading(document, entry.paragraph)
    const alike = (
      byWhole.get(entry.whole) ??
      byWhole.get(essence(entry.paragraph.text)) ??
      byTitle.get(entry.title) ??
      []
    ).slice(0, 200)
    const candidates = [
      ...(linked ? [lineOf(linked)] : []),
      ...alike.filter(({ paragraph }) => !linked || (paragraph.isHeading && !listed.has(paragraph))),
    ]
    const same = candidates.filter((heading) => isSame(entry, heading))
    const match = same.find(({ paragraph }) => paragraph.block.headingLevel && !listed.has(paragraph)) ?? same[0]
    if (match) {
      listed.add(match.paragraph)
      positions.set(entry, match.paragraph.block.index)
    }
    // A TC field gives an entry its own wording.
    else if (!linked?.fields.some(({ code }) => /^\s*TC\b/.test(code)))
      unmatched.push([entry, linked ? candidates[0] : candidates.find(({ paragraph }) => paragraph.isHeading)])
  }
  // A list that matches almost nothing describes another volume.
  if (listed.size * 3 < entries.length && !unmatched.some(([, heading]) => heading)) return
  const stretches = stretchesOf(entries, positions)
  const faults = unmatched.map(([entry, found]) => {
    const [from, to] = stretches.get(entry)!
    // The same number, or the same title, comes again in other parts.
    const isInPlace = ({ paragraph }: Line): boolean =>
      !listed.has(paragraph) && from < paragraph.block.index && paragraph.block.index < to
    const numbered = entry.number ? byNumber.get(`${entry.paragraph.label?.style} ${entry.number}`) : undefined
    const isLinked = found && linkedHeading(document, entry.paragraph) === found.paragraph
    const heading = isLinked
      ? found
      : ([...(byTitle.get(entry.title) ?? []).filter(({ paragraph }) => paragraph.isHeading), ...(numbered ?? [])].find(
          isInPlace,
        ) ?? found)
    if (heading) listed.add(heading.paragraph)
    return differs(entry, heading)
  })
  if ([...listed].some(({ block }) => block.headingLevel))
    for (const fault of unlisted(headings, listed, entries[0]!)) faults.push(fault)
  const isGenerated = entries.some(({ paragraph }) => paragraph.fields.length > 0)
  yield* isGenerated && faults.length > MOST_SINGLE_FAULTS ? outOfDate(faults, document) : faults
}

export const contentsList = defineCheck({
  id: 'contents-list',
  title: { en: 'Contents list', zh: '目录' },
  category: 'consistency',
  find,
})
