import { FALSE, TRUE, type Difficulty, type Form, type QuestionType } from '../question.ts'

/** `choice` leaves it to the answer whether one option is right or several. */
export type NamedType = QuestionType | 'choice'

/** The first row that matches wins. In English "multiple choice" usually means one answer. */
const TYPE_NAMES: [NamedType, string][] = [
  [
    'multiple_choice',
    '多项选择|多选|多项|复选|不定项选择|不定项|双选|multiple[ -](?:answers?|responses?|select(?:ion)?)|multi-?select|(?:select|choose|check) all that apply',
  ],
  ['single_choice', '单项选择|单选|单项|single[ -](?:choice|answer)'],
  ['choice', '(?<!非)选择|multiple[ -]choice|mcqs?|choose the (?:best|correct|right) (?:answer|option)s?'],
  ['true_false', '判断正误|判断对错|判断|是非|正误|对错|true\\s*(?:or|/|-|and)?\\s*false|t\\s*/\\s*f'],
  ['fill_blank', '填空|填充|fill[ -]in(?:[ -]the)?(?:[ -](?:blank|gap)s?)?|gap[ -]fill|(?:sentence )?completion'],
  [
    'short_answer',
    '非选择|简答|问答|论述|简述|名词解释|案例分析|材料分析|解答|辨析|(?:计算|探究|读图|识图|分析|综合|应用|思考|证明|编程|作文|翻译|案例|材料|主观|设计|实验|操作)(?=题)|short[ -](?:answer|response)s?|essays?|(?:open[ -]ended|discussion|long[ -]answer)(?= question)|free[ -]response',
  ],
]
const TYPE_PATTERNS = TYPE_NAMES.map(([type, names]) => [type, new RegExp(names, 'i')] as const)

/** A pattern for any type's whole name: 单选题, "True/False questions". */
export const TYPE_NAME = `(?:${TYPE_NAMES.map(([, names]) => names).join('|')})(?:题|\\s+questions?)?`

export function typeNamedIn(text: string): NamedType | undefined {
  return TYPE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0]
}

export function difficultyNamedIn(text: string): Difficulty | null {
  const stars = text.match(/[★⭐*]/g)?.length ?? Number(/^[1-5](?![\d.])/.exec(text)?.[0] ?? 0)
  if (stars > 0) return stars <= 1 ? 'easy' : stars <= 3 ? 'medium' : 'hard'
  if (/中|一般|普通|medium|moderate|intermediate|average|normal/i.test(text)) return 'medium'
  if (/易|简单|低|初|基础|easy|basic|low|beginner|simple/i.test(text)) return 'easy'
  return /难|高|hard|difficult|advanced|high|challenging/i.test(text) ? 'hard' : null
}

const TRUE_WORDS = '正确|对的?|是|[√✓✔☑✅∨]\ufe0f?|true|right|correct|yes|[TYVＴ]'
const FALSE_WORDS = '不正确|不对|错误|错的?|否|[×✗✘✕✖☒❌╳ㄨ]\ufe0f?|false|wrong|incorrect|no|[FNXＦＸ]'
export const TRUTH = `(?:${TRUE_WORDS}|${FALSE_WORDS})`
const ONLY_TRUE = new RegExp(`^(?:${TRUE_WORDS})$`, 'i')
const LEADING_TRUTH = new RegExp(`^[(（【\\[]?\\s*(${TRUTH})\\s*(?:[)）】\\]。.，,；;:：—–-]+|(?=[(（\\n])|$)`, 'i')

export interface Reading<Value> {
  value: Value
  /** What follows it, which is usually the reason. */
  rest: string
}

export function readTruth(text: string): Reading<string> | undefined {
  const match = LEADING_TRUTH.exec(text.trim())
  if (!match) return undefined
  return { value: ONLY_TRUE.test(match[1]!) ? TRUE : FALSE, rest: text.trim().slice(match[0].length).trim() }
}

/** Some banks print no options under a true/false question and still answer A for right and B for wrong. */
export function letteredTruth(answer: string): string {
  return answer === 'A' ? TRUE : answer === 'B' ? FALSE : answer
}

const LETTER_LIST =
  /^(?:故?应?选择?|选项|options?)?\s*[([【]?\s*([A-J](?:(?:[ ,、;/&|和与及()]|and)*[A-J](?![a-z]))*)(?![A-Za-z0-9])/
const LOWER_CASE_LIST = /^[([【]?\s*([a-j](?:(?:[ ,、;/&|()]|and)*[a-j])*)(?=\s*(?:$|[)\]】.。,;:\n]))/

/** The option letters at the start of an answer: "B", "a, c", "ＡＣＤ", "(b) Paris". */
export function readLetters(text: string): Reading<string[]> | undefined {
  const narrow = text.trim().replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
  const match = LETTER_LIST.exec(narrow) ?? LOWER_CASE_LIST.exec(narrow)
  if (!match) return undefined
  const letters = [
    ...match[1]!
      .replaceAll('and', '')
      .toUpperCase()
      .replace(/[^A-J]/g, ''),
  ]
  if (new Set(letters).size < letters.length) return undefined
  const rest = text.trim().slice(match[0].length)
  return { value: letters.sort(), rest: rest.replace(/^[\s)）\]】.。．,，;；:：、—–-]+/, '') }
}

export const BLANK = /[(（][\s_＿]*[)）]|[_＿]{2,}|(?<![A-Za-z\d])[_＿](?![A-Za-z\d(])|【\s*】/g

export function countBlanks(text: string): number {
  // An empty pair of brackets right after a name is a function call.
  return text.replace(/(?<=[A-Za-z\d_])\(\)/g, '').match(BLANK)?.length ?? 0
}

const ASKING =
  /[?？]\s*(?:[(（][^()（）]*[)）])?\s*$|^(?:请|试)?(?:简述|简答|论述|阐述|简要|简析|试述|试论|谈谈|列举|举例说明|什么是|何谓|为什么)|^(?:briefly|explain|describe|discuss|define|compare|calculate|prove)\b/im

export function asksSomething(text: string): boolean {
  return ASKING.test(text)
}

/** Whether a line, numbered or not, has a blank or asks something. */
export function isAsking(line: string): boolean {
  return countBlanks(line) > 0 || asksSomething(line.replace(/^\d+\s*[.．、)）]?\s*/, ''))
}

/** Words that only a test uses about itself. */
export const EXAM_WORDS =
  /题库|试题|试卷|习题|考题|测验|测试题|练习|考试|\b(?:quiz|exam|examination|worksheet|question bank)\b/i

const FORM_NAMES: [Form | 'reading', RegExp][] = [
  ['cloze', /^(?:完[形型]填空|语法填空|短文填空|cloze(?: tests?| passages?)?)/i],
  ['reading', /^(?:阅读理解|(?:现代文|文言文|课内|课外)?阅读(?=题|$|[(（])|reading(?: comprehension|$))/i],
  ['matching', /^(?:连线|匹配|配对|连一连|matching)/i],
  ['ordering', /^(?:排序|ordering|sequencing)/i],
]

/** What a heading says of the questions under it, beyond their type, with the words that say it. */
export function formNamedIn(title: string): { form: Form | 'reading'; name: string } | undefined {
  const [form, pattern] = FORM_NAMES.find(([, names]) => names.test(title)) ?? []
  return form && { form, name: pattern!.exec(title)![0] }
}
