import { lazily } from '../../../core/lazily.ts'
import { readWordList } from '../../../platform/paths.ts'
import { isCommon } from '../../../platform/words/english-lexicon.ts'

/** Each line of the file is `class = group, group…`, and a group is words that are written for one another. */
const groups = lazily(() =>
  Map.groupBy(
    readWordList('thorough', 'en-words.txt').flatMap((line) => {
      const [name = '', listed = ''] = line.split(' = ')
      return listed.split(', ').map((group) => ({ name, words: group.split(' ') }))
    }),
    ({ name }) => name,
  ),
)

export type WordClass =
  'article' | 'preposition' | 'helper' | 'link' | 'pronoun' | 'agreement' | 'irregular' | 'plural' | 'confused'

export function wordsOf(name: WordClass): string[] {
  return groups()
    .get(name)!
    .flatMap(({ words }) => words)
}

/** The other words of the groups of this class that hold `word`. */
export function fellowsOf(name: WordClass, word: string): string[] {
  return groups()
    .get(name)!
    .flatMap(({ words }) => (words.includes(word) ? words.filter((other) => other !== word) : []))
}

const FUNCTION_CLASSES = ['article', 'preposition', 'helper', 'link', 'pronoun'] as const
const functionWords = lazily(
  () => new Map(FUNCTION_CLASSES.flatMap((name) => wordsOf(name).map((word) => [word, name] as const))),
)

export function functionClassOf(word: string): (typeof FUNCTION_CLASSES)[number] | undefined {
  return functionWords().get(word)
}

function withS(base: string): string {
  if (/[^aeiou]y$/.test(base)) return `${base.slice(0, -1)}ies`
  return /(?:[sxz]|[cs]h|[dg]o)$/.test(base) ? `${base}es` : `${base}s`
}

/** The word with its -s added or taken away. */
export function otherNumbers(word: string): string[] {
  const bases = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`].filter((base) => withS(base) === word)
  const regular = [...bases, withS(word)].filter((form) => form.length > 2 && isCommon(form) && !functionClassOf(form))
  return functionClassOf(word) ? [] : [...regular, ...fellowsOf('plural', word)]
}

function conjugated(base: string): string[] {
  const stems = /[^aeiou][aeiou][b-df-tv]$/.test(base) ? [base + base.at(-1), base] : [base.replace(/(?<=[^e])e$/, '')]
  const stem = stems.find((each) => isCommon(`${each}ing`))
  if (!stem || base.length < 2 || !isCommon(base)) return []
  const past = `${stem.replace(/(?<=[^aeiou])y$/, 'i').replace(/e$/, '')}ed`
  const irregular = fellowsOf('irregular', base)
  return [base, withS(base), `${stem}ing`, ...(irregular.length > 0 ? irregular : [past])].filter(isCommon)
}

/** The other forms of the verb that `word` may be. */
export function otherVerbForms(word: string): string[] {
  if (functionClassOf(word)) return fellowsOf('irregular', word)
  const stem = word.replace(/(?:ing|e?[sd])$/, '')
  const bases = [word, stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, 'y'), ...fellowsOf('irregular', word)]
  const forms = bases.map(conjugated).flatMap((family) => (family.includes(word) ? family : []))
  return [...new Set(forms)].filter((form) => form !== word)
}

/** An adjective's adverb, or an adverb's adjective. */
export function otherManners(word: string): string[] {
  const forms = word.endsWith('ly')
    ? [word.slice(0, -2), word.replace(/ily$/, 'y'), word.replace(/ally$/, ''), word.replace(/bly$/, 'ble')]
    : [`${word}ly`, word.replace(/y$/, 'ily'), word.replace(/ic$/, 'ically'), word.replace(/ble$/, 'bly')]
  return forms.filter((form) => form !== word && form.length > 3 && word.length > 3 && isCommon(form))
}
