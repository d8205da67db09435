// Faults of the kinds that writers make, planted in sound sentences.
import { hash } from 'node:crypto'
import type { Edit } from '../../../main/core/edit/narrow.ts'
import { keepCase } from '../../../main/core/text/english-words.ts'
import { applyEdit } from '../../../main/core/text/sentences.ts'
import type { Language } from '../../../main/core/wording.ts'
import {
  fellowsOf,
  functionClassOf,
  otherManners,
  otherNumbers,
  otherVerbForms,
  wordsOf,
} from '../../../main/features/thorough/reading/english-forms.ts'
import { unitsOf } from '../../../main/features/thorough/reading/units.ts'
import { clausesOf } from '../../../main/platform/words/chinese-clause.ts'
import { lexicon } from '../../../main/platform/words/chinese-lexicon.ts'
import { alikeCharacters } from '../../../main/platform/words/chinese-likeness.ts'
import { isWord, scowl } from '../../../main/platform/words/english-lexicon.ts'

/** A sentence, with the edits that would mend it. */
export interface Example {
  text: string
  fixes: Edit[]
}

export type Random = () => number

export function seeded(seed: string): Random {
  let state = Number.parseInt(hash('sha1', seed).slice(0, 8), 16)
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
}

const pick = <Item>(items: ArrayLike<Item>, random: Random) => items[Math.floor(random() * items.length)]

function pickWeighted<Item>(items: [weight: number, Item][], random: Random) {
  let left = random() * items.reduce((sum, [weight]) => sum + weight, 0)
  return items.find(([weight]) => (left -= weight) < 0)?.[1]
}

/** How often a kind of fault is made, and what it would write in place of a word, if it can be made there. */
type Fault = [weight: number, spoil: (word: string, others: string[], random: Random) => string | false | undefined]

const STRAY_CHARACTERS = '的的的的的的了了了是是是在在有和为对就也都会要个一中与地上将被到来以能可其这所而并用时'
const STRAY_WORDS = '进行 可以 使用 通过 需要 我们 一个 这个 已经 能够 如果 由于 对于 以及 没有 这些 就是 其中'.split(
  ' ',
)
const commonCharacters = () => [...lexicon().characters].flatMap(([each, count]) => (count > 20_000 ? each : []))
let common: string[] | undefined

function replaceOne(word: string, random: Random, replace: (character: string) => string | undefined) {
  const at = Math.floor(random() * word.length)
  const replacement = replace(word[at]!)
  return replacement !== undefined && word.slice(0, at) + replacement + word.slice(at + 1)
}

function alikeCharacter(character: string, random: Random, byShape: boolean) {
  const alike = alikeCharacters(character).filter(({ sound, shape }) => (byShape ? shape > 0.7 : sound > 1))
  const weighted = alike.map((each): [number, string] => [lexicon().characters.get(each.character)!, each.character])
  return pickWeighted(weighted, random)
}

const CHINESE: Fault[] = [
  [20, (word, _, random) => word.length > 1 && replaceOne(word, random, () => '')],
  [12, (word) => word.length === 1 && STRAY_CHARACTERS.includes(word) && ''],
  [
    22,
    (word, _, random) =>
      random() < 0.5 ? word + pick(STRAY_CHARACTERS, random) : pick(STRAY_CHARACTERS, random) + word,
  ],
  [4, (word, _, random) => replaceOne(word, random, (character) => character + character)],
  [3, (word) => word.length === 2 && word + word],
  [
    10,
    (word, others, random) =>
      pick(
        others.filter(({ length }) => length <= 2),
        random,
      )?.concat(word),
  ],
  [6, (word, _, random) => pick(STRAY_WORDS, random) + word],
  // An input method gives a whole word where one character of it was wanted.
  [
    6,
    (word, _, random) =>
      pick(
        (common ??= commonCharacters()).filter((next) => lexicon().count(word.at(-1) + next) > 500),
        random,
      )?.replace(/^/, word),
  ],
  [6, (word, _, random) => (word === '的' ? random() < 0.15 && pick('地得', random) : /^[地得]$/.test(word) && '的')],
  [7, (word, _, random) => replaceOne(word, random, (character) => alikeCharacter(character, random, false))],
  [4, (word, _, random) => replaceOne(word, random, (character) => alikeCharacter(character, random, true))],
]

function typos(word: string) {
  return [...word, ''].flatMap((here, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)]
    const letters = [...'abcdefghiklmnoprstuvwy']
    const changed = letters.flatMap((letter) => [head + letter + tail, head + letter + here + tail])
    return [head + tail, head + tail.slice(0, 1) + here + tail.slice(1), ...changed].filter((typo) => typo !== word)
  })
}

