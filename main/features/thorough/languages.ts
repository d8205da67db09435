import type { Block } from '../../core/block.ts'
import { languageOf, type Language } from '../../core/wording.ts'
import { LANGUAGES } from './models/catalogue.ts'

const BLOCKS_SAMPLED = 1500
const CHARACTERS_SAMPLED = 600
/** Running text, which a label, a name or a line of code is not. */
const PHRASE: Record<Language, RegExp> = { zh: /[一-鿿]{4,}/g, en: /\b[A-Za-z]+(?:,? [a-z]+){2,}/g }
/** A Chinese character says as much as this many letters. */
const WEIGHT: Record<Language, number> = { zh: 3, en: 1 }
/** A model is half a gigabyte, which a few stray lines are not worth. */
const LEAST_SHARE = 0.04

/** The languages whose models a document needs, the main one first. With `all`, one phrase is enough. */
export function languagesIn(blocks: readonly Block[], { all }: { all: boolean }): Language[] {
  const amounts = { zh: 0, en: 0 }
  const step = all ? 1 : Math.ceil(blocks.length / BLOCKS_SAMPLED)
  for (let i = 0; i < blocks.length; i += step) {
    const text = blocks[i]!.text.slice(0, CHARACTERS_SAMPLED)
    const language = languageOf(text)
    if (language) amounts[language] += (text.match(PHRASE[language])?.join('').length ?? 0) * WEIGHT[language]
  }
  const least = all ? 0 : (amounts.zh + amounts.en) * LEAST_SHARE
  return LANGUAGES.filter((language) => amounts[language] > least).sort((a, b) => amounts[b] - amounts[a])
}
