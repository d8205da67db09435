import type { Block, Place } from '../../core/block.ts'
import { FACT_KINDS, factChanges, renumbers, triviality } from '../../core/compare/weigh.ts'
import type { FactChange, Knowledge, Passage } from '../../core/compare/weigh.ts'
import { locationsOf, type Location } from '../../core/location.ts'
import { placeOfRevision, type Revision } from '../../core/revision.ts'
import { sentenceAround } from '../../core/text/sentences.ts'
import type { Bilingual, Language, Wording } from '../../core/wording.ts'
import { inLanguage } from '../../core/wording.ts'
import type { WordDocument } from '../../docx/document.ts'
import { revisionsOf } from '../../docx/revisions/index.ts'

/** A tracked change, weighed. */
export interface Difference extends Passage {
  /** The id of its revision. */
  id: number
  kind: Revision['kind']
  /** `key` alters a fact. `minor` alters only spacing, punctuation, formatting or numbering. */
  importance: 'key' | 'wording' | 'minor'
  /** "Payment: 30 days → 45 days", or what kind of change it is. */
  summary: Bilingual
  facts: FactChange[]
  place?: Place
  location: Location
}

export interface Weighing extends Knowledge {
  describe(revision: Revision): Bilingual
}

const NAMES = {
  amount: { en: 'Amount', zh: '金额' },
  negation: { en: 'Negation', zh: '否定词' },
  qualifier: { en: 'Obligation or limit', zh: '义务或限定' },
  date: { en: 'Date', zh: '日期' },
  name: { en: 'Party or name', zh: '当事方或名称' },
  number: { en: 'Number', zh: '数字' },
  opposite: { en: 'Meaning', zh: '含义' },
  spacing: { en: 'Spacing', zh: '空格或分段' },
  punctuation: { en: 'Punctuation', zh: '标点' },
  numbering: { en: 'Numbering', zh: '编号' },
  contents: { en: 'Contents list', zh: '目录' },
  link: { en: 'Link, field or symbol', zh: '链接、域或符号' },
} satisfies Record<string, Bilingual>

const FORMATS: ReadonlySet<Revision['kind']> = new Set([
  'format',
  'paragraph-format',
  'numbering',
  'table-format',
  'section',
  'style',
])
/** Hiding text or striking it out changes what a document says. */
const SILENCING = /^(?:vanish|d?strike)$/
const RUN_IN_TITLE = /^[\s\d.()（）、]*((?:\p{Lu}[\p{L}-]+)(?: [\p{L}-]+){0,2}(?=[.:] )|\p{sc=Han}{2,10}(?=[：:]))/u
const LONGEST_TOPIC = 40
const LONGEST_READ = 4000

function passageOf(document: WordDocument, { places, deleted, inserted, kind }: Revision): Passage {
  const [first, last] = [places[0], places.at(-1)]
  const passage = {
    before: '',
    deleted: deleted.slice(0, LONGEST_READ),
    inserted: inserted.slice(0, LONGEST_READ),
    after: '',
  }
  // Whole paragraphs and rows have nothing to do with the sentence that follows them.
  const isWhole =
    first?.start === 0 &&
    [deleted, inserted].every((text) => text === '' || /[\n\t]$/.test(text)) &&
    /\S[^]*[\n]$/.test(deleted + inserted)
  if (!first || !last || isWhole || kind === 'move' || kind === 'cells' || kind.startsWith('row')) return passage
  const [opening = '', closing = ''] = [first, last].map(({ block }) => document.block(block)?.text)
  const before = opening.slice(sentenceAround(opening, { start: first.start, end: first.start }).start, first.start)
  const end = sentenceAround(closing, last).end
  return {
    ...passage,
    before,
    after: closing.slice(
      FORMATS.has(kind) && first.block === last.block ? first.start : FORMATS.has(kind) ? 0 : last.end,
      end,
    ),
  }
}

/** What a reader would call the place: the title that opens its paragraph or its row, or else its heading. */
function topicOf(document: WordDocument, block: Block | undefined, { heading }: Location): string | undefined {
  const row = block?.cell?.column ? document.scannedTable(block.cell.table)?.rows[block.cell.row] : undefined
  const rowTitle = row?.cells
    .slice(0, 2)
    .map(({ blocks }) => blocks[0]?.block)
    .find((first) => first !== block && /\p{L}/u.test(first?.text ?? ''))?.text
  const titles = [
    RUN_IN_TITLE.exec(block?.text ?? '')?.[1],
    rowTitle,
    heading?.replace(/^(?:[\d.]+|第.{1,5}?[章节条]|.{1,3}、)\s*/, ''),
  ]
  return titles.find((title) => title && title.length <= LONGEST_TOPIC)?.replace(/[\s:：]+$/, '')
}

