import { hitAt, type Hit } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { isA, standsAlone } from './characters.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'
import { looksLikeName } from './evidence.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'

const LEAST_GAIN = 9.5
const LEAST_COUNT = 1000

/** Two stray characters that are a common word the other way round. */
export function swapped(clause: Clause, usage: Usage): Hit[] {
  const { text, offset } = clause
  const words = lexicon()
  const hits: Hit[] = []
  for (let start = 0; start + 1 < text.length; start++) {
    if (!clause.isSingle(start) || !clause.isSingle(start + 1)) continue
    const [first, second] = [text[start]!, text[start + 1]!]
    const [written, word] = [first + second, second + first]
    const count = words.count(word)
    if (count < LEAST_COUNT || clause.gain({ start, end: start + 2 }, count) < LEAST_GAIN) continue
    const isAlone = [start - 1, start + 2].every((side) => !clause.isSingle(side) || isA('function', text[side]))
    const couldBeMeant = standsAlone(first) || standsAlone(second) || looksLikeName(clause, start)
    if (!isAlone || couldBeMeant || words.pairCount(text, start) > 20 || usage.ofPhrase(written) > 1) continue
    const reason = { en: `The characters of “${word}” are swapped.`, zh: `疑为“${word}”，两字顺序颠倒。` }
    hits.push(hitAt('zh-grammar', offset + start, written, word, reason))
  }
  return hits
}
