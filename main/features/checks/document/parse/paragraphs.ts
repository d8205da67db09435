import type { Block, BlockId } from '../../../../core/block.ts'
import type { DocumentSource, Field } from '../../../../core/document.ts'
import type { TextFormat } from '../../../../core/format.ts'
import { CHAPTER_RANK, looksLikeTitle, PAGE_NUMBER, rankOf } from '../../../../core/text/headings.ts'
import { anyNumber, SMALL_NUMERALS } from '../../../../core/text/numerals.ts'
import { annexOf, labelOf, parseLabel, type Label } from '../../../../core/text/labels.ts'
import { visibleDocument } from '../../../../core/text/visible-document.ts'
import { essence, fold, mention, perDocument, type Mention } from './text.ts'

export type Zone = 'prose' | 'contents' | 'bibliography' | 'code' | 'foreign'

/** The stretch of the body under one title, whether or not that has a heading style. */
export interface Section {
  title: string
  level: number
  parent?: Section
  /** The title of the annex that it lies in. */
  annex?: BlockId
  /** It describes earlier projects, whose names and facts rightly differ. */
  past: boolean
  lot?: string
}

/** A block with text, as the checks read it. */
export interface Paragraph {
  block: Block
  /** Folded, with web and mail addresses masked. Offsets are those of `block.text`. */
  text: string
  zone: Zone
  label: Label | null
  /** It has a heading style, or is a short numbered line. */
  isHeading: boolean
  section: Section
  fields: readonly Field[]
}

