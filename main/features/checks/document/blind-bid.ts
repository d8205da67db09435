import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import type { DocumentCheckOptions } from './options.ts'
import { namedOutsideText } from './parse/hiding-places.ts'
import { openingOf } from './parse/names.ts'
import { paragraphsOf, type Paragraph, type Section } from './parse/paragraphs.ts'
import { places } from './parse/rivals.ts'
import { statementsOf } from './parse/statements.ts'
import { append, endOf, essence, fold, matched, matches, mention, patternOfNames, type Mention } from './parse/text.ts'

/** Word stores these fonts under either name. */
const FONT_ALIASES: Record<string, string> = {
  simsun: '宋体',
  simhei: '黑体',
  fangsong: '仿宋',
  kaiti: '楷体',
  microsoftyahei: '微软雅黑',
  dengxian: '等线',
}

function fontKey(font: string): string {
  const key = essence(font)
  return Object.hasOwn(FONT_ALIASES, key) ? FONT_ALIASES[key]! : key
}

function blindPart(document: DocumentSource, heading: string): Paragraph[] {
  const wanted = essence(heading)
  const isInside = (section?: Section): boolean =>
    section !== undefined && (essence(section.title).includes(wanted) || isInside(section.parent))
  const known = new Map<Section, boolean>()
  return paragraphsOf(document).filter(({ section }) => {
    if (!known.has(section)) known.set(section, isInside(section))
    return known.get(section)
  })
}

function* namedInText(document: DocumentSource, paragraphs: readonly Paragraph[], pattern: RegExp): Generator<Fault> {
  // A listed place may also be part of the buyer's or the project's name, which every bidder writes.
  const publicNames = statementsOf(document).filter(({ label }) => ['Buyer', 'Project name'].includes(label.name.en))
  const allowed = patternOfNames([...new Set(publicNames.map(({ text }) => text))].slice(0, 20))
  for (const { block } of paragraphs) {
    const text = fold(block.text)
    for (const match of matches(text, pattern)) {
      if (allowed && matches(text, allowed).some((name) => name.index <= match.index && endOf(match) <= endOf(name)))
        continue
      const at = matched(block, match)
      yield {
        at,
        reason: { en: `“${at.text}” identifies the bidder in a blind bid.`, zh: `暗标中不得出现“${at.text}”。` },
      }
    }
  }
}

function* wrongType(
  document: DocumentSource,
  paragraphs: readonly Paragraph[],
  { blindFonts, blindSizes }: DocumentCheckOptions,
): Generator<Fault> {
  if (blindFonts.length + blindSizes.length === 0) return
  const fonts = new Set(blindFonts.map(fontKey))
  const offenders = new Map<string, Mention[]>()
  for (const { block } of paragraphs) {
    for (const { start, end, format } of document.textRuns(block.id)) {
      const at = mention(block, start, end)
      if (!at.text.trim()) continue
      const used = [/\p{Script=Han}/u.test(at.text) && format.eastAsianFont, /[A-Za-z\d]/.test(at.text) && format.font]
      const font = fonts.size > 0 && used.find((name) => name && !fonts.has(fontKey(name)))
      if (font) append(offenders, font, at)
      else if (blindSizes.length > 0 && format.size && !blindSizes.includes(format.size))
        append(offenders, `${format.size} pt`, at)
    }
  }
  for (const [type, [first, ...others]] of offenders) {
    yield {
      at: first!,
      related: others,
      category: 'format',
      reason: {
        en: `${type} is used in ${places(others.length + 1)}, and is not prescribed for this blind bid.`,
        zh: `有 ${others.length + 1} 处使用了 ${type}，不符合暗标的字体字号要求。`,
      },
    }
  }
}

function* find(document: DocumentSource, options: DocumentCheckOptions): Generator<Fault> {
  if (!options.blindBid || document.blocks.length === 0) return
  const { blindSection } = options
  const part = blindSection ? blindPart(document, blindSection) : []
  if (blindSection && part.length === 0) {
    yield {
      at: mention(document.block(openingOf(document).block)!),
      reason: {
        en: `No heading contains “${blindSection}”, so the whole file was checked as a blind bid.`,
        zh: `没有找到含“${blindSection}”的标题，已将整个文件按暗标检查。`,
      },
    }
  }
  const paragraphs = part.length > 0 ? part : paragraphsOf(document)
  const [first, last] = [part[0]?.block.index ?? 0, part.at(-1)?.block.index ?? Infinity]
  const isBlind = (id?: string): boolean => {
    const index = id === undefined ? first : (document.block(id)?.index ?? first)
    return first <= index && index <= last
  }
  const pattern = patternOfNames(options.blindNames)
  if (pattern) {
    yield* namedInText(document, paragraphs, pattern)
    for (const { at, where } of namedOutsideText(document, pattern, isBlind))
      yield {
        at,
        reason: { en: `The bidder is identified in ${where.en}.`, zh: `以下位置会暴露投标人身份：${where.zh}。` },
      }
  }
  yield* wrongType(document, paragraphs, options)
}

export const blindBid = defineCheck({
  id: 'blind-bid',
  title: { en: 'Blind bid', zh: '暗标' },
  category: 'logic',
  important: true,
  findInAllText: find,
})
