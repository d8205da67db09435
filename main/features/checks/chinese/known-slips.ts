import { readWordList } from '../../../platform/paths.ts'
import { hitAt, type Hit } from '../rules.ts'
import { isA } from './characters.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'

/** `按(安)排` is 按排 written for 安排. */
const SLIPS = Map.groupBy(
  readWordList('checks', 'zh-slips.txt')
    .flatMap((line) => line.split(' '))
    .map((entry) => ({ wrong: entry.replace(/\(.\)/g, ''), right: entry.replace(/.\((.)\)/g, '$1') }))
    .sort((a, b) => b.wrong.length - a.wrong.length),
  ({ wrong }) => wrong.slice(0, 2),
)

/** Finds the listed misspellings, except where their characters belong to neighbouring words (按|排名). */
export function knownSlips(clause: Clause): Hit[] {
  const { text, offset } = clause
  const hits: Hit[] = []
  for (let start = 0; start + 1 < text.length; start++) {
    const slip = SLIPS.get(text.slice(start, start + 2))?.find(({ wrong }) => text.startsWith(wrong, start))
    if (!slip) continue
    const { wrong, right } = slip
    const standsApart = clause.isCut(start) && clause.isCut(start + wrong.length)
    const couldBeName =
      clause.isSingle(start - 1) && isA('surname', text[start - 1]) && !isA('function', text[start - 1])
    if (wrong.length < 4 && (!standsApart || couldBeName)) continue
    const reason = { en: `“${right}” is often miswritten as “${wrong}”.`, zh: `“${wrong}”是“${right}”的常见误写。` }
    hits.push(hitAt('zh-known-slip', offset + start, wrong, right, reason))
  }
  return hits
}
