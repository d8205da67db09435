import { escapeRegExp } from '../../core/text/regexp.ts'
import type { Bilingual } from '../../core/wording.ts'
import { withTimeLimit } from '../../platform/bounded.ts'
import { combine, placeIn, placeOf, type TestFinding, type Verdict } from './results.ts'
import { compilePattern, listOf, type Range, type WritingTest } from './schema.ts'
import type { Passage } from './sections.ts'
import type { Paragraph } from './text/paragraph.ts'

const MOST_FINDINGS = 10_000
const PATTERN_MILLISECONDS = 2000
const CHARACTERS_PER_EXTRA_SECOND = 500_000

const CJK = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}'
const SPACED_LETTER = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\d]'
const LENGTHS = {
  characters: { unit: /[^\s\p{Cf}\p{M}]/gu, en: 'characters', zh: '个字符' },
  words: {
    unit: new RegExp(`[${CJK}]|[\\p{L}\\p{N}][^\\s${CJK}—\\u3000-\\u303f\\uff00-\\uff0f\\uff1a-\\uff20]*`, 'gu'),
    en: 'words',
    zh: '个字词',
  },
}

interface Match {
  paragraph: Paragraph
  match: RegExpExecArray
}

function* matchesIn({ paragraphs }: Passage, pattern: RegExp): Generator<Match> {
  for (const paragraph of paragraphs)
    for (const match of paragraph.text.matchAll(pattern)) if (match[0] !== '') yield { paragraph, match }
}

function countOf(matches: IteratorObject<Match>): number {
  return matches.reduce((count) => count + 1, 0)
}

