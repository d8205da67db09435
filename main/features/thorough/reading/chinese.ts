import type { Edit } from '../../../core/edit/narrow.ts'
import { typingDistance } from '../../../core/gates/slip.ts'
import { applyEdit } from '../../../core/text/sentences.ts'
import { Clause, clausesOf } from '../../../platform/words/chinese-clause.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'
import { likenessOf } from '../../../platform/words/chinese-likeness.ts'
import {
  likelihoodOf,
  MOVES,
  type Evidence,
  type Fault,
  type Grammar,
  type Hunch,
  type Option,
  type Sentence,
} from './faults.ts'
import type { Guesses } from './scan.ts'

const HAN = /^[一-鿿]$/
const PARTICLES = /^[的地得]{2}$/
/** A sentence alone cannot tell which of these was meant. */
const UNDECIDABLE = /^(?:[他她它]{2}|[你您]{2})$/
const NUMERAL = /[〇零二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]/
const FUNCTION_CHARACTERS = '的了是在有和为对就也都会要个一中与地得上将被到来以能可其这所而并用时于把从'
const ALIKE_SHAPE = 0.55
/** jieba's parts of speech for the words on both sides of each particle. */
const PARTICLE_SETTINGS = { 的: / n\w?$/, 地: /^(?:ad?|d|z|i|l) (?:v|vn|p|d)$/, 得: /^v (?:d|a|zg)$/ }
const COSTS_KEPT = 200_000
const LEAST_LEAD = -24
const COMMON_WORD = 100
const OPTIONS_A_SPOT = 4
/** Words are cut within this many characters of an edit. */
const WORD_REACH = 6

const costs = new Map<string, number>()

/** How unlikely a writer is to put one character for another, as a logarithm. */
function slipCost(written: string, meant: string): number {
  if (!HAN.test(meant)) return Infinity
  if (costs.size > COSTS_KEPT) costs.clear()
  if (!costs.has(written + meant)) costs.set(written + meant, costOf(written, meant))
  return costs.get(written + meant)!
}

function costOf(written: string, meant: string): number {
  if (written === meant || UNDECIDABLE.test(written + meant)) return Infinity
  if (NUMERAL.test(written) && NUMERAL.test(meant)) return Infinity
  const { sound, shape, syllables } = likenessOf(written, meant)
  if (sound > 1 || PARTICLES.test(written + meant)) return 0
  if (sound === 1) return 1.5
  return shape >= ALIKE_SHAPE ? 3 : typingDistance(...syllables) === 1 ? 3.5 : 8
}

/** The characters that `written` may be a slip for, each with its lead over it, best first. */
function rivals(written: string, ...passes: Guesses[]): [character: string, lead: number][] {
  const leadOf = (meant: string): number =>
    passes.reduce((sum, pass) => sum + likelihoodOf(pass, meant) - pass.own, 0) / passes.length
  return [...new Set(passes.flatMap(({ likelihoods }) => [...likelihoods.keys()]))]
    .map((meant): [string, number] => [meant, leadOf(meant) - slipCost(written, meant)])
    .filter(([, lead]) => lead > -Infinity)
    .sort((a, b) => b[1] - a[1])
}

/** Words that sound like the two characters of `written`, and share neither. */
function rivalWords(written: string, passes: Guesses[][]): [word: string, lead: number][] {
  const [firsts, seconds] = [0, 1].map((i) =>
    rivals(written[i]!, ...passes.map((pass) => pass[i]!)).filter(([meant]) => slipCost(written[i]!, meant) < 2),
  )
  return firsts!
    .flatMap(([first, lead]) => seconds!.map(([second, more]): [string, number] => [first + second, lead + more]))
    .filter(([word]) => lexicon().count(word) > 0)
    .sort((a, b) => b[1] - a[1])
}

const log = (count: number): number => Math.log1p(count)

