import type { Candidate } from './candidates.ts'
import { isA, standsAlone, type CharacterClass } from './characters.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'

const systemWords = new Intl.Segmenter('zh', { granularity: 'word' })
const PROPER_NOUN = /^n[rstz]/

function log(count: number): number {
  return Math.log(count + 1)
}

/** How seldom a character is a word by itself: 0 for always, about -8 for never. */
function freedom(character: string): number {
  const words = lexicon()
  return log(words.count(character)) - log(words.characters.get(character) ?? 0)
}

/** Whether a surname and given name could cover the character at `at`. */
export function looksLikeName(clause: Clause, at: number): boolean {
  const { text } = clause
  return [0, 1, 2].some((back) => {
    const start = at - back
    if (!isA('surname', text[start]) || !clause.isSingle(start)) return false
    return back > 0 ? isA('name', text[at]) || isA('name', text[start + 1]) : isA('name', text[at + 1])
  })
}

const PLACE_WORD = /^(?:高速|水库|高架|大道|公路|大桥|隧道|街道|社区|小区|大厦|新村|新区|景区|林场|煤矿)/

/** Whether a span is followed by a word such as 村, 路 or 水库, and so names a place with whatever characters it likes. */
export function namesPlace(clause: Clause, end: number): boolean {
  const next = clause.text[end]
  return (
    (clause.isSingle(end) && isA('place', next) && !/[厦站园]/.test(next!)) ||
    PLACE_WORD.test(clause.text.slice(end, end + 2))
  )
}

/** What speaks for and against a candidate. `paragraph` holds the clause. */
export function evidenceFor(candidate: Candidate, clause: Clause, paragraph: string): Record<string, number | boolean> {
  const { start, end, at, word, count, gain, likeness } = candidate
  const { text, tokenAt } = clause
  const words = lexicon()
  const [written, character] = [text.slice(start, end), text[at]!]
  const token = tokenAt[at]!
  const isSingle = token.text.length === 1
  const singles = tokenAt
    .slice(start, end)
    .filter((other) => other !== token && other.text.length === 1)
    .map((other) => other.text)
  const [previous = '', next = ''] = [paragraph[clause.offset + start - 1], paragraph[clause.offset + end]]
  const alone = (name: CharacterClass): boolean => isSingle && isA(name, character)
  const mends = (name: CharacterClass): boolean => singles.some((single) => isA(name, single))
  const [pairBefore, pairAfter] = [words.pairCount(text, at - 1), words.pairCount(text, at)]

  return {
    gain: Math.min(gain, 18),
    wordCount: log(count),
    threeCharacters: word.length === 3,
    fourOrMore: word.length > 3,
    wordIsName: PROPER_NOUN.test(words.tag(word)),
    sameTone: likeness.sound === 3,
    sameSyllable: likeness.sound === 2,
    nearSound: likeness.sound === 1,
    shape: likeness.shape,
    shapeOnly: likeness.sound === 0 ? likeness.shape : 0,
    characterCount: log(words.characters.get(character) ?? 0),
    meantCount: log(words.characters.get(likeness.character) ?? 0),
    single: isSingle,
    freedom: isSingle ? freedom(character) : 0,
    functionWord: alone('function'),
    freeWord: alone('free'),
    affix: (alone('suffix') && at > 0 && !clause.isSingle(at - 1)) || (alone('prefix') && at + 1 < text.length),
    numeral: isA('numeral', character),
    tokenCount: isSingle ? 0 : log(words.count(token.text)),
    tokenIsName: !isSingle && PROPER_NOUN.test(words.tag(token.text)),
    writtenCount: log(words.count(written)),
    innerPair: log(Math.max(at > start ? pairBefore : 0, at + 1 < end ? pairAfter : 0)),
    outerPair: log(at === start ? pairBefore : at === end - 1 ? pairAfter : 0),
    systemWord: systemWords.segment(written).containing(0)?.segment === written,
    singlesMended: singles.length,
    boundMended: singles.some((single) => !standsAlone(single)),
    leastFreedomMended: Math.min(0, ...singles.map(freedom)),
    functionMended: mends('function'),
    freeMended: mends('free'),
    affixMended: (mends('suffix') && at > start && start > 0) || (mends('prefix') && at < end - 1 && end < text.length),
    numeralMended: mends('numeral'),
    allStandAlone: isSingle && singles.length === word.length - 1 && written.split('').every(standsAlone),
    verbThenFunction: word.length === 2 && words.tag(written[0]!) === 'v' && isA('function', written[1]),
    functionThenVerb: word.length === 2 && isA('function', written[0]) && words.tag(written[1]!) === 'v',
    verb: isSingle && words.tag(character) === 'v',
    meantFunction: isA('function', likeness.character),
    wordsCut: [start, end].filter((side) => !clause.isCut(side)).length,
    costOfCuts: Math.min(10, clause.costOfCut(start) + clause.costOfCut(end)),
    straysLeft: [start - 1, end].filter((side) => clause.isSingle(side) && !standsAlone(text[side]!)).length,
    afterNumber: (/[\d０-９]/.test(previous) || isA('numeral', previous)) && isA('measure', text[start]),
    besideLatin: /[A-Za-z\d０-９]/.test(previous + next),
    quoted: /[“"‘「《]/.test(previous) || /[”"’」》]/.test(next),
    wholeClause: start === 0 && end === text.length,
    personalName: looksLikeName(clause, at),
    nameCharacters: written.split('').every((each) => isA('name', each) || isA('surname', each)),
    placeName: isA('place', next) || isA('place', text[end - 1]),
  }
}
