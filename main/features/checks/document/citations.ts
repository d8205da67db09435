import { overlaps } from '../../../core/block.ts'
import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { MONTHS } from './parse/dates.ts'
import { paragraphsOf, type Paragraph } from './parse/paragraphs.ts'
import { folded } from './parse/rivals.ts'
import {
  after,
  append,
  before,
  clip,
  endOf,
  essence,
  matched,
  matches,
  mention,
  wordSet,
  type Mention,
} from './parse/text.ts'

interface Entry {
  paragraph: Paragraph
  number?: number
  /** The text before the year, where the authors stand. */
  authors: string
  /** By which an organisation is cited. */
  initials: string
  whole: string
}

interface Citation extends Mention {
  numbers?: number[]
  /** Ordinary words may have been read as names, so any one of these may match. */
  authors?: string[]
  year?: string
  /** From a reference manager's field. */
  titles?: string[]
}

const YEAR = '(?:1[89]|20)\\d\\d[a-z]?'
const NUMERIC = /[[［]\s?(\d{1,3}(?:\s?[,，、;–—~～-]\s?\d{1,3})*)\s?(?:,\s?pp?\.\s?[\d–-]+)?[\]］]/g
const SURNAME = "\\p{Lu}[\\p{L}’'-]+"
const AUTHORS = `(${SURNAME}(?:(?:, |,? (?:and|&) |[和与、]| )${SURNAME}){0,5})(?: et al\\.?|\\s?等人?)?(?:[’']s)?|([\\u4e00-\\u9fff、]{2,14}?)(?:等人?)?`
const YEARS = `(${YEAR}(?:[,，]\\s?(?:${YEAR}|[a-z]\\b))*)`
const NARRATIVE = new RegExp(`(?:${AUTHORS})\\s?[(（]${YEARS}(?:[,:，：][^()（）]{0,16})?[)）]`, 'gu')
const PARENTHETICAL = new RegExp(
  `(?<=[(（;；]\\s?(?:(?:see|also|e\\.g\\.|cf\\.|van|von|de|der|den),? |参?见){0,3})(?:${AUTHORS})(?:[,，]\\s?| )${YEARS}(?=[,:，：;；)）])`,
  'gu',
)
const NOT_AUTHORS =
  wordSet(`${MONTHS.join(' ')} Spring Summer Autumn Fall Winter Act Regulations Code Since In From Until Table Figure
  Version Edition Census Survey Copyright Year FY Phase Wave Directive Convention Agreement Conference Plan Standard`)
const BRACKETED_NUMBER = /^\s*[[［](\d{1,4})[\]］]/
const OPTIONAL_LIST = /further|阅读/i

function numbersIn(list: string): number[] {
  return list.split(/[,，、;]/).flatMap((part) => {
    const [from = 0, to = from] = part.split(/[–—~～-]/).map(Number)
    return Array.from({ length: Math.max(1, to - from + 1) }, (_, i) => from + i)
  })
}

function entryOf(paragraph: Paragraph): Entry {
  const { block, text, label } = paragraph
  const number =
    BRACKETED_NUMBER.exec(block.label ?? text)?.[1] ?? (label?.style.includes('1') ? label.path[0] : undefined)
  const year = text.search(/(?:1[89]|20)\d\d/)
  return {
    paragraph,
    number: number === undefined ? undefined : Number(number),
    authors: plain(text.slice(0, year < 0 ? 80 : year)),
    initials: plain(text.slice(0, 80).replace(/[^A-Z]/g, '')),
    whole: plain(text),
  }
}

function plain(text: string): string {
  return essence(text.normalize('NFD'))
}

