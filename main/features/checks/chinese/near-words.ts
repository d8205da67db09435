import { readResource } from '../../../platform/paths.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'
import { hitAt, type Hit } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { candidatesIn, type Candidate } from './candidates.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'
import { isA } from './characters.ts'
import { evidenceFor, namesPlace } from './evidence.ts'

/** A logistic model, fitted by test/eval/fit-near-words.ts. A score is the logarithm of the odds of a slip. */
const WEIGHTS = JSON.parse(readResource('checks', 'zh-weights.json')) as Record<string, number>
const LEAST_SCORE = 2.6
/** What it adds that the document uses the suggested word elsewhere, at most. */
const MOST_SUPPORT = 1.2
/** With two corrections this close, the reader would have to guess which is right. */
const LEAST_LEAD = 0.4
/** Pronouns and particles that sound alike are told apart by grammar, which word frequencies know nothing of. */
const SETTLED_BY_GRAMMAR = [/^[他她它]{2}$/, /^[的地得]{2}$/, /^[作做]{2}$/, /^[那哪]{2}$/]

function isBeyondFrequencies({ at, end, word, likeness }: Candidate, clause: Clause, paragraph: string): boolean {
  const written = clause.text[at]!
  if (SETTLED_BY_GRAMMAR.some((pair) => pair.test(written + likeness.character))) return true
  // 至 for 到: one small word for another is a choice, unless they sound alike.
  if (likeness.sound === 0 && isA('function', written) && isA('function', likeness.character)) return true
  if (word.length < 4 && namesPlace(clause, end) && !lexicon().tag(word).startsWith('ns')) return true
  // 在…时, 当…后: a word of time or place closes its clause.
  const before = paragraph.slice(Math.max(0, clause.offset + at - 30), clause.offset + at)
  return (
    at === clause.text.length - 1 &&
    /[时后前中上下里内]/.test(written) &&
    clause.isSingle(at) &&
    /[在当][^，。]*$/.test(before)
  )
}

function scoreOf(candidate: Candidate, clause: Clause, paragraph: string, usage: Usage): number {
  const { start, end, word } = candidate
  if (isBeyondFrequencies(candidate, clause, paragraph)) return -Infinity
  let score = WEIGHTS.bias!
  for (const [name, value] of Object.entries(evidenceFor(candidate, clause, paragraph))) {
    score += WEIGHTS[name]! * Number(value)
  }
  if (score < LEAST_SCORE - MOST_SUPPORT - LEAST_LEAD) return score
  const [written, meant] = [usage.ofPhrase(clause.text.slice(start, end)), usage.ofPhrase(word)]
  const support = Math.min(MOST_SUPPORT, 0.5 * Math.log1p(meant))
  // A slip is rarely made twice, unless the right form is far commoner.
  const habit = meant >= written * 8 ? 0 : 2 * Math.log(Math.max(1, written))
  return score + support - habit
}

/** Finds words spoilt by a character that sounds or looks like the right one. */
export function nearWords(clause: Clause, paragraph: string, usage: Usage): Hit[] {
  const ranked = candidatesIn(clause)
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate, clause, paragraph, usage) }))
    .filter(({ score }) => score >= LEAST_SCORE - LEAST_LEAD)
  return ranked
    .filter(
      (one) =>
        one.score >= LEAST_SCORE &&
        ranked.every(
          (other) => other === one || Math.abs(other.at - one.at) > 1 || one.score - other.score >= LEAST_LEAD,
        ),
    )
    .map(({ start, end, at, word, likeness }) => {
      const [written, meant] = [clause.text[at], likeness.character]
      const [en, zh] = likeness.sound > 0 ? ['sounds', '读音'] : ['looks', '字形']
      return hitAt('zh-near-word', clause.offset + start, clause.text.slice(start, end), word, {
        en: `Probably “${word}”: “${written}” ${en} like “${meant}”.`,
        zh: `疑为“${word}”：“${written}”与“${meant}”${zh}相近。`,
      })
    })
}