/** What the dictionary makes of the text before and after an edit. */
function wordsAround(text: string, edit: Edit): Pick<Option, 'word' | 'evidence'> {
  const { start, end, replacement } = edit
  const head = /[一-鿿]*$/.exec(text.slice(Math.max(0, start - WORD_REACH), start))![0]
  const tail = /^[一-鿿]*/.exec(text.slice(end, end + WORD_REACH))![0]
  const [before, after] = [text.slice(start, end), replacement].map((middle) => new Clause(head + middle + tail))
  const tokenIn = ({ tokenAt }: Clause): string => (tokenAt[head.length] ?? tokenAt.at(-1))?.text ?? ''
  const [written, meant] = [tokenIn(before!), tokenIn(after!)]
  const gain = after!.score - before!.score
  const [first, last] = [head.length, head.length + Math.max(1, replacement.length) - 1]
  const reach = [first - (after!.tokenAt[first]?.start ?? first), (after!.tokenAt[last]?.end ?? last + 1) - last - 1]
  const words = lexicon()
  return {
    word: replacement ? { start: start - reach[0]!, end: end + reach[1]! } : { start, end },
    evidence: {
      wordGain: Math.max(0, Math.min(gain, 16)),
      wordLoss: Math.min(0, Math.max(gain, -16)),
      wordsSaved: before!.tokens.length - after!.tokens.length,
      writtenIsWord: written.length > 1,
      writtenCount: written.length > 1 ? log(words.count(written)) : 0,
      writtenIsLong: written.length > 2,
      writtenIsName: /^n[rstz]/.test(words.tag(written)),
      meantIsWord: meant.length > 1,
      meantCount: meant.length > 1 ? log(words.count(meant)) : 0,
      meantIsLong: meant.length > 2,
      meantIsName: /^n[rst]/.test(words.tag(meant)),
      mayBeTerm: meant.length > 1 && written.length === 1 && end - start === replacement.length,
      bothAreWords: written.length > 1 && meant.length > 1,
      cutsWords: before!.costOfCut(head.length) + before!.costOfCut(head.length + end - start) > 1,
      opensClause: head === '',
      endsClause: tail === '',
      besideLatin: /[A-Za-z\d]/.test(text.slice(Math.max(0, start - 2), end + 2)),
    },
  }
}

function option(text: string, edit: Edit, fault: Fault, evidence: Evidence): Option {
  const around = wordsAround(text, edit)
  const pieces = edit.replacement.split('')
  return { ...edit, fault, pieces, word: around.word, evidence: { ...around.evidence, ...evidence } }
}

function replacing(text: string, edit: Edit, lead: number): Option {
  const [written, meant] = [text[edit.start]!, edit.replacement[0]!]
  const { sound, shape } = likenessOf(written, meant)
  const cost = slipCost(written, meant)
  const isParticle = PARTICLES.test(written + edit.replacement)
  const fault = isParticle ? 'particle' : sound > 0 || cost === 3.5 ? 'sound' : shape >= ALIKE_SHAPE ? 'shape' : 'word'
  const { characters } = lexicon()
  return option(text, edit, fault, {
    lead,
    sameTone: sound === 3,
    sameSyllable: sound === 2,
    nearSound: sound === 1,
    nearSyllable: cost === 3.5,
    unlike: cost === 8,
    shape,
    isParticle,
    writtenCharacter: log(characters.get(written) ?? 0),
    meantCharacter: log(characters.get(meant) ?? 0),
    writtenIsFunction: FUNCTION_CHARACTERS.includes(written),
    meantIsFunction: FUNCTION_CHARACTERS.includes(meant),
    writtenAgain: text.split(written).length > 2,
    meantElsewhere: text.includes(meant),
  })
}

function removing(text: string, start: number, end: number): Evidence {
  const removed = text.slice(start, end)
  const rest = applyEdit(text, { start, end, replacement: '' })
  return {
    doubled: text.endsWith(removed, start) || text.startsWith(removed, end),
    nearby: rest.slice(Math.max(0, start - 5), start + 5).includes(removed),
    isFunction: FUNCTION_CHARACTERS.includes(removed),
    isDe: removed === '的',
    isLe: removed === '了',
    isWord: removed.length > 1 && lexicon().count(removed) > 0,
  }
}

const straysBySentence = new WeakMap<Sentence, number[]>()

/** For each character that stands in no word, how seldom it does so elsewhere, as a logarithm. */
function straysIn(sentence: Sentence): number[] {
  if (!straysBySentence.has(sentence)) {
    const words = lexicon()
    const strays = Array<number>(sentence.text.length).fill(0)
    for (const { tokens, offset } of clausesOf(sentence.text)) {
      for (const { start, text } of tokens.filter((token) => token.text.length === 1)) {
        strays[offset + start] = log(words.characters.get(text) ?? 0) - log(words.count(text))
      }
    }
    straysBySentence.set(sentence, strays)
  }
  return straysBySentence.get(sentence)!
}

/** Where a word has lost a character, the model half sees it in the neighbour's place. */
function wordLead({ likelihoods, own }: Guesses, written: string, wordWith: (meant: string) => string): number {
  for (const [meant, likelihood] of likelihoods) {
    if (meant !== written && lexicon().count(wordWith(meant)) > COMMON_WORD)
      return Math.max(likelihood - own, LEAST_LEAD)
  }
  return LEAST_LEAD
}

