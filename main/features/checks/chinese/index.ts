import { Patterns } from '../patterns.ts'
import type { Hit, Proofreader } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { clausesOf, type Clause } from '../../../platform/words/chinese-clause.ts'
import { adverbialParticles, repeatedAuxiliaries } from './auxiliaries.ts'
import { doubled } from './doubled.ts'
import { knownSlips } from './known-slips.ts'
import { nearWords } from './near-words.ts'
import { straySpaces } from './spacing.ts'
import { swapped } from './swapped.ts'

/** A match may start or end inside a word only if cutting there is nearly as likely as not. */
const MOST_COST_OF_CUT = 2.5

function cutsWord(clauses: readonly Clause[], at: number): boolean {
  const clause = clauses.findLast(({ offset }) => offset < at)
  return !!clause && at - clause.offset < clause.text.length && clause.costOfCut(at - clause.offset) > MOST_COST_OF_CUT
}

export class ChineseProofreader implements Proofreader {
  private readonly usage: Usage
  private readonly patterns = new Patterns('zh-patterns.txt', { wrap: (source) => source, flags: '' })

  constructor(usage: Usage) {
    this.usage = usage
  }

  check(text: string): Hit[] {
    const clauses = clausesOf(text)
    return [
      ...clauses.flatMap((clause) => knownSlips(clause, text)),
      ...clauses.flatMap((clause) => doubled(clause, this.usage)),
      ...this.patterns.find(text).filter(({ word }) => !cutsWord(clauses, word.start) && !cutsWord(clauses, word.end)),
      ...clauses.flatMap(adverbialParticles),
      ...clauses.flatMap(repeatedAuxiliaries),
      ...straySpaces(text),
      ...clauses.flatMap((clause) => nearWords(clause, text, this.usage)),
      ...clauses.flatMap((clause) => swapped(clause, this.usage)),
    ]
  }

  checkEmbedded(text: string): Hit[] {
    return this.check(text).filter(({ rule }) => rule !== 'zh-spacing')
  }
}
