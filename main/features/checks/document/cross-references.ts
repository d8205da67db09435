import { overlaps } from '../../../core/block.ts'
import type { DocumentSource, Field } from '../../../core/document.ts'
import { anyNumber, SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { captionReferencesOf, captionsOf, keyOf } from './parse/captions.ts'
import { cellContext } from './parse/grids.ts'
import { ANNEX_NUMBER, ANNEX_WORD, annexKey } from '../../../core/text/labels.ts'
import { labelPlace, proseOf, titleOf, type Paragraph } from './parse/paragraphs.ts'
import { folded, sampleOf } from './parse/rivals.ts'
import { targetsOf, type Targets } from './parse/targets.ts'
import {
  after,
  before,
  clip,
  endOf,
  essence,
  fold,
  matched,
  matches,
  mention,
  sentenceBefore,
  type Mention,
} from './parse/text.ts'

const DIGITS = '\\d{1,3}(?:\\.\\d{1,3})*(?![\\d])'
const CHINESE = new RegExp(
  `第\\s?(${DIGITS}|[${SMALL_NUMERALS}]{1,6})\\s?(部分|[章节条款])|(?<![\\d.])(\\d{1,2}(?:\\.\\d{1,2})+)\\s?(?:小?节(?![点约能省])|条款?(?![件/]))|(?<=见|见本[\\u4e00-\\u9fff]{1,4}|条款|章节)\\s?(\\d{1,2}(?:\\.\\d{1,2})+)(?=[。，；）)“]|$)`,
  'g',
)
const ITEMS = '(?:\\s?\\([a-z\\d]{1,4}\\))*'
const ENGLISH = new RegExp(
  `(?<!\\w)(?:[Ss]ub-?)?(§(?= \\d+\\.\\d)|[Ss]ection|[Cc]lause|[Aa]rticle|[Cc]hapter|[Pp]aragraph(?=s? \\d+\\.\\d))(s?) (${DIGITS}|[IVXL]{1,6}\\b)(?![A-Za-z%]|-\\d{3})(${ITEMS})`,
  'g',
)
const FURTHER = new RegExp(
  `^(?:,? (?:and|or|to|through) |, |\\s?[–-]\\s?)(${DIGITS})(?![A-Za-z%]| (?:days|months|years|per))${ITEMS}`,
)
const ANNEX = new RegExp(`(?<![A-Za-z])(${ANNEX_WORD})\\s?(${ANNEX_NUMBER})(?![份个套件张项般起并致样定旦律])`, 'g')
const OPENS_ANNEX = new RegExp(`^[\\s【[(（]*(?:${ANNEX_WORD}|附\\s*[:：件录])`, 'i')
const CITES_ANNEX =
  /(?:见|按照?|[依根]据|本(?:合同|协议)的?|\b(?:[Ss]ee|(?:out|forth|listed|described|specified|shown|given) (?:in|on)|(?:attached|hereto) as)) ?$/
const LABEL_PART = new RegExp(`\\d+|(?<![A-Za-z])(?:[a-zA-Z]|[ivxIVX]+)(?![A-Za-z])|[${SMALL_NUMERALS}]+`, 'g')
const OTHER_DOCUMENT =
  /》|(?<![方办做算想说用无合依违看写手])法(?![人定律院])|办法|法典|条例|细则|规[范程]|标准|通知|指南|公约|章程|须知|(?:招标|采购|磋商|谈判|询价|比选)(?:文件|公告)|[原主]合同|[原主]协议|[通专]用(?:合同)?条款|文献|\[\d+\]|\b(?:Act|Code|Regulations?|Directive|Rules|Convention|Treaty|Constitution|Statute|Standard|[Ss]pecification|GDPR|U\.?S\.?C|C\.?F\.?R|ISO|IEC|RFC|RFP|ITT|ECMA|GB|D?FARS?|Circular|et al)\b|\b(?:19|20)\d\d[,)]/
const THIS_DOCUMENT =
  /本(?:合同|协议|文件?|章|节|方案|报告|办法|规定|制度|条例|细则|章程|论文|书|[投招]标文件|响应文件|标准|规范|须知)(?:正文|中|的)?\s?$/