function isRowNumber(document: WordDocument, block: Block | undefined, { deleted }: Passage): boolean {
  if (block?.cell?.column !== 0 || ![deleted, block.text].every((text) => /^\d{1,3}\.?$/.test(text))) return false
  const header = document.scannedTable(block.cell.table)?.rows[0]?.cells[0]?.blocks[0]?.block.text ?? ''
  return /^(?:序号|序|no\.?|#|s\/n|item)$/i.test(header.replace(/\s/g, ''))
}

function summarise(topic: Wording | undefined, facts: readonly FactChange[]): Bilingual {
  const say = (language: Language, colon: string, comma: string, adds: string, drops: string): string => {
    const changes = facts
      .slice(0, 2)
      .map(({ from, to }) => (from && to ? `${from} → ${to}` : `${to ? adds : drops}“${to || from}”`))
    return inLanguage(topic ?? NAMES[facts[0]!.kind], language) + colon + changes.join(comma)
  }
  return { en: say('en', ': ', '; ', 'adds ', 'drops '), zh: say('zh', '：', '；', '新增', '删去') }
}

function weigh(document: WordDocument, revision: Revision, location: Location, weighing: Weighing): Difference {
  const { id, kind, objects, properties } = revision
  const place = placeOfRevision(revision)
  const passage = passageOf(document, revision)
  const as = (importance: Difference['importance'], summary: Bilingual, facts: FactChange[] = []): Difference => ({
    id,
    kind,
    importance,
    summary,
    facts,
    ...passage,
    place,
    location,
  })
  const described = weighing.describe(revision)
  if (FORMATS.has(kind)) return as(properties.some(({ name }) => SILENCING.test(name)) ? 'wording' : 'minor', described)
  if (kind === 'move') return as('wording', described)

  const isIn =
    (pattern: RegExp) =>
    ({ block, start, end }: Place): boolean =>
      document.fields(block).some((field) => pattern.test(field.code) && field.start <= start && end <= field.end)
  if (place && revision.places.every(isIn(/^TOC\b/i))) return as('minor', NAMES.contents)
  // A cross-reference may now point elsewhere, so only the numbers that Word counts by itself fold away.
  const isCounted = place && place.start < place.end && revision.places.every(isIn(/^(?:SEQ|PAGEREF|PAGE|NUMPAGES)\b/i))
  const block = document.block(place?.block ?? '')
  const wholeLine = {
    ...passage,
    before: block?.text.slice(0, place!.start) ?? '',
    after: block?.text.slice(place!.end) ?? '',
  }
  if (isCounted || renumbers(wholeLine) || isRowNumber(document, block, passage)) return as('minor', NAMES.numbering)

  const facts = factChanges(passage, weighing)
  if (facts.length > 0) {
    const label = weighing.factsOf(passage.before + (passage.inserted || passage.deleted).slice(0, LONGEST_TOPIC)).label
    return as('key', summarise(label ?? topicOf(document, block, location), facts), facts)
  }
  const trivial = objects.length === 0 && !/^(?:row|cell)/.test(kind) && triviality(passage)
  if (trivial) return as('minor', NAMES[trivial])
  return as(
    'wording',
    objects.every((object) => object === 'field') && kind === 'replacement' && passage.deleted === passage.inserted
      ? NAMES.link
      : described,
  )
}

/** A fact altered inside a sentence is the easiest to miss, so it comes before one in a whole new paragraph. */
function rankOf({ importance, facts, before, after }: Difference): number {
  if (importance !== 'key') return importance === 'wording' ? 100 : 200
  const isWithin = before + after !== '' || facts.some(({ from, to }) => from && to)
  return FACT_KINDS.indexOf(facts[0]!.kind) + (isWithin ? 0 : FACT_KINDS.length)
}

/** Every tracked change of a document, those that matter first, and otherwise in order. */
export function differencesIn(document: WordDocument, weighing: Weighing): Difference[] {
  const locations = locationsOf(document.blocks)
  return revisionsOf(document)
    .map((revision) => {
      const index = document.block(placeOfRevision(revision)?.block ?? '')?.index
      return weigh(document, revision, locations[index ?? -1] ?? { story: 'body' }, weighing)
    })
    .sort((a, b) => rankOf(a) - rankOf(b))
}