const either = (words: string[], random: Random) => pick(words, random)
const is = (name: string, word: string) => functionClassOf(word) === name

const ENGLISH: Fault[] = [
  [16, (word) => is('article', word) && ''],
  [7, (word) => is('preposition', word) && ''],
  [4, (word) => /^(?:is|are|be|been|was|has|have|it|and)$/.test(word) && ''],
  [15, (word, _, random) => either(otherNumbers(word), random)],
  [15, (word, _, random) => (word.length > 3 || word === 'be') && either(otherVerbForms(word), random)],
  [7, (word, _, random) => either(fellowsOf('agreement', word), random)],
  [6, (word, _, random) => is('preposition', word) && either(fellowsOf('preposition', word), random)],
  [2, (word, _, random) => either(otherManners(word), random)],
  [4, (word, _, random) => either(fellowsOf('confused', word), random)],
  [
    6,
    (word, _, random) =>
      word.length > 1 &&
      either(
        typos(word).filter((typo) => typo.length > 1 && scowl().get(typo)! <= 20),
        random,
      ),
  ],
  [
    3,
    (word, _, random) =>
      word.length > 3 &&
      either(
        typos(word).filter((typo) => !isWord(typo)),
        random,
      ),
  ],
  [2, (word) => /['’]s?$/.test(word) && word.replace(/['’]/, '')],
  [1, (word) => /[a-z]{3}[^s'’]s$/.test(word) && `${word.slice(0, -1)}'s`],
  [5, (word, _, random) => !functionClassOf(word) && `${pick(['the', 'the', 'a'], random)} ${word}`],
  [4, (word, _, random) => `${word} ${pick([...wordsOf('preposition'), 'to', 'to', 'of'], random)}`],
  [3, (word, _, random) => `${word} ${pick(['is', 'is', 'are', 'be', 'it', 'that', 'and', 'have'], random)}`],
]

function wordsIn(text: string, language: Language) {
  if (language === 'en') return unitsOf(text, 'en').filter(({ isWord, start }) => isWord && text[start - 1] !== '-')
  return clausesOf(text).flatMap(({ tokens, offset }) =>
    tokens.map(({ start, end, text: word }) => ({ start: start + offset, end: end + offset, text: word })),
  )
}

/** The least edit that turns `spoilt`, which stands at `start`, back into `word`. */
function mending(start: number, spoilt: string, word: string, language: Language): Edit {
  const whole = { start, end: start + spoilt.length, replacement: word }
  if (language === 'en' && spoilt !== '' && !spoilt.includes(' ')) return whole
  let [head, tail] = [0, 0]
  const most = Math.min(spoilt.length, word.length)
  if (language === 'en' && !spoilt.startsWith(`${word} `)) tail = most
  while (head + tail < most && spoilt[head] === word[head]) head++
  while (head + tail < most && spoilt.at(-1 - tail) === word.at(-1 - tail)) tail++
  return { start: start + head, end: whole.end - tail, replacement: word.slice(head, word.length - tail) }
}

/** Adds one fault, well away from those that the sentence has. It may stay as it is, where none can be made. */
export function plant({ text, fixes }: Example, language: Language, random: Random): Example {
  const words = wordsIn(text, language)
  const apart = language === 'zh' ? 8 : 25
  const free = words.filter(({ start }) => fixes.every((fix) => Math.abs(fix.start - start) > apart))
  const spoil = pickWeighted(language === 'zh' ? CHINESE : ENGLISH, random)!
  for (const [, word] of free.map((each) => [random(), each] as const).sort((a, b) => a[0] - b[0])) {
    const near = words.filter((other) => other !== word && Math.abs(other.start - word.start) < 7)
    const made = spoil(
      word.text.toLowerCase(),
      near.map((other) => other.text),
      random,
    )
    if (typeof made !== 'string') continue
    const isCapital = word.text !== word.text.toLowerCase()
    if (isCapital && (word.start > 0 || made === '' || made.includes(' '))) continue
    const dropsSpace = language === 'en' && made === ''
    if (dropsSpace && text[word.end] !== ' ') continue
    const spoilt = { start: word.start, end: word.end + Number(dropsSpace), replacement: keepCase(word.text, made) }
    const shift = made.length - (spoilt.end - spoilt.start)
    const moved = fixes.map((fix) =>
      fix.start < word.start ? fix : { ...fix, start: fix.start + shift, end: fix.end + shift },
    )
    const fix = mending(word.start, spoilt.replacement, text.slice(spoilt.start, spoilt.end), language)
    return { text: applyEdit(text, spoilt), fixes: [...moved, fix] }
  }
  return { text, fixes }
}