function spanOf({ text, units }: Sentence, at: number, count: number): { start: number; end: number } {
  const start = count > 0 || !units[at - 1]?.isWord ? (units[at]?.start ?? text.length) : units[at - 1]!.end
  return { start, end: start + count }
}

export const chinese: Grammar = {
  leastWords: 4,
  reach: 12,
  thrift: 0.2,

  suspicion(sentence, { move, at }, guessesAt): Evidence | null {
    const { text, units } = sentence
    const { start, end } = spanOf(sentence, at, MOVES[move])
    const strays = straysIn(sentence)
    const around = { strayBefore: strays[start - 1] ?? 0, strayAfter: strays[end] ?? 0 }
    if (move === 'insert') {
      const [before, after] = [units[at - 1], units[at]].map((unit) => (unit?.isWord ? unit.text : ''))
      if (!before && !after) return null
      return {
        ...around,
        splitsWord: log(before && after ? lexicon().pairCount(text, start - 1) : 0),
        endsWord: before && after ? wordLead(guessesAt(at), after, (meant) => before + meant) : LEAST_LEAD,
        opensWord: before && after ? wordLead(guessesAt(at - 1), before, (meant) => meant + after) : LEAST_LEAD,
        atEdge: !before || !after,
      }
    }
    const written = text.slice(start, end)
    if (!/^[一-鿿]+$/.test(written) || written.length < MOVES[move]) return null
    const inWord =
      lexicon().count(text.slice(Math.max(0, start - 1), start + 1)) + lexicon().count(text.slice(end - 1, end + 1))
    const words = { ...around, stray: strays[start]! + (end - start > 1 ? strays[end - 1]! : 0), inWord: log(inWord) }
    if (move === 'remove' || move === 'removeTwo') return { ...words, ...removing(text, start, end) }
    const [best] =
      move === 'replace' ? rivals(written, guessesAt(at)) : rivalWords(written, [[guessesAt(at), guessesAt(at + 1)]])
    return best ? { ...words, firstLead: Math.max(best[1], LEAST_LEAD) } : null
  },

  // Much of what the model learnt from writes 的 for 地 and 得, so it is enough that it has no preference.
  hunches(sentence, guessesAt) {
    const { text, units } = sentence
    const words = lexicon()
    return clausesOf(text).flatMap(({ tokens, offset }) =>
      tokens.flatMap(({ text: particle, start }, i): Hunch[] => {
        const [before, after] = [tokens[i - 1]?.text, tokens[i + 1]?.text]
        if (!/^[的地得]$/.test(particle) || !before || !after) return []
        const span = { start: offset + start, end: offset + start + 1 }
        const at = units.findIndex((unit) => unit.start === span.start)
        const tags = `${words.tag(before)} ${words.tag(after)}`
        const seen = guessesAt(at)
        const isLikely = (meant: keyof typeof PARTICLE_SETTINGS): boolean =>
          meant !== particle && (PARTICLE_SETTINGS[meant].test(tags) || likelihoodOf(seen, meant) - seen.own > -9)
        return (['的', '地', '得'] as const).filter(isLikely).map((replacement) => ({
          at,
          option: replacing(text, { ...span, replacement }, 0),
          evenLead: particle === '的' ? -1.8 : 3,
        }))
      }),
    )
  },

  options(sentence, { move, at }, hidden, seen) {
    const { text } = sentence
    const span = spanOf(sentence, at, MOVES[move])
    if (move === 'remove' || move === 'removeTwo') return [option(text, { ...span, replacement: '' }, 'surplus', {})]
    if (move === 'insert') {
      const guessed = [...hidden[0]!.likelihoods.keys()].slice(0, 2).filter((piece) => HAN.test(piece))
      return guessed.map((replacement) =>
        option(text, { ...span, replacement }, 'missing', {
          isFunction: FUNCTION_CHARACTERS.includes(replacement),
          isDe: replacement === '的',
          isLe: replacement === '了',
          doubles: replacement === text[span.start] || replacement === text[span.start - 1],
        }),
      )
    }
    const written = text.slice(span.start, span.end)
    const ranked = move === 'replace' ? rivals(written, hidden[0]!, seen[0]!) : rivalWords(written, [hidden, seen])
    return ranked.slice(0, OPTIONS_A_SPOT).map(([replacement, lead]) => replacing(text, { ...span, replacement }, lead))
  },
}
