import { overlaps, type Span } from '../block.ts'
import type { Edit } from '../edit/narrow.ts'
import { splitEdit } from '../edit/split-edit.ts'
import { applyEdit, inSentence } from '../text/sentences.ts'
import type { Bilingual } from '../wording.ts'
import { patternOf, surplus, type Lexicon } from './lexicon.ts'
import { mendsSlip, removesDouble } from './slip.ts'

/** `key` is equal for two ways of writing the same fact. */
interface Fact {
  key: string
  text: string
}

type Reader = (text: string, lexicon: Lexicon) => Fact[]

const DIGITS =
  /(?:[$€£¥]\s?)?(?:(?<![\w)\-–])[-−](?=\d)|[<>≤≥±]\s?)?\d+(?:[.:/-]\d+|,\d{3}(?!\d))*(?:\s?[十百千万亿]+)?/g
const HAN_NUMERALS = /[〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]+/g
const COUNTED = /^[个名位人次件条项章款份台本张家种类期届批套层]/
/** After a number, 只 counts animals and things, and does not mean “only”. */
const CLASSIFIER = /(?<=[\d二两三四五六七八九十几每])只/g
const CONTRACTED_NOT = /n['’]t(?![a-z])/gi
/** These grade an adjective, or belong to a phrase, and count nothing. */
const DEGREE =
  /\b(?:the most|most(?= \w+est\b)|(?:very|so|too|how|as) much|much(?= (?:more|less|\w+er than)\b)|each other)\b/gi
const ROUGHLY = /\b(?:about|around)(?= [$€£¥]?\d)/gi
const NEGATING_PREFIX = /^(?:un|in|im|il|ir|non-?|dis)$/
const TITLE_BEFORE = /\b(?:Mr|Mrs|Ms|Dr|Prof|Sir)\.? $/
const TITLE_AFTER = /^(?:先生|女士|小姐|同志|教授|博士|律师)/

/** `kept` are words that count here, though they are neutral to another reader: 不少 is no negation, but a quantifier. */
function withoutNeutral(text: string, { neutral }: Lexicon, kept: readonly string[][] = []): string {
  const blanked = (word: string): string =>
    kept.some((group) => group.includes(word)) ? word : '·'.repeat(word.length)
  return text.replace(patternOf(neutral), blanked).replace(CLASSIFIER, '个')
}

function listed(text: string, groups: readonly string[][]): Fact[] {
  return (text.match(patternOf(groups)) ?? []).map((word) => ({
    key: groups.find((group) => group.includes(word.toLowerCase()))?.[0] ?? word,
    text: word,
  }))
}

function unitAt(text: string, at: number, { units }: Lexicon): Fact | undefined {
  const pattern = patternOf(units, 'y')
  const rest = text.slice(at, at + 24).replace(/^[ -]/, '')
  pattern.lastIndex = 0
  const unit = pattern.exec(rest)?.[0]
  return unit ? { key: units.find((group) => group.includes(unit))![0]!, text: unit } : undefined
}

const numbers: Reader = (original, lexicon) => {
  const text = withoutNeutral(original, lexicon).replace(/[０-９．％]/g, (wide) => wide.normalize('NFKC'))
  const withUnit = (number: string, key: string, end: number): Fact => {
    const unit = unitAt(text, end, lexicon)
    const gap = /^[A-Za-z]/.test(unit?.text ?? '') ? ' ' : ''
    return { key: `${key} ${unit?.key ?? ''}`, text: number + gap + (unit?.text ?? '') }
  }
  const digits = [...text.matchAll(DIGITS)].map(({ index, 0: number }) =>
    withUnit(number, number.replace(/[,\s]/g, ''), index + number.length),
  )
  const english = [...text.matchAll(patternOf(lexicon.numerals))]
    .filter(({ 0: word }) => !/\d/.test(word))
    .map(({ index, 0: word }) => withUnit(word, listed(word, lexicon.numerals)[0]!.key, index + word.length))
  // A lone numeral is a number only where it counts something; otherwise it is part of a word or an idiom.
  const chinese = [...text.matchAll(HAN_NUMERALS)].flatMap(({ index, 0: word }) => {
    const end = index + word.length
    if (/\d\s?$/.test(text.slice(Math.max(0, index - 2), index))) return []
    const counts = text[index - 1] === '第' || unitAt(text, end, lexicon) || COUNTED.test(text.slice(end, end + 1))
    return word.length > 1 || counts ? [withUnit(word, word.replaceAll('两', '二'), end)] : []
  })
  return [...digits, ...english, ...chinese]
}

const negations: Reader = (text, lexicon) =>
  listed(withoutNeutral(text, lexicon).replace(CONTRACTED_NOT, ' not'), lexicon.negations)

const qualifiers: Reader = (text, lexicon) =>
  listed(
    withoutNeutral(text, lexicon, lexicon.qualifiers)
      .replace(DEGREE, '')
      .replace(ROUGHLY, 'roughly')
      .replace(/(?<=ca)n['’]t/gi, 'n')
      .replace(CONTRACTED_NOT, ''),
    lexicon.qualifiers,
  )

const KINDS = {
  number: { en: 'a number, unit or date', zh: '数字、单位或日期' },
  negation: { en: 'a negation', zh: '否定词' },
  qualifier: { en: 'a qualifier', zh: '限定词' },
  name: { en: 'a name', zh: '名称' },
  fact: { en: 'a fact', zh: '事实' },
}

export const READERS = [
  ['number', numbers],
  ['negation', negations],
  ['qualifier', qualifiers],
] as const

function described(kind: keyof typeof KINDS, from = '', to = ''): Bilingual {
  const { en, zh } = KINDS[kind]
  if (from && to) return { en: `Changes ${en}: “${from}” → “${to}”.`, zh: `改动了${zh}：“${from}”→“${to}”。` }
  if (from) return { en: `Removes ${en}: “${from}”.`, zh: `删去了${zh}：“${from}”。` }
  return { en: `Adds ${en}: “${to}”.`, zh: `增加了${zh}：“${to}”。` }
}

function swappedOpposites(before: string, after: string, { opposites }: Lexicon): Bilingual | null {
  const words = (text: string): string[] => text.toLowerCase().match(patternOf(opposites)) ?? []
  const [old, now] = [words(before), words(after)]
  for (const lost of surplus(old, now)) {
    const gained = surplus(now, old).find((word) => opposites.some((set) => set.includes(lost) && set.includes(word)))
    if (gained) return described('fact', lost, gained)
  }
  return null
}

export function negatesByPrefix(from: string, to: string, lexicon: Lexicon): boolean {
  const [short = '', long = ''] = [from.toLowerCase(), to.toLowerCase()].sort((a, b) => a.length - b.length)
  const prefix = long.slice(0, long.length - short.length)
  return short.length > 3 && long.endsWith(short) && NEGATING_PREFIX.test(prefix) && lexicon.isWord(short)
}

function changesEnglishName(text: string, edit: Edit, lexicon: Lexicon): boolean {
  const isOrdinary = (word: string): boolean =>
    lexicon.isWord(word.toLowerCase()) && !lexicon.nameWords.includes(word.toLowerCase())
  const letters = (words: string): string => words.toLowerCase().replace(/['’]s?|[^\p{L}]/gu, '')
  const [from, to] = [text.slice(edit.start, edit.end), edit.replacement]
  // Capitals, spaces, hyphens, possessives and plurals leave a name what it was.
  if (letters(from).replace(/s$/, '') === letters(to).replace(/s$/, '')) return false
  const inTitleCase = !/(?<![\p{L}'’])\p{Ll}{4}/u.test(text) && !/\p{Script=Han}/u.test(text)
  return [...from.matchAll(/\p{Lu}[\p{Script=Latin}\d]*/gu)].some(({ index, 0: word }) => {
    const before = text.slice(0, edit.start + index)
    const kept = [...lexicon.functionWords, ...to.toLowerCase().split(/[^\p{Script=Latin}\d]+/u)]
    const isAcronym = /^\p{Lu}{2}/u.test(word)
    if (isAcronym ? to.toUpperCase().includes(word) : kept.includes(word.toLowerCase())) return false
    if (TITLE_BEFORE.test(before)) return true
    const isCalendarWord = lexicon.opposites.some((set) => set.includes(to.toLowerCase()))
    if (mendsSlip(text, edit, lexicon) && (isCalendarWord || to.split(/[ '’]/, 1).every(isOrdinary))) return false
    const opensSentence = !/[\p{L}\d,] *$/u.test(before)
    return opensSentence || inTitleCase ? !isOrdinary(word) && word.length > 1 : true
  })
}

function changesChineseName(text: string, edit: Edit, lexicon: Lexicon): boolean {
  if (!/\p{Script=Han}/u.test(text.slice(edit.start, edit.end)) || edit.replacement === '') return false
  const isName = (within: string, span: Span): boolean =>
    TITLE_AFTER.test(within.slice(span.end)) || lexicon.properNouns(within).some((name) => overlaps(name, span))
  // A typo often looks like a name, but its correction does not.
  const written = { start: edit.start, end: edit.start + edit.replacement.length }
  return isName(text, edit) && isName(applyEdit(text, edit), written)
}

function changeOfOneEdit(text: string, edit: Edit, lexicon: Lexicon): Bilingual | null {
  if (removesDouble(text, edit)) return null
  const fixed = applyEdit(text, edit)
  const isSlip = mendsSlip(text, edit, lexicon)
  const swapsOneCharacter = edit.end - edit.start === 1 && /^\p{Script=Han}$/u.test(edit.replacement)
  const withoutArticle = (sentence: string): string => sentence.toLowerCase().replace(/\bthe (?=most\b)/g, '')
  for (const [kind, read] of READERS) {
    // "It helps most" and "it helps the most" say the same.
    if (kind === 'qualifier' && withoutArticle(text) === withoutArticle(fixed)) continue
    const [old, now] = [read(text, lexicon), read(fixed, lexicon)]
    const [lost, gained] = [surplus(old, now, ({ key }) => key)[0], surplus(now, old, ({ key }) => key)[0]]
    // Mending a slip may make or unmake a fact word (不署 → 部署, 3 dyas → 3 days), but never trades one for another.
    const completes = kind === 'number' && lost && gained?.key.startsWith(lost.key)
    // One wrong character in a longer word: 左后 → 左右.
    const isRespelt = kind === 'qualifier' && !lost && swapsOneCharacter && (gained?.text.length ?? 0) > 1
    if ((lost ?? gained) && !isRespelt && !(isSlip && (!lost || !gained || completes)))
      return described(kind, lost?.text, gained?.text)
  }
  const [from, to] = [text.slice(edit.start, edit.end), edit.replacement]
  if (negatesByPrefix(from, to, lexicon)) return described('negation', from, to)
  if (changesEnglishName(text, edit, lexicon) || changesChineseName(text, edit, lexicon))
    return described('name', from, to)
  return swappedOpposites(text, fixed, lexicon)
}

/** Says how an edit of `text` changes a number, unit, date, version, name, negation or qualifier; null if none does. */
export function factChange(text: string, edit: Edit, lexicon: Lexicon): Bilingual | null {
  for (const part of splitEdit(text, edit)) {
    const sentence = inSentence(text, part)
    const change = changeOfOneEdit(sentence.text, sentence.edit, lexicon)
    if (change) return change
  }
  return null
}