/** Matches whole words in scripts that have spaces, across any white space and either kind of apostrophe. */
function phrasePattern(phrase: string, ignoreCase = true): RegExp {
  const letter = new RegExp(SPACED_LETTER, 'u')
  const body = escapeRegExp(phrase).replace(/\s+/g, '\\s+').replace(/['’]/g, "['’]")
  const before = letter.test(phrase.charAt(0)) ? `(?<!${SPACED_LETTER})` : ''
  const after = letter.test(phrase.slice(-1)) ? `(?!${SPACED_LETTER})` : ''
  return new RegExp(before + body + after, ignoreCase ? 'giu' : 'gu')
}

function isWithin(count: number, { min = 0, max = Infinity }: Range): boolean {
  return min <= count && count <= max
}

function wanted({ min, max }: Range): Bilingual {
  if (max === 0) return { en: 'none', zh: '不应出现' }
  if (min === undefined) return { en: `at most ${max}`, zh: `应不多于 ${max}` }
  if (max === undefined) return { en: `at least ${min}`, zh: `应不少于 ${min}` }
  return { en: min === max ? `${min}` : `${min} to ${max}`, zh: min === max ? `应为 ${min}` : `应为 ${min}～${max}` }
}

function at({ paragraph, match }: Match, reason: Bilingual, replacement?: string): TestFinding {
  return { ...placeIn(paragraph, { start: match.index, end: match.index + match[0].length }), reason, replacement }
}

function suggest(found: Match, replacement: string): TestFinding {
  const [from] = found.match
  const reason = replacement
    ? { en: `Write “${replacement}” for “${from}”.`, zh: `“${from}”应写作“${replacement}”。` }
    : { en: `Leave out “${from}”.`, zh: `应删去“${from}”。` }
  return at(found, reason, replacement)
}

function expand(template: string, match: RegExpExecArray): string {
  return template.replace(
    /\$(?:(\$)|(&)|(\d)|<(\w+)>)/g,
    (_whole, dollar?: string, all?: string, group?: string, name?: string) =>
      dollar ?? (name ? match.groups?.[name] : match[all ? 0 : Number(group)]) ?? '',
  )
}

/** "Utilize" becomes "Use". A replacement with capitals of its own is a name, and stays as it is. */
function inCaseOf(found: string, from: string, to: string): string {
  if (to !== to.toLowerCase() || from !== from.toLowerCase() || !/^\p{Lu}/u.test(found)) return to
  return found.length > 1 && found === found.toUpperCase() ? to.toUpperCase() : to.charAt(0).toUpperCase() + to.slice(1)
}

function* substitutions(test: WritingTest, passage: Passage): Generator<TestFinding> {
  for (const [from, to] of Object.entries(test.substitute ?? {})) {
    const inside = to.toLowerCase().indexOf(from.toLowerCase())
    for (const found of matchesIn(passage, phrasePattern(from, test.ignore_case))) {
      const replacement = inCaseOf(found.match[0], from, to)
      // Where the new wording holds the old (Acme → Acme Ltd), a place that has it already is right.
      const isRight = inside >= 0 && found.paragraph.text.startsWith(replacement, found.match.index - inside)
      if (!isRight) yield suggest(found, replacement)
    }
  }
}

function* patternFindings(
  test: WritingTest,
  passage: Passage,
  whole: Partial<TestFinding>,
  notes: Bilingual[],
): Generator<TestFinding> {
  if (test.pattern === undefined) return
  const { replace, count: range = { max: 0 } } = test
  const pattern = compilePattern(test.pattern, test.ignore_case)
  const matches = (): IteratorObject<Match> =>
    matchesIn(passage, pattern).filter(({ match }) => replace === undefined || expand(replace, match) !== match[0])
  const count = countOf(matches())
  const measured = { en: `${count} ${count === 1 ? 'match' : 'matches'}`, zh: `出现 ${count} 次` }
  if (isWithin(count, range)) return void notes.push(measured)
  const reason = { en: `${measured.en}; wanted: ${wanted(range).en}.`, zh: `${measured.zh}，${wanted(range).zh}。` }
  if (count < (range.min ?? 0)) yield { ...whole, reason }
  else
    yield* matches().map((found) =>
      replace === undefined ? at(found, reason) : suggest(found, expand(replace, found.match)),
    )
}

function* findingsIn(test: WritingTest, passage: Passage, notes: Bilingual[]): Generator<TestFinding> {
  const whole = placeOf(passage.heading)
  for (const key of ['characters', 'words'] as const) {
    const [range, { unit, en, zh }] = [test[key], LENGTHS[key]]
    if (!range) continue
    const length = passage.paragraphs.reduce(
      (sum, { text, aside }) => sum + (aside ? 0 : (text.match(unit)?.length ?? 0)),
      0,
    )
    const reason = {
      en: `${length} ${en}; wanted: ${wanted(range).en}.`,
      zh: `共 ${length} ${zh}，${wanted(range).zh}。`,
    }
    if (isWithin(length, range)) notes.push({ en: `${length} ${en}`, zh: `${length} ${zh}` })
    else yield { ...whole, reason }
  }
  for (const phrase of listOf(test.contains)) {
    if (matchesIn(passage, phrasePattern(phrase, test.ignore_case)).next().done)
      yield { ...whole, reason: { en: `“${phrase}” does not appear.`, zh: `未出现“${phrase}”。` } }
  }
  for (const phrase of listOf(test.excludes)) {
    const reason = { en: `“${phrase}” must not appear.`, zh: `不应出现“${phrase}”。` }
    yield* matchesIn(passage, phrasePattern(phrase, test.ignore_case)).map((found) => at(found, reason))
  }
  yield* patternFindings(test, passage, whole, notes)
  yield* substitutions(test, passage)
}

function judge(test: WritingTest, passages: Passage[]): Verdict {
  let room = MOST_FINDINGS
  const verdict = combine(
    passages.map((passage): Verdict => {
      const notes: Bilingual[] = []
      const found = findingsIn(test, passage, notes).take(room).toArray()
      room -= found.length
      const findings = found.map((finding) => ({ ...finding, section: passage.title }))
      return { status: found.length > 0 ? 'fail' : 'pass', findings, notes: passages.length === 1 ? notes : [] }
    }),
  )
  if (passages.length > 1) verdict.notes.push({ en: `${passages.length} sections`, zh: `${passages.length} 个章节` })
  if (room === 0)
    verdict.notes.push({
      en: `Only the first ${MOST_FINDINGS} findings are listed.`,
      zh: `仅列出前 ${MOST_FINDINGS} 处。`,
    })
  return verdict
}

/** Throws when a regular expression runs away. */
export function runDeterministic(test: WritingTest, passages: Passage[]): Verdict {
  if (test.pattern === undefined) return judge(test, passages)
  const length = passages.flatMap(({ paragraphs }) => paragraphs).reduce((sum, { text }) => sum + text.length, 0)
  return withTimeLimit(PATTERN_MILLISECONDS + 1000 * Math.floor(length / CHARACTERS_PER_EXTRA_SECOND), () =>
    judge(test, passages),
  )
}
