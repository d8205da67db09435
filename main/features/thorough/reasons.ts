import type { Category } from '../../core/edit/suggestion.ts'
import { applyEdit } from '../../core/text/sentences.ts'
import type { Bilingual } from '../../core/wording.ts'
import type { Fault } from './reading/faults.ts'
import type { Fix } from './reading/reader.ts'

/** `from` and `to` are what the fix changes, and `word` is the whole word as it would stand. */
type Explain = (fix: { from: string; to: string; word: string }) => Bilingual

const FAULTS: Record<Fault, [Category, Explain]> = {
  sound: [
    'spell',
    ({ from, to, word }) => ({
      en: `The context calls for “${word}”: “${from}” sounds like “${to}”.`,
      zh: `根据上下文应为“${word}”：“${from}”与“${to}”读音相近。`,
    }),
  ],
  shape: [
    'spell',
    ({ from, to, word }) => ({
      en: `The context calls for “${word}”: “${from}” looks like “${to}”.`,
      zh: `根据上下文应为“${word}”：“${from}”与“${to}”字形相近。`,
    }),
  ],
  word: ['spell', ({ word }) => ({ en: `The context calls for “${word}”.`, zh: `根据上下文，此处疑为“${word}”。` })],
  particle: [
    'spell',
    ({ to }) => ({
      en: `“${to}” belongs here: 的 goes before a noun, 地 before a verb, and 得 before a complement.`,
      zh: `此处应用“${to}”：定语后用“的”，状语后用“地”，补语前用“得”。`,
    }),
  ],
  missing: ['grammar', ({ to }) => ({ en: `“${to}” seems to be missing.`, zh: `此处疑似漏了“${to}”。` })],
  surplus: [
    'grammar',
    ({ from }) => ({ en: `“${from}” does not belong in this sentence.`, zh: `“${from}”在句中疑似多余。` }),
  ],
  number: [
    'grammar',
    ({ to }) => ({
      en: `Singular and plural do not agree: the sentence needs “${to}”.`,
      zh: `单复数不一致，此处应为“${to}”。`,
    }),
  ],
  agreement: [
    'grammar',
    ({ from, to }) => ({
      en: `“${from}” does not agree with the words that it goes with; “${to}” does.`,
      zh: `“${from}”与前后的词在数上不一致，应为“${to}”。`,
    }),
  ],
  verb: [
    'grammar',
    ({ to }) => ({ en: `The sentence needs the form “${to}”.`, zh: `动词形式有误，此处应为“${to}”。` }),
  ],
  adverb: [
    'grammar',
    ({ to }) => ({
      en: `Adjective and adverb are confused: the sentence needs “${to}”.`,
      zh: `形容词与副词混用，此处应为“${to}”。`,
    }),
  ],
  article: [
    'grammar',
    ({ to }) => ({ en: `The sound that follows takes “${to}”.`, zh: `按后一个词的读音，此处应用“${to}”。` }),
  ],
  preposition: [
    'grammar',
    ({ to }) => ({ en: `The preposition that goes here is “${to}”.`, zh: `介词搭配不当，此处应用“${to}”。` }),
  ],
  apostrophe: [
    'grammar',
    ({ to }) => ({
      en: `Plural and possessive are confused: the sentence needs “${to}”.`,
      zh: `复数与所有格混用，此处应为“${to}”。`,
    }),
  ],
  confused: [
    'spell',
    ({ from, to }) => ({
      en: `“${from}” is a word, but the context calls for “${to}”.`,
      zh: `“${from}”拼写无误，但根据上下文应为“${to}”。`,
    }),
  ],
  misspelt: [
    'spell',
    ({ from, to }) => ({
      en: `“${from}” is not in the dictionary, and the context calls for “${to}”.`,
      zh: `词典中没有“${from}”，根据上下文应为“${to}”。`,
    }),
  ],
}

export function categoryOf({ fault }: Fix): Category {
  return FAULTS[fault][0]
}

export function reasonFor(text: string, fix: Fix): Bilingual {
  const { start, end, replacement, word } = fix
  const mended = applyEdit(text, fix).slice(word.start, word.end + replacement.length - (end - start))
  return FAULTS[fix.fault][1]({ from: text.slice(start, end).trim(), to: replacement.trim(), word: mended })
}
