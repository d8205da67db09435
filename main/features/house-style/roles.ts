import { CODE_FONT, isCodeParagraph } from '../../core/code-styles.ts'
import type { DocumentView } from '../../core/document.ts'
import { SMALL_NUMERALS } from '../../core/text/numerals.ts'
import type { Language } from '../../core/wording.ts'
import { findHeadings } from './headings.ts'
import { endsSentence, isProse, readParagraph, wraps, type Paragraph } from './paragraph.ts'
import { channelsOf } from './properties.ts'
import type { Role } from './style.ts'
import { tallyOf } from './tally.ts'

export interface Reading {
  paragraphs: Paragraph[]
  /** The paragraphs of the main text, outside text boxes. */
  flow: Paragraph[]
  script: Language
  isCodeFont: (font: string | undefined) => boolean
}

const ROLE_OF_STYLE: [RegExp, Role][] = [
  [/^(?:toc|目录)|table of (?:figures|authorities)|^index \d/i, 'contents'],
  [/^(?:title|标题)$/i, 'title'],
  [/subtitle|副标题|cover|封面/i, 'cover'],
  [/caption|题注|[图表](?:标)?题$/i, 'caption'],
  [/bibliography|书目|参考文献/i, 'reference'],
  [/signature|closing|^date$|落款|签名|日期/i, 'signature'],
  [/quot(?:e|ation)|block text|引用|引文|salutation/i, 'display'],
  [/equation|formula|公式/i, 'equation'],
]
const MARKER = new RegExp(
  `^(?:第[\\d${SMALL_NUMERALS}]+[编篇章节条]|第[\\d${SMALL_NUMERALS}]+部分|(?:Chapter|Part|Section|Article|ARTICLE) [\\dIVX]+\\b|[${SMALL_NUMERALS}]{1,3}[、．.]|` +
    `[(（](?:[${SMALL_NUMERALS}]{1,3}|\\d{1,2}|[a-zA-Z]|[ivx]{2,4})[)）]|\\d{1,2}(?:\\.\\d{1,2})+(?![\\d%]| ?[a-z])|\\d{1,2}[.、．)）](?!\\d)|` +
    `(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})(?:[)）、]|\\.\\s)|\\[\\d{1,3}\\]|[①-⑳⑴-⒇]|[•·●○■□◆◇▪►➢√✓\\uf000-\\uf0ff]|[-–*o]\\s)`,
)
const CAPTION =
  /^(?:附?[图表]|Figure|Fig\.?|Table|FIGURE|TABLE)\s*(?:[A-Z][.-]?)?[\d一二三四五六七八九十]+(?:[.\-–—－]\d+)*/
const ABOUT_A_FIGURE = /^\s*(?:[a-z]{2,}|[,，、]|[的中为是和与]|所示|显示|表明|给出|列出|展示)/
const CONTENTS_LINE = /(?:\t|[.…·]{3}|……)\s*\d{1,4}$/
const CONTENTS_TITLE = /^(?:目\s*[录次]|(?:table of )?contents)$/i
const REFERENCES_TITLE =
  /^[\d.\s、一二三四五六七八九十]*(?:(?:主要)?参\s*考\s*文\s*献|references?(?: list| cited)?|bibliography|works cited)[:：]?$/i
const SIGNATURE =
  /^(?:[\d〇○零一二三四五六七八九X×_\s]{2,8}年.{0,5}月(?:.{0,5}日)?|(?:yours|sincerely|(?:best |kind )?regards)\b.{0,20}|此致|敬礼[!！]?)$|[(（](?:盖章|公章|签字|签章|签名).{0,5}[)）]|^(?:by|name|title|date|signature|签字|签名|日\s*期)\s*[:：]|_{4}/i
