import order from 'cnchar-order'
import { pinyin } from 'pinyin-pro'
import { lexicon } from './chinese-lexicon.ts'

export interface Likeness {
  character: string
  /** 0 unlike, 1 alike in a rarer reading or a regional accent, 2 the same syllable, 3 the same tone too. */
  sound: number
  /** The share of their strokes that two characters start and end with in common. */
  shape: number
}

interface Character {
  character: string
  tone: string
  syllables: string[]
  blurred: string
  strokes: string
}

/** Only a character this common is offered as a correction. */
const COMMON_COUNT = 150
const ALIKE_SHAPE = 0.55
const STROKES = (order as unknown as { dict: { orders: Record<string, string> } }).dict.orders

/** Drops the distinctions that many speakers do not make: zh/z, ch/c, sh/s, n/l, -ng/-n. */
function blur(syllable: string): string {
  return syllable
    .replace(/^([zcs])h/, '$1')
    .replace(/^n/, 'l')
    .replace(/([aei]n)g$/, '$1')
}

function describe(character: string): Character {
  const readings = pinyin(character, { multiple: true, type: 'array', toneType: 'num' })
  const syllables = readings.map((reading) => reading.replace(/\d$/, ''))
  // A dot and a falling stroke, like a level and a rising one, are one stroke in different positions.
  const strokes = (STROKES[character] ?? '').replace(/[ld]/g, 'k').replace(/i/g, 'j').replace(/g/g, 'f')
  return { character, tone: readings[0] ?? '', syllables, blurred: blur(syllables[0] ?? ''), strokes }
}

function soundLikeness(a: Character, b: Character): number {
  if (a.syllables[0] === b.syllables[0]) return a.tone === b.tone ? 3 : 2
  const sharesReading = a.syllables.includes(b.syllables[0]!) || b.syllables.includes(a.syllables[0]!)
  return a.blurred === b.blurred || sharesReading ? 1 : 0
}

function shapeLikeness({ strokes: a }: Character, { strokes: b }: Character): number {
  const shortest = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < shortest && a[head] === b[head]) head++
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++
  // One stroke in common at an end is chance.
  return ((head > 1 ? head : 0) + (tail > 1 ? tail : 0)) / Math.max(a.length, b.length, 1)
}

const described = new Map<string, Character>()

/** How alike any two characters are, with the usual syllable of each. */
export function likenessOf(a: string, b: string): Omit<Likeness, 'character'> & { syllables: [string, string] } {
  const [one, other] = [a, b].map((character) => {
    if (!described.has(character)) described.set(character, describe(character))
    return described.get(character)!
  }) as [Character, Character]
  return { sound: soundLikeness(one, other), shape: shapeLikeness(one, other), syllables: [one.blurred, other.blurred] }
}

const alikeByCharacter = new Map<string, Likeness[]>()
let common: Character[] | undefined

/** The common characters that a writer could have meant by this one. */
export function alikeCharacters(character: string): Likeness[] {
  let alike = alikeByCharacter.get(character)
  if (alike) return alike
  common ??= [...lexicon().characters].filter(([, count]) => count >= COMMON_COUNT).map(([each]) => describe(each))
  const written = describe(character)
  alike = []
  for (const other of common) {
    const sound = soundLikeness(written, other)
    const shape = shapeLikeness(written, other)
    if (other.character !== character && (sound > 0 || shape >= ALIKE_SHAPE)) {
      alike.push({ character: other.character, sound, shape })
    }
  }
  alikeByCharacter.set(character, alike)
  return alike
}