const OF_ANOTHER =
  /^(?:\s?\([^()]{1,40}\))?,? (?:of|in|to|under|from) (?!this\b|these\b|the (?:[Aa]greement|[Cc]ontract|present|thesis|report|paper)\b(?! [A-Z]))(?:the |that |its |their |[A-Z])|^ (?:thereof|[A-Z]{3,}\b)/

function pointsElsewhere(document: DocumentSource, { block, text }: Paragraph, start: number, end: number): boolean {
  const sentence = sentenceBefore(text, start)
  if (THIS_DOCUMENT.test(sentence) || /^ (?:of this|hereof|above|below)/.test(after(text, end))) return false
  // "FAR section 12.212", but not "SEE Section 4".
  if (/(?:^|[a-z,] |\()(?!SEE|NOTE)[A-Z]{3,6},? $/.test(sentence)) return true
  const tail = after(text, end, 90).replace(
    /^(?:(?:,? (?:and|or|to|through)|,|\s?[–-]) ?(?:[A-Za-z]+ )?\d[\d.]*(?:\(\w+\))*)+/,
    '',
  )
  const namesDocument =
    OTHER_DOCUMENT.test(tail.slice(0, 40)) ||
    /^.{0,30}\b(?:Agreement|Contract|Schedule|Annex|Appendix|Lease)\b/.test(tail)
  if (OF_ANOTHER.test(tail) && (namesDocument || !/^,? (?:to|in|under|from) /.test(tail))) return true
  // A Chinese sentence runs long: another document stays its subject only while its clauses are being cited.
  const since = sentence
    .split(/本(?:合同|协议|文)|this (?:agreement|contract)|(?<![条章节款][^，]{0,12})，(?=[^，]{2})/i)
    .at(-1)!
  return OTHER_DOCUMENT.test(since) || /招标|采购|tender|RFP/i.test(cellContext(document, block.id)?.header ?? '')
}

function dead(at: Mention): Fault {
  return {
    at,
    reason: {
      en: `“${at.text}” refers to something that is not in this document.`,
      zh: `文中找不到“${at.text}”所指的内容。`,
    },
  }
}

/** The clauses with a number; null where the document has no numbering of that kind to judge by. */
function lookUp(targets: Targets, word: string, written: string): Paragraph[] | undefined | null {
  const number = written.split('.').map(anyNumber).join('.')
  if (written.includes('.')) return targets.clauses.get(number) ?? (targets.hasDotted ? undefined : null)
  const named = targets.named.get(word.toLowerCase())
  if (named && named.size > 1) {
    // 第9条 may mean the clause "9、" where another part of the file counts 第一条, 第二条.
    const [[sample]] = named.values() as unknown as [[Paragraph]]
    const isOtherScheme = word === '条' && /\d/.test(written) !== /\d/.test(sample.label!.text)
    return named.get(number) ?? (isOtherScheme ? targets.clauses.get(number) : undefined)
  }
  // A file that holds one chapter refers to the others.
  if (/章|chapter/i.test(word) && (named || !targets.clauses.get('2')?.some(({ block }) => block.headingLevel)))
    return null
  // 第三节 and 第二款 count within a chapter or an article.
  if (/[节款]|部分/.test(word) || targets.clauses.size < 2) return null
  return targets.clauses.get(number)
}

function* chineseReferences(paragraph: Paragraph, targets: Targets): Generator<Fault> {
  const { block, text, label } = paragraph
  for (const match of matches(text, CHINESE)) {
    const [lead, tail] = [before(text, match.index, 12), after(text, endOf(match), 8)]
    const written = match[1] ?? match[3] ?? match[4]!
    const isCited =
      /[见按照据依如在反和与及至到、]$|本[\u4e00-\u9fff]{1,4}$/.test(lead) ||
      /^(?:的?[规约]定|所[述列]|之|第|的|中|[(（])/.test(tail)
    if (match.index < (label?.end ?? 0) || (match[2] !== '章' && !written.includes('.') && !isCited)) continue
    if (
      /^(?:线|路|街|生产线|建议|记录|数据|消息|件)/.test(tail) ||
      (written.includes('.') && !match[1] && /[均约为达有]$/.test(lead))
    )
      continue
    if (lookUp(targets, match[2] ?? '', written) === undefined) yield dead(matched(block, match))
  }
}

/** "Section 5 (Payment)" where Payment is now section 6. */
function wrongTitle(
  at: Mention,
  text: string,
  found: readonly Paragraph[],
  titles: ReadonlyMap<string, Paragraph>,
): Fault | null {
  const named = /^\s?[(（“]([^()（）“”]{2,60})[)）”]/.exec(after(text, at.end, 70))?.[1]
  const meant = named && titles.get(essence(named))
  if (!meant || found.length === 0 || found.some((target) => essence(target.text).includes(essence(named)))) return null
  const number = meant.label!.text.trim()
  return {
    at,
    related: [labelPlace(meant), labelPlace(found[0]!)],
    reason: {
      en: `“${named}” is numbered ${number}, which is not ${at.text}.`,
      zh: `“${named}”的编号是 ${number}，不是“${at.text}”。`,
    },
  }
}

function* englishReferences({ block, text, label }: Paragraph, targets: Targets): Generator<Fault> {
  for (const match of matches(text, ENGLISH)) {
    if (match.index < (label?.end ?? 0)) continue
    const found = lookUp(targets, match[1]!, match[3]!)
    const item = /\((\w+)\)/.exec(match[4]!)?.[1]
    const under = found?.map((target) => targets.items.get(target)) ?? []
    const lacksItem =
      item &&
      under.some((items) => items?.labels.size) &&
      !under.some((items) => items?.labels.has(item) || items?.text.includes(` (${item})`))
    // A section number in the hundreds is a statute's, unless this document goes as far.
    if ((found === undefined && !(parseInt(match[3]!) > targets.clauses.size + 50)) || lacksItem)
      yield dead(matched(block, match))
    let end = endOf(match)
    for (let more = FURTHER.exec(after(text, end)); more && match[2]; more = FURTHER.exec(after(text, end))) {
      const start = end + more[0].indexOf(more[1]!)
      end += more[0].length
      if (lookUp(targets, match[1]!, more[1]!) === undefined) yield dead(mention(block, start, end))
    }
  }
}

function* annexReferences(
  { block, text }: Paragraph,
  { annexes }: Targets,
  words: ReadonlySet<string>,
): Generator<Fault> {
  for (const match of matches(text, ANNEX)) {
    const [word, number] = [match[1]!, match[2]!]
    const isKnown = [number, number.split(/[.-]/)[0]!].some((form) => annexes.has(annexKey(word, form)))
    if (match.index > 0 && words.has(word.toLowerCase()) && !isKnown && !/[,"]$/.test(before(text, match.index)))
      yield dead(matched(block, match))
  }
}

/** Annexes that are cited in a file that has none. They may be files of their own, so they share one card. */
function unattached(
  document: DocumentSource,
  { annexes }: Targets,
  isOurs: (paragraph: Paragraph, at: Mention) => boolean,
): Fault[] {
  const paragraphs = proseOf(document)
  if (annexes.size > 0 || paragraphs.some(({ text, block }) => OPENS_ANNEX.test(`${block.label ?? ''}${text}`)))
    return []
  const cited = paragraphs.flatMap((paragraph) =>
    matches(paragraph.text, ANNEX)
      .map((match) => matched(paragraph.block, match))
      .filter((at) => CITES_ANNEX.test(before(paragraph.text, at.start)) && isOurs(paragraph, at)),
  )
  const names = sampleOf(cited)
  return folded(cited, {
    en: `The text refers to ${names.en}, but nothing is attached to this file.`,
    zh: `正文提到了${names.zh}，但本文件没有附上。`,
  })
}

function fieldFault(document: DocumentSource, paragraph: Paragraph, field: Field): Fault | null {
  const [, kind, name] = /^\s*(REF|PAGEREF|NOTEREF|HYPERLINK\s+\\l)\s+"?([^\s"\\]+)/i.exec(field.code) ?? []
  const at = mention(paragraph.block, field.start, field.end)
  if (!name || name === '_top' || !at.text.trim() || /^(?:Error!|错误)/.test(at.text)) return null
  const bookmark = document.bookmarks().get(name)
  if (!bookmark) {
    const reason = {
      en: `The target of the cross-reference “${clip(at.text)}” has been deleted.`,
      zh: `交叉引用“${clip(at.text)}”指向的内容已被删除。`,
    }
    return kind!.startsWith('H') && /^\s*HYPERLINK\s+\\l\s+"[^"]*\s/.test(field.code) ? null : { at, reason }
  }
  const target = document.block(bookmark.block)
  if (!target || kind!.toUpperCase() !== 'REF' || /\\[pf#]/.test(field.code)) return null
  const byNumber = /\\[rnw]\b/.test(field.code)
  const current = byNumber ? (target.label ?? '') : target.text.slice(bookmark.start, bookmark.end)
  const numbers = (text: string): string[] => fold(text).match(byNumber ? LABEL_PART : /\d+/g) ?? []
  const [shown, actual] = [numbers(at.text), numbers(current)]
  // With \r or \w the field may show more levels than the target's own label, or fewer.
  const depth = byNumber ? Math.min(shown.length, actual.length) : Infinity
  if (
    shown.length === 0 ||
    actual.length === 0 ||
    current.length > 200 ||
    shown.slice(-depth).join() === actual.slice(-depth).join()
  )
    return null
  return {
    at,
    related: [byNumber ? mention(target) : bookmark],
    reason: {
      en: `This cross-reference shows “${clip(at.text)}”, but its target is now “${clip(current)}”. Update the field in Word.`,
      zh: `交叉引用显示为“${clip(at.text)}”，但目标现在是“${clip(current)}”。请在 Word 中更新域。`,
    },
  }
}

function* find(document: DocumentSource): Generator<Fault> {
  const targets = targetsOf(document)
  const annexWords = new Set([...targets.annexes].filter((key) => key.includes(' ')).map((key) => key.split(' ')[0]!))
  const titles = new Map(
    [...targets.items.keys()]
      .filter(({ isHeading }) => isHeading)
      .map((heading) => [essence(titleOf(heading)), heading]),
  )
  const isTyped = (paragraph: Paragraph, at: Fault['at']): boolean =>
    !paragraph.fields.some((field) => /^\s*(?:REF|HYPERLINK\s+")/i.test(field.code) && overlaps(field, at)) &&
    !pointsElsewhere(document, paragraph, at.start, at.end)

  for (const paragraph of proseOf(document)) {
    yield* paragraph.fields.flatMap((field) => fieldFault(document, paragraph, field) ?? [])
    const misnamed = [...matches(paragraph.text, CHINESE), ...matches(paragraph.text, ENGLISH)].flatMap((match) => {
      const [word, number] = /^[A-Za-z]/.test(match[0])
        ? [match[1], match[3]]
        : [match[2], match[1] ?? match[3] ?? match[4]]
      const found = match.index < (paragraph.label?.end ?? 0) ? null : lookUp(targets, word ?? '', number!)
      return (found && wrongTitle(matched(paragraph.block, match), paragraph.text, found, titles)) ?? []
    })
    const faults = [
      ...chineseReferences(paragraph, targets),
      ...englishReferences(paragraph, targets),
      ...annexReferences(paragraph, targets, annexWords),
      ...misnamed,
    ]
    yield* faults.filter(({ at }) => isTyped(paragraph, at))
  }
  yield* unattached(document, targets, isTyped)
  const captions = captionsOf(document)
  const [known, kinds] = [new Set(captions.map(keyOf)), new Set(captions.map(({ kind }) => kind))]
  // Without captions, a figure or a table is surely absent only where the file has none at all.
  const { pictures, objects, embeddedChunks } = document.unread
  if (pictures + objects + embeddedChunks === 0 && !document.blocks.some(({ inTextBox }) => inTextBox))
    for (const kind of document.tables().length > 0 ? ['图', 'figure'] : ['图', 'figure', '表', 'table'])
      kinds.add(kind)
  const missing = captionReferencesOf(document).filter(
    (reference) => !reference.implied && kinds.has(reference.kind) && !known.has(keyOf(reference)),
  )
  yield* missing.filter((reference) => isTyped(reference.paragraph, reference)).map(dead)
}

export const crossReferences = defineCheck({
  id: 'cross-references',
  title: { en: 'Cross-references', zh: '交叉引用' },
  category: 'consistency',
  find,
})
