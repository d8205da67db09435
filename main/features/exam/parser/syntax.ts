import { SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import type { Form } from '../question.ts'
import { slice, trim, type MarkedText } from './marked-text.ts'
import { formNamedIn, TYPE_NAME, typeNamedIn, type NamedType } from './vocabulary.ts'

export interface Numbering {
  number: number | null
  /** `word` is "Question 3" or 第3题; `bracket` is "(3)" or "3)", which more often numbers a part. */
  style: 'word' | 'dot' | 'comma' | 'bracket' | 'bare'
  length: number
}

const DIGITS = '([0-9０-９]{1,5})'
const NUMBERINGS = (
  [
    ['word', `[【\\[]?第\\s*${DIGITS}\\s*小?题[】\\]]?\\s*[.．、:：]?`],
    [
      'word',
      `[【\\[]?(?:question|problem|exercise|q|no\\.|题目|问题|试题|习题|例题|例|题)\\s*[.#]?\\s*${DIGITS}(?:\\s*[.．、:：)）】\\]]|\\s|$)`,
    ],
    ['word', '(?:(?:question|q|题目|题干|问题|问)\\s*[:：]|【(?:题目|题干|题文|问题)】[:：]?)'],
    // "3.14 is…" is a decimal, while "3.2023年…" and "12.5G网络…" are numbered; the count so far tells those apart.
    ['dot', `${DIGITS}\\s*[.．。](?![0-9])[、]?`],
    ['dot', `${DIGITS}[.．](?=(?:1[89]|20)\\d\\d\\s*年)`],
    ['dot', `(?:\\d{1,3}[.-]){1,3}${DIGITS}(?:[.．、](?!\\d)|\\t)`],
    ['comma', `${DIGITS}\\s*(?:、|[:：，,](?![0-9]))`],
    ['bracket', `[(（]?\\s*${DIGITS}\\s*[)）][.．、]?`],
    ['dot', `[【\\[]${DIGITS}[】\\]][.．、]?`],
    ['bare', `(?:\\d{1,3}[.-]){1,3}${DIGITS} +(?=[\\p{Script=Han}《“]|[a-z]{3})`],
    ['bare', `${DIGITS}(?:[.．](?=\\d)|\\s+|(?=[\\p{Script=Han}《“(（【]))`],
  ] as const
).map(([style, pattern]) => ({ style, pattern: new RegExp(`^(?:${pattern})\\s*`, 'iu') }))

/** What may stand before the number: the bracket for the answer, or the type. */
const BEFORE_NUMBER = new RegExp(
  `^(?:[(（]\\s*[^\\d\\s()（）]{0,6}\\s*[)）]|[_＿]{1,9} ?[A-Z]? ?[_＿]{1,9}|[【\\[]${TYPE_NAME}[】\\]]|[★☆*▲])\\s*(?=\\d)`,
  'i',
)

export function readNumbering(text: string): (Numbering & { lead: number }) | undefined {
  const lead = BEFORE_NUMBER.exec(text)?.[0].length ?? 0
  for (const { style, pattern } of NUMBERINGS) {
    const match = pattern.exec(text.slice(lead))
    if (!match || (lead > 0 && style === 'bare')) continue
    return { style, number: match[1] ? Number(match[1].normalize('NFKC')) : null, lead, length: match[0].length }
  }
  return undefined
}

export type FieldName = 'answer' | 'explanation' | 'difficulty' | 'tags' | 'type' | 'options' | 'ignored'

export const FIELD_LABELS: Record<FieldName, string> = {
  explanation:
    '(?:答案|试题|题目|参考)?解析|详解|解题思路|解释|分析|点评|点睛|依据|理由|改正|explanations?|rationale|feedback|reason(?:ing)?',
  answer:
    '(?:正确|参考|标准|本题|试题)?答案(?:要点|[是为])?|正确选项|答题要点|解答|答|解|(?:the )?(?:correct|right|model|sample|suggested) (?:answers?|options?)(?: is)?|answer key|answers?(?:\\(s\\))?|ans\\.?|(?:correct|key)(?=\\W*(?:[a-j]|[tf]|true|false)\\b(?! [a-z]{2})|\\W*$)|solution',
  difficulty: '(?:试题|题目)?难度(?:等级|级别|系数)?|难易(?:程度|度)?|difficulty(?: level)?|diff?|level',
  tags: '(?:所属|考核|相关)?知识点|考点|标签|关键[词字]|(?:所属)?章节|分类|tags?|topics?|top|category|keywords?',
  type: '题型|(?:题目|试题)类型|(?:question )?type',
  options: '(?:备选|可选)?选项|备选答案|备选项|options|choices',
  ignored:
    '分值|分数|得分|(?:我|你|您|学生|考生)的?答案|来源|出处|points?|pts|marks|(?:page )?ref|obj|skill|your answer',
}
const FIELD_NAMES = Object.keys(FIELD_LABELS) as FieldName[]
const LABEL = `(?:${FIELD_NAMES.map((name) => `(${FIELD_LABELS[name]})`).join('|')})`
const FIELD = new RegExp(`[【\\[〖]\\s*${LABEL}\\s*[】\\]〗]\\s*[:：]?|[(（【\\[]?(?<![A-Za-z])${LABEL}\\s*[:：]`, 'gi')
const WITHOUT_COLON =
  /^(?:(?:正确|参考|标准)?答案[是为]?|(?:[Tt]he )?(?:[Cc]orrect )?[Aa]nswer(?: is)?|Ans\.?|ANS|ANSWER)\s*[-–—=]?\s*(?=$|[(（]?(?:[A-JＡ-Ｊ]+|[a-j]|[√×对错T]|正确|错误|True|False)(?:[)）.。,，、]|$|\s[A-J]\b))/
/** Labels that no sentence holds by chance, and so may follow other text on a line. */
const PLAIN_LABEL =
  /^[【[〖].*[】\]〗]|^[(（【[]?(?:(?:正确|参考|标准)?答案[是为]?|(?:答案)?解析|改正|(?:correct )?answer|ans|explanation)\s*[:：]/i

export interface Field {
  name: FieldName
  value: MarkedText
}

/** Cuts a line at its labels: "D. 推理机 答案：ABCD 解析：…". `text` is what stands before the first. */
export function splitFields(line: MarkedText): { text: MarkedText; fields: Field[] } {
  const cuts: { name: FieldName; start: number; end: number; isEnclosed: boolean }[] = []
  const bare = WITHOUT_COLON.exec(line.text)
  if (bare) cuts.push({ name: 'answer', start: 0, end: bare[0].length, isEnclosed: false })
  for (const match of line.text.matchAll(FIELD)) {
    const { 0: label, index: start } = match
    const name = FIELD_NAMES[(match.findIndex((group, at) => at > 0 && group !== undefined) - 1) % FIELD_NAMES.length]!
    const before = line.text.slice(Math.max(0, start - 12), start)
    const end = start + label.length
    const isApart = /[\s。？?！!；;)）】.]$/.test(before) || /^[(（【[]/.test(label)
    const inSentence = /\b[a-z]+ $/.test(before) && /^[a-z]/.test(label)
    const isPlain = PLAIN_LABEL.test(label) && !inSentence && end < line.text.length
    const isShortAnswer = name === 'answer' && /^\s*[A-J√×对错正]/.test(line.text.slice(end))
    const follows = cuts.length > 0 && (isApart || /[A-J]$/.test(before)) && !inSentence && label.length > 2
    const answersQuestion = /^答[:：]/.test(label) && /[？?。]\s*$/.test(before)
    if (start === 0 || follows || answersQuestion || (isPlain && (isApart || isShortAnswer || /^[【[〖]/.test(label))))
      cuts.push({ name, start, end, isEnclosed: /^[(（【[][^】\]]*$/.test(label) })
  }
  const fields = cuts.map(({ name, end, isEnclosed }, at) => {
    const value = trim(slice(line, end, cuts[at + 1]?.start))
    const closing = isEnclosed ? value.text.search(/[)）】\]][。.]?$/) : -1
    return { name, value: closing < 0 ? value : slice(value, 0, closing) }
  })
  return { text: trim(slice(line, 0, cuts[0]?.start)), fields }
}

export interface Heading {
  kind: 'type' | 'topic' | 'instructions' | 'key'
  title: string
  type?: NamedType
  form?: Form | 'reading'
  /** The count before it, such as 二 or "Part II". */
  ordinal?: string
  /** Text after the title on the same line, as in "一、选择题 1.A 2.B". */
  rest: string
}

const HAN_NUMBER = `[${SMALL_NUMERALS}]+`
const CHAPTER = `第\\s*(?:${HAN_NUMBER}|\\d+)\\s*(?:部分|单元|[章节篇课讲卷套])|(?:模块|专题|项目|单元)(?:${HAN_NUMBER}|\\d+)|(?:part|section|chapter|unit|module|lesson)\\s+(?:\\d+|[IVX]+|[A-H]|one|two|three|four|five|six)\\b`
const ORDINAL = new RegExp(
  `^(?:(${CHAPTER})|[(（](${HAN_NUMBER})[)）]|(${HAN_NUMBER})(?=[、.．\\s:：]))[\\s、.．:：—–-]*`,
  'i',
)
const ANY_COUNT = /^(?:\d{1,2}|[IVX]{1,4}|[Ⅰ-Ⅻ]|[A-H])\s*[、.．)]\s*/
const TYPE_TITLE = new RegExp(
  `^[【\\[]?(${TYPE_NAME})(?:部分|题库)?[】\\]]?(?=$|\\s*[(（:：,，。.—–-]|\\s+[\\d共每本])`,
  'i',
)
const ENDS_IN_TYPE = new RegExp(`(${TYPE_NAME})(?:库|部分)?\\s*(?:[(（][^()（）]*[)）])?$`, 'i')
const KEY_TITLE =
  /^(?:[^。？?，,:：]{0,30}?(?:参考|标准|试题|试卷|习题|练习|题|卷|章|部分)答案|附?录?[:：\s]*[【[]?(?:参考|标准|正确)?答案|(?:.{0,40}[\s:—–-])?answer keys?|answers|keys?|solutions|mark scheme|(?:correct|suggested) answers)(?:(?:[及与和]|\s*(?:and|&)\s*)(?:(?:试题|详细)?解析|详解|评分标准|评分细则|explanations?)|解析|汇总|速查|表|\s+(?:to|for)\s.{1,40})?[】\]]?\s*(?:[(（][^()（）]*[)）])?[:：]?$/i
const DIRECTIONS =
  /^\s*[.:：，,。—–-]\s*(?:(?:write|choose|circle|select|mark|indicate|complete|answer|decide)\b|请|下列各|每小?题|在每|(?:正确|对)的)/i
const INSTRUCTIONS_TITLE =
  /^[【[]?(?:注意事项|(?:考生|考试|答题|答卷|使用|填写)(?:须知|说明|要求|注意事项)|考场(?:规则|纪律)|说明|须知|(?:general |exam |test )?(?:instructions|directions|rules)(?: (?:to|for) \w+)?)[】\]]?\s*[:：]?$/i

export function readHeading({ text, headingLevel }: { text: string; headingLevel?: number }): Heading | undefined {
  const counted = ORDINAL.exec(text)
  const ordinal = counted?.slice(1).find(Boolean)
  const title = text.slice((counted ?? ANY_COUNT.exec(text))?.[0].length ?? 0)
  const isListed = !counted && title !== text
  if (!isListed && KEY_TITLE.test(title)) return { kind: 'key', title, type: typeNamedIn(title), rest: '' }
  if (!isListed && INSTRUCTIONS_TITLE.test(title)) return { kind: 'instructions', title, rest: '' }

  if (counted && /^1\s*[-~～—.．、]/.test(title)) return { kind: 'topic', title: '', ordinal, rest: title }

  const shaped = formNamedIn(title)
  const afterForm = title.slice(shaped?.name.length).replace(/^(?:题|\s+questions?)/i, '')
  const isBare = /^(?:\s*[(（][^()（）]*[)）])?[\s:：.。]*$/.test(afterForm)
  if (shaped && (isBare || (counted && /^\s*[(（:：,，。.—–-]/.test(afterForm)))) {
    const rest = /^(?:\s*[(（][^()（）]*[)）])?[\s:：]*(\d.*)/.exec(afterForm)?.[1] ?? ''
    return { kind: 'type', title: shaped.name, form: shaped.form, ordinal, rest }
  }

  const named = TYPE_TITLE.exec(title)
  const after = title.slice(named?.[0].length)
  // "1. True or false: the sun is a star" is a question, and "A. 选择" an option.
  const onlyScores = /^(?:\s*[(（][^()（）]*[)）])?[\s:：.。]*$/.test(after)
  const standsAlone = counted || (isListed ? onlyScores && /题$|[a-z][ /-][a-z]/i.test(named?.[1] ?? '') : onlyScores)
  if (
    named &&
    (standsAlone ||
      (!isListed && DIRECTIONS.test(after)) ||
      (!isListed && /\d\s*(?:小?题|分|points?|marks?)|^[\s:：]*1\s*[-.．、~]/i.test(after)))
  ) {
    const rest = after.replace(/^\s*[(（][^()（）]*[)）]/, '').replace(/^[\s:：]+/, '')
    const type = /多项|多选|不定项|two or more|all that apply/i.test(after) ? 'multiple_choice' : typeNamedIn(named[1]!)
    return { kind: 'type', title: named[1]!, type: named[1]!.includes('单') ? 'single_choice' : type, ordinal, rest }
  }
  const isTitle = text.length <= 60 && !/[。？?；;_]|[(（]\s*[)）]/.test(text)
  if (!isTitle || !(counted || (headingLevel && !readNumbering(text) && !isListed))) return undefined
  const type = typeNamedIn(/题|question/i.test(title) ? (ENDS_IN_TYPE.exec(title)?.[1] ?? '') : '')
  return { kind: type ? 'type' : 'topic', title: counted?.[1] ? text : title, type, ordinal, rest: '' }
}

const SHARED_PASSAGE =
  /(?:回答|完成|作答)\s*第?\s*(\d+)\s*[-~～—–至到、]+\s*(\d+)\s*小?题|(\d+)\s*[-~～—–至]+\s*(\d+)\s*题?共用题干|\bquestions?\s+(\d+)\s*(?:[-–—]|to|through|and)\s*(\d+)/i

/** The questions for which a line announces a passage: "阅读材料，回答 5～7 题". */
export function readPassageRange(text: string): [from: number, to: number] | undefined {
  const [from, to] = SHARED_PASSAGE.exec(text)?.slice(1).filter(Boolean).map(Number) ?? []
  return from && to && from < to ? [from, to] : undefined
}

const ANNOUNCES_PASSAGE =
  /^(?:请?(?:仔细)?阅读(?:下[面列]|以下)?.{0,24}(?:回答|完成|作答).{0,12}[题问]|根据(?:下[面列]|以下).{0,12}(?:材料|短文|文章).{0,6}(?:回答|完成)|read the (?:following )?(?:passage|text|article|story|extract|poem)\b)/i

/** Whether a line announces a passage for the questions that follow, however many they are. */
export function announcesPassage(text: string): boolean {
  return ANNOUNCES_PASSAGE.test(text)
}