const ADDRESS =
  /(?:https?:\/\/|ftp:\/\/|www\.|\b[A-Z]:\\)[!#-'*-;=?-Z\\^-~]*[\w/]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|`[^`\n]{1,200}`/g
const CODE_TEXT =
  /^\s*(?:<[/?!]?[a-z][\w:.-]*[\s>/]|\/\/|\/\*|#include|[{}\])]+[;,]?\s*$|(?:import|package) [\w.*]+;|(?:def|function) \w+\(|(?:public|private|protected) (?:static|class|interface|void|[A-Z]\w+ \w+\())|(?:\w\([^()]{0,80}\)+;|[\w)>]\s?\{|[a-z][A-Z]\w*\([A-Z]\w+ \w+,|[a-z]\w* = \S.{0,120};)\s*$/
const CONTENTS_TITLE = /^(?:[图表总]?目录|目次|插图清单|(?:tableof)?contents|(?:list|table)of(?:figures|tables))$/
const CONTENTS_LINE = /(?:[.…·]{3}|……)\s*\(?\d{1,4}\)?\s*$/
const BIBLIOGRAPHY_TITLE =
  /^(?:(?:主要)?参考(?:文献|书目|资料)|引用文献|references?(?:list|cited)?|bibliography|(?:works|literature)cited|furtherreading|(?:延伸|推荐|扩展)阅读)$/
const AFTER_BIBLIOGRAPHY = /^(?:致谢|后记|作者简介|攻读|acknowledge?ments?$|index$|abouttheauthor)/
const PAST =
  /业绩|案例|(?:类似|同类|已完成?|以往|过往|历史|在建|完成的|承[接担]的)(?:项目|工程|合同)|(?:项目|工作)经[验历]|简历|履历|\b(?:past|previous|prior|similar|relevant|reference|completed) (?:projects?|performance|experience|contracts?|work)|case stud|track record|curriculum vitae|client references/i
const LOT_NUMBER = `[${SMALL_NUMERALS}]{1,3}|\\d{1,2}|[A-Z]\\b|[IVX]{1,4}\\b`
const LOT = new RegExp(
  `(${LOT_NUMBER})\\s?(?:标段|标包|号?包(?![括含装])|期(?=工程|项目))|(?:标段|标包|包件|包号|分包|采购包|(?<![\\u4e00-\\u9fff])包|\\b(?:Lot|LOT|Package|Phase))[\\s:：]?(${LOT_NUMBER})`,
)
/** Titles without a heading style rank below those with one. */
const UNSTYLED_LEVEL = 9
const LIST_ITEM_LEVEL = 25
const PLAIN_TITLE_LEVEL = 30

/** The rules know the conventions of Chinese and English only. */
function proseZone(text: string): Zone {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0
  const otherScript = count(/[\u0400-\u0e7f\u3040-\u30ff\uac00-\ud7af]/g)
  const otherWords = count(
    / (?:les?|la|des?|du|et|une?|der|die|das|und|el|los|il|och|og)(?= (?!al\b|seq|cetera|facto|jure|novo|minimis)[a-zà-ü])|[a-z][éèàçüöäñ]|\b[dl][’'][a-zé]/g,
  )
  const isForeign =
    otherScript * 4 > text.length ||
    (otherWords > 1 && otherWords > count(/\b(?:the|of|and|to|in|is)\b|[\u4e00-\u9fff]/g))
  return isForeign ? 'foreign' : 'prose'
}

export function isCodeFont({ font = '' }: TextFormat): boolean {
  return /consol|courier|mono(?!type)/i.test(font)
}

export function lotOf(text: string): string | undefined {
  const match = LOT.exec(text)
  const number = match?.[1] ?? match?.[2]
  return number && String(anyNumber(number) ?? number)
}

/** The outermost section around one. */
export function chapterOf(section: Section): Section {
  return section.parent?.parent ? chapterOf(section.parent) : section
}

/** Whether a section, or one around it, has such a title. */
export function liesUnder(section: Section | undefined, title: RegExp): boolean {
  return section !== undefined && (title.test(section.title) || liesUnder(section.parent, title))
}

export function mentionsPast(text: string): boolean {
  return PAST.test(text)
}

/** The paragraph's words after its number. */
export function titleOf({ text, label }: Pick<Paragraph, 'text' | 'label'>): string {
  return text.slice(label?.end ?? 0).trim()
}

/** The typed number, or the whole paragraph where the number is automatic. */
export function labelPlace({ block, label }: Paragraph): Mention {
  return label?.end ? mention(block, label.start, label.end) : mention(block)
}

function levelOf(block: Block, text: string, label: Label | null, isAnnex: boolean): number | null {
  if (block.cell || block.inTextBox) return null
  if (block.headingLevel) return block.headingLevel
  if (isAnnex) return 1
  if (!looksLikeTitle(text)) return null
  if (!label) return /项目|工程|project/i.test(text) && !PAST.test(text) ? PLAIN_TITLE_LEVEL + 1 : PLAIN_TITLE_LEVEL
  const rank = rankOf(label)
  return rank === undefined ? LIST_ITEM_LEVEL : rank <= CHAPTER_RANK ? 1 : UNSTYLED_LEVEL + rank
}

function enter(current: Section, title: string, level: number, annex: BlockId | undefined): Section {
  let parent = current
  while (parent.parent && parent.level >= level) parent = parent.parent
  // The chapters of an annex may have the same heading level as its title; an unstyled title may be a list of annexes.
  const inherited = level > 1 ? parent.annex : undefined
  return {
    title,
    level,
    parent,
    annex: annex ?? inherited,
    past: parent.past || PAST.test(title),
    lot: lotOf(title) ?? parent.lot,
  }
}

/** Follows the lists that a title opens: a contents list until the body begins, a bibliography until the next heading. */
class ZoneTracker {
  private open: 'contents' | 'bibliography' | null = null
  private firstEntry: string | null = null
  private titles = new Set<string>()
  private paged = false
  private level = 0

  zoneOf(
    block: Block,
    text: string,
    label: Label | null,
    fields: readonly Field[],
    isAnnex: boolean,
    next?: Block,
  ): Zone {
    const title = text.length < 60 ? essence(titleOf({ text, label })) : ''
    const style = block.styleName ?? ''
    if (CONTENTS_TITLE.test(title) && !block.cell) {
      ;[this.open, this.firstEntry, this.paged, this.titles] = ['contents', null, false, new Set()]
      return 'prose'
    }
    // The field often ends at the very start of the heading that follows it.
    const generated =
      /^(?:toc \d|table of figures|目录 ?\d)/i.test(style) ||
      fields.some(({ code, end }) => end > 0 && /^\s*TOC\b/.test(code))
    if (generated && this.open === 'contents') this.open = null
    if (this.open === 'contents' && this.continuesContents(block, text, label, isAnnex, next)) return 'contents'
    if ((generated && !block.headingLevel) || CONTENTS_LINE.test(text)) return 'contents'
    if (BIBLIOGRAPHY_TITLE.test(title) && !block.cell) {
      ;[this.open, this.level] = ['bibliography', block.headingLevel ?? 9]
      return 'prose'
    }
    const ends = (block.headingLevel ?? 10) <= this.level || isAnnex || label?.named || AFTER_BIBLIOGRAPHY.test(title)
    if (this.open === 'contents' || ends) this.open = null
    const listed =
      /bibliography|书目/i.test(style) || fields.some(({ code }) => /BIBLIOGRAPHY|_BIBL|EN\.REFLIST/.test(code))
    if ((this.open || listed) && !block.headingLevel) return 'bibliography'
    // A Chinese sentence may open with a tag that it describes.
    return text.length < 1000 && CODE_TEXT.test(text) && !/^\s*<.*[\u4e00-\u9fff][。：]$/.test(text)
      ? 'code'
      : proseZone(text)
  }

  private continuesContents(block: Block, text: string, label: Label | null, isAnnex: boolean, next?: Block): boolean {
    if (block.headingLevel || text.length > 150) return false
    if (PAGE_NUMBER.test(text)) this.paged = true
    if (this.paged) return PAGE_NUMBER.test(text)
    const entry = essence(label ? label.text : text)
    if (entry === this.firstEntry || /[。；;]\s*$/.test(text)) return false
    // A list without page numbers ends where its first entry comes again, as a heading.
    this.firstEntry ??= entry
    const title = essence(titleOf({ text, label }))
    const headsText =
      next && !next.headingLevel && !block.cell && (next.cell || /[。；;：:]\s*$|[a-z]{2}\.\s*$/.test(next.text))
    if (headsText || (!label && this.titles.has(title))) return false
    this.titles.add(title)
    return isAnnex || Boolean(label) || text.length < 20
  }
}

export const paragraphsOf = perDocument((document: DocumentSource): Paragraph[] => {
  const root: Section = { title: '', level: 0, past: false }
  const zones = new ZoneTracker()
  const paragraphs: Paragraph[] = []
  let section = root
  const blocks = document.blocks.filter(({ text, label }) => text.trim() || label)
  for (const [i, block] of blocks.entries()) {
    const text = fold(block.text).replace(ADDRESS, (address) => '\ufffc'.repeat(address.length))
    const fields = document.fields(block.id)
    const label = labelOf(block, text)
    if (block.story !== 'body') {
      paragraphs.push({ block, text, zone: proseZone(text), label, isHeading: false, section: root, fields })
      continue
    }
    const isAnnex =
      text.length < 90 && !block.cell && annexOf(`${block.label ?? ''}${block.label ? '\t' : ''}${text}`) !== null
    const read = zones.zoneOf(block, text, label, fields, isAnnex, blocks[i + 1])
    const zone = read === 'prose' && visibleDocument(document).visible(block.id).isCode ? 'code' : read
    const level = zone === 'prose' ? levelOf(block, text, label, isAnnex) : null
    if (level !== null) section = enter(section, text, level, isAnnex ? block.id : undefined)
    paragraphs.push({
      block,
      text,
      zone,
      label: label ?? (zone === 'contents' ? parseLabel(text, true) : null),
      isHeading: level !== null && level < LIST_ITEM_LEVEL,
      section,
      fields,
    })
  }
  return paragraphs
})

/** The author's own running text, in every part: no contents list, bibliography, code or other language. */
export const proseOf = perDocument((document) => paragraphsOf(document).filter(({ zone }) => zone === 'prose'))

export const bodyOf = perDocument((document) => proseOf(document).filter(({ block }) => block.story === 'body'))

export const paragraphById = perDocument(
  (document) => new Map(paragraphsOf(document).map((paragraph) => [paragraph.block.id, paragraph])),
)
