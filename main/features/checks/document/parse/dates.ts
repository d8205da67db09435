import { anyNumber, SMALL_NUMERALS } from '../../../../core/text/numerals.ts'
import type { Paragraph } from './paragraphs.ts'
import { after, before, endOf, matched, matches, type Mention } from './text.ts'

export interface DateMention extends Mention {
  /** Absent in 3月5日. */
  year?: number
  month: number
  /** Absent in 2026年3月. */
  day?: number
  /** 03/04/2026, which reads as two different days. */
  ambiguous?: boolean
}

export const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const MONTH = `(${MONTHS.join('|')}|${MONTHS.join('|').toUpperCase()}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\\b\\.?)`
const SMALL = `\\d{1,2}|[${SMALL_NUMERALS}]{1,3}`
const YEAR = '((?:19|20|21)\\d\\d)'
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?'

type Parts = [year: string | undefined, month: string, day: string | undefined]

const FORMS: [RegExp, (groups: string[]) => Parts][] = [
  [
    new RegExp(
      `(?<![\\d${SMALL_NUMERALS}])(?:(\\d{4}|[○${SMALL_NUMERALS}]{4}) ?年 ?)?(${SMALL}) ?月(?: ?(${SMALL}) ?[日号](?![历线楼]))?`,
      'g',
    ),
    ([year, month, day]) => [year, month!, day],
  ],
  [
    new RegExp(`(?<![\\w./])(?<![A-Za-z]-)${YEAR}([-/.])(\\d{1,2})\\2(\\d{1,2})(?![\\dA-Za-z]|[./-]\\d{1,3}\\b)`, 'g'),
    ([year, , month, day]) => [year, month!, day],
  ],
  [
    new RegExp(`(?<![\\w.])${DAY} (?:day )?(?:of )?${MONTH}(?:,? ${YEAR})?(?!\\w| \\d)`, 'g'),
    ([day, month, year]) => [year, month!, day],
  ],
  [
    new RegExp(`\\b${MONTH} ${DAY}(?:,? ${YEAR})?(?![\\w%]|[.,:]\\d)`, 'g'),
    ([month, day, year]) => [year, month!, day],
  ],
  [
    new RegExp(`(?<![\\w./-])(\\d{1,2})([/.-])(\\d{1,2})\\2${YEAR}(?![\\w/])`, 'g'),
    ([a, , b, year]) => (Number(a) > 12 ? [year, b!, a] : [year, a!, b]),
  ],
]

function monthNumber(text: string): number | null {
  const named = MONTHS.findIndex((month) => month.slice(0, 3).toLowerCase() === text.slice(0, 3).toLowerCase())
  return named >= 0 ? named + 1 : anyNumber(text)
}

/** Dates of the common calendar, whether or not they exist. */
export function datesIn({ block, text }: Paragraph): DateMention[] {
  const dates = FORMS.flatMap(([pattern, partsOf], form) =>
    matches(text, pattern).flatMap((match): DateMention[] => {
      const [yearText, monthText, dayText] = partsOf(match.slice(1))
      const [year, day] = [yearText, dayText].map((part) => (part ? (anyNumber(part) ?? undefined) : undefined))
      const month = monthNumber(monthText)
      const lead = before(text, match.index, 14)
      if (
        month === null ||
        (year ?? day) === undefined ||
        /[农阴旧]历|闰|lunar/i.test(lead) ||
        /^[)）(（\s]*[农阴]历[)）]/.test(after(text, endOf(match)))
      )
        return []
      const isCode = /(?:版本|编号|文号|型号|version|ver\.|build|no\.|ref\.?)[\s:：号为]*$/i.test(lead)
      if (/^[\d./-]+$/.test(match[0]) && (isCode || day! > 39 || month > 19)) return []
      // Without a year, "40 May" and "March 45" are more likely a count beside a word.
      if (year === undefined && (day! > 32 || month > 13)) return []
      const ambiguous = form === FORMS.length - 1 && day! <= 12 && day !== month
      return [{ ...matched(block, match), year, month, day, ambiguous }]
    }),
  ).toSorted((a, b) => a.start - b.start)
  return dates.filter((date, i) => date.start >= (dates[i - 1]?.end ?? 0))
}

export function exists({ year = 2000, month, day = 1 }: Pick<DateMention, 'year' | 'month' | 'day'>): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate()
}

/** 2026-03-05, which sorts as dates do. */
export function isoDate({ year, month, day }: DateMention): string {
  return [year, month, day].flatMap((part) => (part === undefined ? [] : String(part).padStart(2, '0'))).join('-')
}
