import { answersOf, isChoice, type Part, type Question, type QuestionText } from './question.ts'

type Markable = Pick<QuestionText, 'type' | 'answer'> & Pick<Question, 'parts'>

const AMOUNT = /^(\D*?)([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)?(?:\.\d+)?)(?:\/(\d+))?(?<=\d)(\D*)$/
/** Longer ones are names, such as an ID number, and would lose digits. */
const MOST_DIGITS = 15

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[。.]\s*$|[\s“”‘’"'《》]/g, '')
    .replace(/[、;]/g, ',')
    .replace('−', '-')
    .replace('⁄', '/')
}

/** A number with its unit, the same however the number is written. A leading zero, as in 007, makes it a name. */
function asAmount(text: string): string | undefined {
  const [, before, digits, denominator = '1', after] = AMOUNT.exec(text) ?? []
  if (!digits || /^0\d/.test(digits) || digits.replace(/\D/g, '').length > MOST_DIGITS) return undefined
  return [before, Number(digits.replaceAll(',', '')) / Number(denominator), after].join(' ')
}

/** "北京（或北平）" and "colour|color" each allow two. A slash may be a fraction or a unit, so it needs spaces. */
export function alternativesIn(filling: string): string[] {
  const isAbsoluteValue = /^\||\|$|[-+=(]\||\|[-+=)]/.test(filling)
  return (
    /^(.+?)\s*[(（](?:或者?|or\s)(.+)[)）]$/.exec(filling)?.slice(1) ??
    filling.split(isAbsoluteValue ? /\s\/\s/ : /(?<=[^|])\|(?=[^|])|\s\/\s/)
  )
}

function fills(filling: string, typed = ''): boolean {
  const given = plain(typed)
  if (given === '') return typed.trim() === filling
  const amount = asAmount(given)
  return [filling, ...alternativesIn(filling)]
    .map(plain)
    .some((one) => one === given || (!!amount && asAmount(one) === amount))
}

/** How many entries of a response are a part's: one for each blank, or else one. */
export function slotsOf(part: Pick<QuestionText, 'type' | 'answer'>): number {
  return part.type === 'fill_blank' ? answersOf(part).length || 1 : 1
}

/** Each part's own response. A choice keeps its letters in one entry. */
export function responsesOf(parts: readonly Part[], response: readonly string[]): string[][] {
  let next = 0
  return parts.map((part) => {
    const own = Array.from({ length: slotsOf(part) }, () => response[next++] ?? '')
    return isChoice(part.type) || part.type === 'true_false' ? [...own[0]!] : own
  })
}

export function joinResponses(parts: readonly Part[], responses: readonly string[][]): string[] {
  return parts.flatMap(({ type }, at) => (type === 'fill_blank' ? responses[at]! : responses[at]!.join('')))
}

/** Marks a response: the chosen letters, `对` or `错`, or a text for each blank. Null where code cannot judge. */
export function isCorrect({ type, answer, parts }: Markable, response: string[]): boolean | null {
  if (parts) {
    const marks = responsesOf(parts, response).map((own, at) => isCorrect(parts[at]!, own))
    return marks.includes(false) ? false : marks.includes(null) ? null : true
  }
  if (answer === null || type === 'short_answer') return null
  const expected = answersOf({ answer })
  if (type !== 'fill_blank') return response.toSorted().join() === expected.toSorted().join()
  return expected.every((filling, blank) => fills(filling, response[blank]))
}
