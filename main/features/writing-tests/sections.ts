import { StetError } from '../../core/errors.ts'
import { HEADING_NUMERAL, typedHeadingLevel } from '../../core/text/headings.ts'
import { languageOf } from '../../core/wording.ts'
import { listOf, type WritingTest } from './schema.ts'
import type { Paragraph } from './text/paragraph.ts'

/** The text that a test judges as one: the document, or a section without its own heading. */
export interface Passage {
  heading?: Paragraph
  title?: string
  paragraphs: Paragraph[]
}

const NUMBERING = new RegExp(
  `^(第${HEADING_NUMERAL}(部分|[章节篇条])|(chapter|section|part|appendix) [\\divxa-z]{1,4}\\b[.:]?|\\(?${HEADING_NUMERAL}[)、]|\\d+(\\.\\d+)*\\.?|[ivx]+\\.|[a-z]\\.)\\s*`,
)
/** 摘要：…, Abstract—…, 【摘要】… */
const RUN_IN = /^\s*(?:[【[]([^】\]]{1,30})[】\]][:：]?|([^:：—.]{1,30})[:：—.])\s*(?=\S)/
const KEYWORDS = /^\s*[【[]?(key\s?words|index terms|关\s*键\s*[词字])/i
const ABSTRACT = /abstract|summary|[摘提]\s*要/i
const LONGEST_TITLE = 60
const LONGEST_CHINESE_TITLE = 25
const HEADINGS_LISTED = 12

/** The forms by which a test may name a heading: with its number and without. */
function namesOf(heading: string): string[] {
  const plain = heading.normalize('NFKC').toLowerCase().trim()
  return [plain, plain.replace(NUMBERING, '')].map((name) => name.replace(/[\s\p{Cf}【】[\]]|[:.]$/gu, ''))
}

function looksLikeTitle({ text }: Paragraph): boolean {
  const longest = languageOf(text) === 'zh' ? LONGEST_CHINESE_TITLE : LONGEST_TITLE
  return text.length <= longest && !/^\p{Ll}|[.!?;,。！？；，][”"）)]?\s*$|\t\d+$/u.test(text)
}

/** In a text with no marked headings, numbered titles stand in for them. */
function withHeadings(body: Paragraph[]): Paragraph[] {
  if (body.some(({ headingLevel }) => headingLevel)) return body
  return body.map((paragraph) => {
    const level = looksLikeTitle(paragraph) ? typedHeadingLevel(paragraph.text, { bareNumbers: true }) : 0
    return level ? { ...paragraph, headingLevel: level } : paragraph
  })
}

function sectionAt(body: Paragraph[], index: number): Passage {
  const heading = body[index]!
  const level = heading.headingLevel
  const ends = (next: Paragraph): boolean =>
    (KEYWORDS.test(next.text) && (!level || ABSTRACT.test(heading.text))) ||
    (level
      ? (next.headingLevel ?? Infinity) <= level
      : !!next.headingLevel || (next !== body[index + 1] && looksLikeTitle(next)))
  let end = index + 1
  while (end < body.length && !ends(body[end]!) && !body[end - 1]!.endsSection) end++
  return { heading, title: heading.text.trim(), paragraphs: body.slice(index + 1, end) }
}

function runInSection(paragraph: Paragraph, isWanted: (title: string) => boolean): Passage[] {
  const [label = '', bracketed, title = bracketed] = RUN_IN.exec(paragraph.text) ?? []
  if (!title || !isWanted(title)) return []
  const text = ' '.repeat(label.length) + paragraph.text.slice(label.length)
  return [{ heading: paragraph, title, paragraphs: [{ ...paragraph, text, shown: paragraph.shown ?? paragraph.text }] }]
}

function namedSections(body: Paragraph[], wanted: string[]): Passage[] {
  const names = new Set(wanted.map((name) => namesOf(name)[0]))
  const bareNames = new Set(wanted.map((name) => namesOf(name)[1]))
  const isWanted = (title: string): boolean => namesOf(title).some((name) => name !== '' && names.has(name))
  // The number of a Word or LaTeX heading is no part of its text.
  const isWantedUnnumbered = (title: string): boolean => bareNames.has(namesOf(title)[0])
  const where = (matches: (paragraph: Paragraph) => boolean): Passage[] =>
    body.flatMap((paragraph, index) => (matches(paragraph) ? [sectionAt(body, index)] : []))
  const searches = [
    () => where(({ headingLevel, text }) => !!headingLevel && isWanted(text)),
    () => where(({ headingLevel, text }) => !!headingLevel && isWantedUnnumbered(text)),
    () => where(({ text }) => text.length <= LONGEST_TITLE && isWanted(text)),
    () => body.flatMap((paragraph) => runInSection(paragraph, isWanted)),
  ]
  return (
    searches
      .values()
      .map((search) => search())
      .find((found) => found.length > 0) ?? []
  )
}

/** The highest level with more than one heading, so that a title is not taken for the only section. */
function mainLevel(body: Paragraph[]): number | undefined {
  const levels = body.flatMap(({ headingLevel }) => headingLevel ?? []).sort((a, b) => a - b)
  return levels.find((level, i) => level === levels[i + 1]) ?? levels.at(-1)
}

/** What `test` is scoped to. Throws where that is not there: a test of nothing must not pass. */
export function passagesFor(test: WritingTest, paragraphs: Paragraph[]): Passage[] {
  if (!paragraphs.some(({ text }) => text.trim()))
    throw new StetError('no-text', { en: 'The document has no text to test.', zh: '文档中没有可供测试的文字。' })
  if (!test.section && !test.every_section) return [{ paragraphs }]
  const body = withHeadings(paragraphs.filter(({ aside }) => !aside))
  const wanted = listOf(test.section)
  const level = test.every_section === true ? mainLevel(body) : test.every_section
  const passages = test.section
    ? namedSections(body, wanted)
    : body.flatMap(({ headingLevel }, index) => (level && headingLevel === level ? [sectionAt(body, index)] : []))
  if (passages.length > 0) return passages

  const headings = body.filter(({ headingLevel }) => headingLevel).map(({ text }) => `“${text.trim()}”`)
  const listed = headings.slice(0, HEADINGS_LISTED).join(' ') + (headings.length > HEADINGS_LISTED ? ' …' : '')
  const name = wanted.map((each) => `“${each}”`).join(' / ')
  throw new StetError('section-missing', {
    en: `${name ? `No section is headed ${name}.` : 'No sections were found at that level.'} ${listed ? `The headings are: ${listed}` : 'The document has no headings.'}`,
    zh: `${name ? `找不到标题为${name}的章节。` : '找不到该级别的章节。'}${listed ? `文档中的标题有：${listed}` : '文档中没有标题。'}`,
  })
}