const SIGNS_OF_CODE = /[{}=<>\\|_;$#]|\w[(.]\w|\(\)|\/[/*\w]|--/g
const LONGEST_COVER = 40

function shapeOf(marker: string | undefined): string | undefined {
  return marker
    ?.trim()
    .normalize('NFKC')
    .replace(/\d+/g, '1')
    .replace(new RegExp(`[${SMALL_NUMERALS}]+`), '一')
    .replace(/\b[a-z]{1,4}\b/, 'a')
    .replace(/\b[A-Z]{1,4}\b/, 'A')
    .replace(/(?<=1\.1)\.$/, '')
}

/** Code that nothing marks as such: a line with more signs than a sentence would have. */
function readsAsCode(paragraph: Paragraph): boolean {
  const { text, isChinese } = paragraph
  if (isChinese) return /^(?:\/\/|\/\*|#|<[!a-z/])|[;{}]\s*\/\//.test(text)
  if (/^(?:#|\/\/)/.test(text)) return true
  if (endsSentence(paragraph)) return false
  return /[{};>]$/.test(text) && !/(?:[a-z,]+ ){5}/i.test(text)
    ? true
    : (text.match(SIGNS_OF_CODE)?.length ?? 0) * 16 > text.length
}

function isCaption(paragraph: Paragraph): boolean {
  const { text, block, width } = paragraph
  if (CAPTION.test(block.label ?? '')) return true
  const number = CAPTION.exec(text)?.[0]
  if (!number || width > 160) return false
  return !ABOUT_A_FIGURE.test(text.slice(number.length)) && !/，.*[。：]$/.test(text)
}

/** The role that a paragraph has by itself, whatever stands around it. */
function ownRole(paragraph: Paragraph, view: DocumentView, isCodeFont: Reading['isCodeFont']): Role {
  const { block, text, format, textRuns } = paragraph
  const has = (kind: string): boolean => block.atoms.some((atom) => atom.kind === kind)
  if (block.inTextBox || block.story === 'header' || block.story === 'footer') return 'display'
  if ((has('equation') || has('object')) && /^[\s\d().,，。（）式-]*$/.test(text)) return 'equation'
  if (text === '') return block.atoms.length > 0 ? 'figure' : block.text.includes('\n') ? 'display' : 'empty'
  if (paragraph.look.size === undefined) return 'display'
  const isInCodeFont = isCodeFont(paragraph.look.font) && (!paragraph.isChinese || /^[*/#]/.test(text))
  if (isInCodeFont || isCodeParagraph(block, () => textRuns)) return 'code'
  if (block.story !== 'body') return 'note'
  if (block.cell) return readsAsCode(paragraph) && text.length > 20 ? 'code' : 'table'
  const named = ROLE_OF_STYLE.find(([names]) => names.test(block.styleName ?? ''))?.[1]
  if (named && !(block.headingLevel && named === 'reference')) return named
  if (block.headingLevel) return 'body'
  const inContents = view.source.fields(block.id).some(({ code }) => /^TOC\b/.test(code))
  if (inContents || CONTENTS_LINE.test(text.slice(-24)) || CONTENTS_TITLE.test(text)) return 'contents'
  if (isCaption(paragraph)) return 'caption'
  if (readsAsCode(paragraph)) return 'code'
  return format.isSetApart && !isProse(paragraph) ? 'display' : 'body'
}

/** All before the first heading, contents list or running text. A title stands there only if the text follows at once. */
function markCover(flow: readonly Paragraph[], bodySize: number): void {
  const isCentred = ({ format }: Paragraph): boolean => format.alignment === 'center'
  const filled = flow.filter(({ role }) => role !== 'empty')
  const end = filled.findIndex(
    (paragraph) =>
      (paragraph.block.headingLevel && paragraph.marker) ||
      (paragraph.block.headingLevel && !isCentred(paragraph)) ||
      paragraph.role === 'contents' ||
      (paragraph.role === 'body' && /^(?:第一章|一、|1\.?1?)$/.test(paragraph.marker ?? '')) ||
      (paragraph.role === 'body' && isProse(paragraph) && !isCentred(paragraph) && paragraph.size < bodySize + 3),
  )
  const front = filled.slice(0, Math.max(0, end)).filter(({ block }) => !block.headingLevel)
  if (front.filter(({ block }) => !block.cell).length > LONGEST_COVER) return
  const lines = front.filter(({ role }) => role === 'body')
  // The red name of the office at the head of an official document is larger than its title.
  const isRed = ({ look }: Paragraph): boolean => channelsOf(look.color ?? '#000000').join() === '255,0,0'
  const standing = lines.filter((line) => !isRed(line) && (isCentred(line) || line.size > bodySize))
  const official = lines.filter(({ text }) => /关于.+的.{2,4}$/.test(text))
  const largest = Math.max(...standing.map(({ size }) => size))
  const isOwnPage =
    lines.length > 6 || front.some(({ block, format }) => format.endsSection || block.text.includes('\n'))
  const title = official[0] ?? (isOwnPage ? undefined : standing.find(({ size }) => size >= Math.min(largest, 20)))
  for (const paragraph of front) if (paragraph.role === 'body' || paragraph.role === 'table') paragraph.role = 'cover'
  if (title && !front.some(({ role }) => role === 'title')) title.role = 'title'
}

function markReferences(flow: readonly Paragraph[]): void {
  let isOpen = false
  for (const paragraph of flow) {
    const { role, text, level, block } = paragraph
    if (role !== 'contents' && !block.cell && text.length < 30 && REFERENCES_TITLE.test(text)) {
      isOpen = true
      if (!level) paragraph.role = 'display'
    } else if (level || /^(?:致\s*谢|附\s*录|appendix|acknowledge?ment)/i.test(text)) isOpen = false
    else if (isOpen && (role === 'body' || role === 'code')) paragraph.role = 'reference'
  }
}

/** What is left is running text, a list item, or a line that is placed on purpose. */
function remainingRole(paragraph: Paragraph, script: Language, bodySize: number, boxesAreUsual: boolean): Role {
  const { format, text, size, block, marker, isChinese } = paragraph
  if (format.isSetApart && !boxesAreUsual) return 'display'
  if (!wraps(paragraph) && !endsSentence(paragraph)) {
    const indent = (format.indentLeft ?? 0) + (format.indentFirstLine ?? 0) + /^\s*/.exec(block.text)![0].length * 5
    if (format.alignment === 'right' || indent > 14 * size || SIGNATURE.test(text)) return 'signature'
    if (format.alignment === 'center' || (size >= 18 && size > bodySize) || /\S\s*\t\t/.test(text)) return 'display'
  }
  if (marker && !/^第|^[A-Z][a-z]{3}/.test(marker)) return 'list'
  if (/^list (?:bullet|number|continue)/i.test(block.styleName ?? '')) return 'list'
  // A command, an address or an English abstract follows other rules than the Chinese around it.
  return script === 'zh' && !isChinese ? 'display' : 'body'
}

/** Gives every paragraph its role, from styles, numbering and looks. */
export function readRoles(view: DocumentView): Reading {
  const paragraphs = view.blocks().map((block, position) => readParagraph(view, block, position))
  const flow = paragraphs.filter(({ block }) => block.story === 'body' && !block.inTextBox)
  const running = flow.filter(
    (paragraph) => !paragraph.block.cell && !paragraph.block.headingLevel && isProse(paragraph),
  )
  const filled = running.length > 0 ? running : flow.filter(({ text }) => text)
  const script = filled.filter(({ isChinese }) => isChinese).length * 3 > filled.length ? 'zh' : 'en'
  const usualFont = tallyOf(filled.map(({ textRuns }) => textRuns[0]?.format.font ?? '')).heaviest
  const isCodeFont = (font = ''): boolean => font !== usualFont && (CODE_FONT.test(font) || /courier/i.test(font))
  const bodySize = Number.parseFloat(tallyOf(filled.map(({ look }) => look.size)).heaviest ?? '10')

  for (const paragraph of paragraphs) {
    paragraph.marker = shapeOf(paragraph.block.label ?? MARKER.exec(paragraph.text)?.[0])
    paragraph.role = ownRole(paragraph, view, isCodeFont)
  }
  markCover(flow, bodySize)
  findHeadings(flow, bodySize, tallyOf(filled.map(({ look }) => look.east_asian_font)).heaviest)
  markReferences(flow)
  const boxesAreUsual = running.filter(({ format }) => format.isSetApart).length * 2 > running.length
  for (const paragraph of flow)
    if (paragraph.role === 'body') paragraph.role = remainingRole(paragraph, script, bodySize, boxesAreUsual)
  return { paragraphs, flow, script, isCodeFont }
}