function* citationsIn({ block, text, fields }: Paragraph): Generator<Citation> {
  const managed = fields.filter(({ code }) => /CSL_CITATION|EN\.CITE/.test(code))
  const titled = managed.flatMap((field) => {
    const titles = matches(field.code, /"title":\s?"((?:[^"\\]|\\.)+)"|<title>([^<]+)</g).map((match) =>
      plain(
        (match[1] ?? match[2]!)
          .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
          .replace(/<[^>]+>|&\w+;/g, ''),
      ),
    )
    return titles.length > 0 ? { ...mention(block, field.start, field.end), titles } : []
  })
  yield* titled
  const isFree = (at: Mention): boolean => !titled.some((field) => overlaps(field, at))
  for (const match of matches(text, NUMERIC)) {
    const [at, numbers, lead] = [matched(block, match), numbersIn(match[1]!), before(text, match.index, 24)]
    const isInterval =
      numbers.includes(0) ||
      /(?:[∈=×]|区间|范围|取值|数组|向量|维度|\b(?:interval|range|array|vector|shape|scale|between))(?:[\s为是在:：]|of|is)*$/i.test(
        lead,
      ) ||
      /^\s?(?:区间|范围|之间|内)/.test(after(text, endOf(match)))
    // At the start of a line, [2] numbers an item of some other list.
    if (!isInterval && !/(?:^\s*|\b[a-zA-Z]|_\w+)$/.test(lead) && isFree(at)) yield { ...at, numbers }
  }
  if (!/[(（][^()（）]{0,200}(?:1[89]|20)\d\d/.test(text)) return
  for (const match of [...matches(text, NARRATIVE), ...matches(text, PARENTHETICAL)]) {
    const at = matched(block, match)
    const names = match[1]?.split(/[, &和与、]+/).filter((name) => name !== 'and')
    if (!isFree(at) || names?.some((name) => NOT_AUTHORS.has(name))) continue
    // Chinese has no spaces, so a name is the last two or three characters before each link.
    const authors =
      names ??
      match[2]!
        .split(/[、和与及]/)
        .flatMap((part) => [part.slice(-3), part.slice(-2)])
        .filter((name) => name.length > 1)
    let year = ''
    for (const part of match[3]!.split(/[,，]\s?/)) {
      year = /^\d/.test(part) ? part : year.slice(0, 4) + part
      yield { ...at, authors: authors.map((name) => plain(name.replace(/[’']s$/, ''))), year }
    }
  }
}

/** Whether a citation that matches no entry is one at all: 报告（2020） and "in Beijing (2008)" are not. */
function isSurelyCitation({ text, numbers, titles, start, end }: Citation, paragraph: Paragraph): boolean {
  if (numbers ?? titles) return true
  if (/et al|等|&/.test(text)) return true
  if (/^\p{Script=Latin}/u.test(text)) {
    const isPlaceOrThing =
      /\b(?:in|at|the|to|of) $/i.test(before(paragraph.text, start)) &&
      !/according to $/i.test(before(paragraph.text, start))
    return !isPlaceOrThing && !/^[A-Z]{2}/.test(text)
  }
  return /^[\u4e00-\u9fff]{2,4}[,，]\s?\d{4}/.test(text) || /^(?:[认指提发]|的?研究)/.test(after(paragraph.text, end))
}

function* compare(citations: readonly [Citation, Paragraph][], entries: readonly Entry[]): Generator<Fault> {
  const byNumber = new Map(
    entries.flatMap((entry) => (entry.number === undefined ? [] : [[entry.number, entry] as const])),
  )
  const byYear = new Map<string, Entry[]>()
  for (const entry of entries)
    for (const year of new Set(entry.paragraph.text.match(/(?:1[89]|20)\d\d/g))) append(byYear, year, entry)
  const byTitle = new Map<string, Entry[]>()
  const withTitle = (title: string): Entry[] =>
    byTitle.get(title) ??
    byTitle
      .set(
        title,
        entries.filter(({ whole }) => whole.includes(title.slice(0, 40))),
      )
      .get(title)!
  const lookUp = ({ numbers, titles, authors, year }: Citation): Entry[][] => {
    if (titles) return titles.map(withTitle)
    if (numbers) return numbers.map((number) => (byNumber.has(number) ? [byNumber.get(number)!] : []))
    return [
      (byYear.get(year!.slice(0, 4)) ?? []).filter(
        (entry) =>
          authors!.some(
            (name) => entry.authors.includes(name) || (name.length > 2 && entry.initials.startsWith(name)),
          ) && entry.paragraph.text.includes(year!),
      ),
    ]
  }
  const cited = new Set<Entry>()
  const missing: Citation[] = []
  const hits = { numeric: 0, named: 0 }
  for (const [citation, paragraph] of citations) {
    const found = lookUp(citation)
    for (const entry of found.flat()) cited.add(entry)
    if (found.every((some) => some.length > 0)) hits[citation.numbers ? 'numeric' : 'named']++
    else if (isSurelyCitation(citation, paragraph)) missing.push(citation)
  }
  for (const at of missing) {
    const followsStyle = at.numbers ? byNumber.size > 0 : at.titles || hits.named > hits.numeric || byNumber.size === 0
    if (followsStyle)
      yield {
        at,
        reason: {
          en: `The reference list has no entry for ${clip(at.text)}.`,
          zh: `参考文献中找不到“${clip(at.text)}”对应的条目。`,
        },
      }
  }
  const listed = entries.filter(
    (entry) =>
      !OPTIONAL_LIST.test(entry.paragraph.section.title) &&
      (byNumber.size > 0 ? entry.number !== undefined : /(?:1[89]|20)\d\d/.test(entry.whole)),
  )
  const uncited = listed.filter((entry) => !cited.has(entry))
  // A list that is mostly uncited is a reading list, or is cited in a way that is not read here.
  if (uncited.length * 2 > listed.length) return
  const count = uncited.length
  yield* folded(
    uncited.map(({ paragraph }) => mention(paragraph.block)),
    count > 1
      ? {
          en: `The text never cites ${count} entries of the reference list.`,
          zh: `有 ${count} 条参考文献未在正文中引用。`,
        }
      : { en: 'The text never cites this entry.', zh: '正文中没有引用这条文献。' },
  )
}

/** Whether a line of the list is the rest of the entry before it. */
function continuesEntry({ block, text, label }: Paragraph, last: Entry): boolean {
  if (block.label || BRACKETED_NUMBER.test(text)) return false
  if (last.number !== undefined) return !label || label.path[0]! > 999 || BRACKETED_NUMBER.test(last.paragraph.text)
  const lastText = last.paragraph.text
  return (
    /^\s*(?:\ufffc|[\d(（]|(?!v[ao]n|d[aeiu]|l[ae] )[a-z]|(?:In|Journal|Proceedings|Retrieved|Available|Vol)\b)/.test(
      text,
    ) ||
    /[,，:：;&]\s*$| [a-z]+\s*$/.test(lastText) ||
    (/\d{4}[a-z]?[)）]?\.?\s*$/.test(lastText) && lastText.length < 60 && !/\d{4}/.test(text.slice(0, 60)))
  )
}

function addEntry(entries: Entry[], paragraph: Paragraph): void {
  const last = entries.at(-1)
  if (last?.paragraph.section !== paragraph.section || !continuesEntry(paragraph, last))
    entries.push(entryOf(paragraph))
  else
    entries[entries.length - 1] = entryOf({
      ...last.paragraph,
      text: `${last.paragraph.text.slice(0, 2000)} ${paragraph.text}`,
    })
}

/** Each list of references answers for the text before it; the last also for appendices and notes. */
function* find(document: DocumentSource): Generator<Fault> {
  const paragraphs = paragraphsOf(document)
  if (!paragraphs.some(({ zone }) => zone === 'bibliography')) return
  const parts: { citations: [Citation, Paragraph][]; entries: Entry[] }[] = [{ citations: [], entries: [] }]
  for (const paragraph of paragraphs) {
    if (paragraph.zone === 'bibliography') addEntry(parts.at(-1)!.entries, paragraph)
    if (paragraph.zone !== 'prose') continue
    for (const citation of citationsIn(paragraph)) {
      if (parts.at(-1)!.entries.length > 0) parts.push({ citations: [], entries: [] })
      parts.at(-1)!.citations.push([citation, paragraph])
    }
  }
  const rest = parts.at(-1)!.entries.length === 0 ? parts.pop()!.citations : []
  const restarts = parts.filter(({ entries }) => entries.some(({ number }) => number === 1)).length > 1
  if (!restarts)
    yield* compare(
      [...parts.flatMap(({ citations }) => citations), ...rest],
      parts.flatMap(({ entries }) => entries),
    )
  else for (const { citations, entries } of parts) yield* compare(citations, entries)
}

export const citations = defineCheck({
  id: 'citations',
  title: { en: 'Citations', zh: '文献引用' },
  category: 'consistency',
  find,
})
