import { Clause } from '../../../platform/words/chinese-clause.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'
import { hitAt, type Hit } from '../rules.ts'

const GAP = /(?<=[一-鿿])[ \u00a0]{1,2}(?=[一-鿿])/g
const BEFORE_MARK = /(?<=[一-鿿\w）”》])[ \u00a0](?=[，。；、])/g
/** A form leaves room around these: 年 月 日, 第 条. */
const BESIDE_BLANK = /[年月日时分第]/
/** Splitting a word must cost this much, as the logarithm of the odds. */
const LEAST_COST_OF_CUT = 3
const REACH = 8

const SPLITS = { en: 'A space splits this word.', zh: '词语中间多了空格。' }
const STRAY = { en: 'No space comes before this mark.', zh: '标点前多了空格。' }

/** Spaces that pasting leaves inside a sentence. A spaced-out label (姓 名) is no sentence. */
export function straySpaces(text: string): Hit[] {
  if (!text.includes(' ') && !text.includes('\u00a0')) return []
  if (!/[，。；]/.test(text)) return []
  const splits = [...text.matchAll(GAP)].flatMap(({ index, 0: gap }): Hit | [] => {
    const end = index + gap.length
    const before = /[一-鿿]+$/.exec(text.slice(Math.max(0, index - REACH), index))![0]
    const after = /^[一-鿿]+/.exec(text.slice(end, end + REACH))![0]
    if (before.length + after.length < 5 || BESIDE_BLANK.test(before.at(-1)! + after[0])) return []
    const clause = new Clause(before + after)
    const word = clause.tokenAt[before.length]!
    // Two whole words with a space between may be a label and its text.
    const isTwoWords = [
      text.slice(index - (before.length - word.start), index),
      after.slice(0, word.end - before.length),
    ].every((half) => half.length > 1 && lexicon().count(half) > 0)
    if (isTwoWords || clause.costOfCut(before.length) < LEAST_COST_OF_CUT) return []
    return hitAt('zh-spacing', index, gap, '', SPLITS)
  })
  // An author who sets off Latin words or emphasis with spaces does so before a mark too.
  const isHabit = /[一-鿿] \w|\w [一-鿿]/.test(text) || (text.match(GAP)?.length ?? 0) > splits.length
  const strays = isHabit ? [] : [...text.matchAll(BEFORE_MARK)].filter(({ index }) => !/[为是]/.test(text[index - 1]!))
  return [...splits, ...strays.map(({ index, 0: gap }) => hitAt('zh-spacing', index, gap, '', STRAY))]
}
