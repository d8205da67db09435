import { readWordList } from '../../../platform/paths.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'
import { hitAt, type Hit } from '../rules.ts'
import { isA, standsAlone } from './characters.ts'
import { namesPlace } from './evidence.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'

/** `按(安)排` is 按排 written for 安排. */
const SLIPS = Map.groupBy(
  readWordList('checks', 'zh-slips.txt')
    .flatMap((line) => line.split(' '))
    .map((entry) => ({ wrong: entry.replace(/\(.\)/g, ''), right: entry.replace(/.\((.)\)/g, '$1') }))
    .sort((a, b) => b.wrong.length - a.wrong.length),
  ({ wrong }) => wrong.slice(0, 2),
)

/** Two characters that are each a word may be just that, where one of them leans on its neighbour: 按|排班, 两|份量. */
function mayBeTwoWords(clause: Clause, start: number, paragraph: string): boolean {
  const { text, offset } = clause
  const [first, second] = [text[start]!, text[start + 1]!]
  if (!standsAlone(first) || !standsAlone(second)) return false
  const previous = paragraph[offset + start - 1] ?? ''
  if (isA('measure', first) && (/\d/.test(previous) || (isA('numeral', previous) && clause.isSingle(start - 1))))
    return true
  const isWordAt = (at: number): boolean =>
    at >= 0 && at + 2 <= text.length && lexicon().count(text.slice(at, at + 2)) > 0
  const isStray = (at: number): boolean => clause.isSingle(at) && !isA('function', text[at])
  if (isStray(start - 1) && (isWordAt(start - 1) || !standsAlone(previous))) return true
  return isA('function', first) && (isStray(start + 2) || isWordAt(start + 1))
}

/** Finds the listed misspellings, except where their characters belong to neighbouring words (按|排名). */
export function knownSlips(clause: Clause, paragraph: string): Hit[] {
  const { text, offset } = clause
  const hits: Hit[] = []
  for (let start = 0; start + 1 < text.length; start++) {
    const slip = SLIPS.get(text.slice(start, start + 2))?.find(({ wrong }) => text.startsWith(wrong, start))
    if (!slip) continue
    const { wrong, right } = slip
    const standsApart = clause.isCut(start) && clause.isCut(start + wrong.length)
    const couldBeName =
      clause.isSingle(start - 1) && isA('surname', text[start - 1]) && !isA('function', text[start - 1])
    if (wrong.length < 4 && (!standsApart || couldBeName || namesPlace(clause, start + wrong.length))) continue
    if (text[start + wrong.length] === '某' && isA('surname', wrong.at(-1))) continue
    if (wrong.length === 2 && mayBeTwoWords(clause, start, paragraph)) continue
    const reason = { en: `“${right}” is often miswritten as “${wrong}”.`, zh: `“${wrong}”是“${right}”的常见误写。` }
    hits.push(hitAt('zh-known-slip', offset + start, wrong, right, reason))
  }
  return hits
}
