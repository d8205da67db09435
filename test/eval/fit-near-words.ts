// Fits resources/checks/zh-weights.json: node scripts/run.mjs test/eval/fit-near-words.ts CLEAN.txt…
// Each file has one correct sentence a line. Whatever is suspected in them is a false alarm; the slips are made here.
import { readFileSync, writeFileSync } from 'node:fs'
import { candidatesIn } from '../../main/features/checks/chinese/candidates.ts'
import { clausesOf } from '../../main/platform/words/chinese-clause.ts'
import { evidenceFor } from '../../main/features/checks/chinese/evidence.ts'
import { lexicon } from '../../main/platform/words/chinese-lexicon.ts'
import { alikeCharacters } from '../../main/platform/words/chinese-likeness.ts'
import { resourcePath } from '../../main/platform/paths.ts'

/** How often a slip is a look-alike, a near sound, the same syllable, or the same syllable and tone. */
const SHARE_BY_SOUND = [0.18, 0.1, 0.32, 0.4]
const ROUNDS = 40
const words = lexicon()

let seed = 1
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647

function pick<Item>(items: Item[], weigh: (item: Item) => number) {
  const weights = items.map(weigh)
  let left = random() * weights.reduce((sum, weight) => sum + weight, 0)
  return items.find((_, i) => (left -= weights[i]!) <= 0)
}

/** Spoils one character of one word, preferring what an input method would offer. */
function spoil(text: string) {
  const tokens = clausesOf(text).flatMap(({ tokens, offset }) => tokens.map((token) => ({ ...token, offset })))
  const token = pick(tokens, ({ text: word }) => Number(word.length > 1 && !words.tag(word).startsWith('nr')))
  if (!token) return undefined
  const within = Math.floor(random() * token.text.length)
  const sound = pick([0, 1, 2, 3], (kind) => SHARE_BY_SOUND[kind]!)
  const put = (source: string, at: number, character: string) => source.slice(0, at) + character + source.slice(at + 1)
  const slip = pick(
    alikeCharacters(token.text[within]!).filter((alike) => alike.sound === sound),
    ({ character, shape }) =>
      words.characters.get(character)! ** 0.6 *
      Math.exp((sound ? 2.5 : 7) * shape) *
      (sound && words.count(put(token.text, within, character)) > 5 ? 3 : 1),
  )
  const at = token.offset + token.start + within
  return slip && { at, text: put(text, at, slip.character) }
}

const examples: { values: number[]; right: boolean }[] = []
let names: string[] = []

function collect(text: string, correct: string, near?: number) {
  for (const clause of clausesOf(text)) {
    for (const candidate of candidatesIn(clause)) {
      const at = clause.offset + candidate.at
      if (near !== undefined && Math.abs(at - near) > 2) continue
      const evidence = { bias: 1, ...evidenceFor(candidate, clause, text) }
      names = Object.keys(evidence)
      examples.push({
        values: Object.values(evidence).map(Number),
        right: correct[at] === candidate.likeness.character,
      })
    }
  }
}

const sentences = process.argv.slice(2).flatMap((file) => readFileSync(file, 'utf8').split('\n'))
sentences.forEach((sentence, i) => {
  collect(sentence, sentence)
  const spoilt = i % 2 === 0 ? spoil(sentence) : undefined
  if (spoilt) collect(spoilt.text, sentence, spoilt.at)
})

// Logistic regression by AdaGrad, in a seeded random order.
const weights = names.map(() => 0)
const squares = names.map(() => 1e-6)
for (let step = 0; step < ROUNDS * examples.length; step++) {
  const { values, right } = examples[Math.floor(random() * examples.length)]!
  const error = 1 / (1 + Math.exp(-values.reduce((sum, value, i) => sum + value * weights[i]!, 0))) - Number(right)
  values.forEach((value, i) => {
    squares[i]! += (error * value) ** 2
    weights[i]! -= (0.3 * error * value) / Math.sqrt(squares[i]!)
  })
}

const fitted = Object.fromEntries(names.map((name, i) => [name, Number(weights[i]!.toFixed(2))]))
writeFileSync(resourcePath('checks', 'zh-weights.json'), `${JSON.stringify(fitted, null, 2)}\n`)
console.log(`Fitted to ${examples.length} candidates in ${sentences.length} sentences.`)
