import type { Clause } from '../../../platform/words/chinese-clause.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'
import { hitAt, type Hit } from '../rules.ts'

/** What follows one of these is a verb with its adverbs, never a noun with its attributes. */
const BEFORE_VERB = /^(?:能够|可以|能|才能|不能|应当|应该|必须|无法|难以|以便|从而|不会|被|如何|就能|都能|也能|未能)$/
const AUXILIARY = /^(?:能够|可以|应当|应该|必须|需要|已经|可能|将会|只能|被)$/
const DEGREE = /^(?:更|很|较|最|太|更加|非常|比较|十分|更为|较为)$/
const MANNER = /^(?:[很更较最]好|有效|快速|高效|直观|实时|自动|直接|成功|最大限度|最大程度|进一步)$/

const ADVERBIAL = { en: '“地” links an adverbial to its verb.', zh: '状语与动词之间用“地”。' }

/** 能够准确的识别: after an auxiliary, 的 between a word of manner and a verb is 地. */
export function adverbialParticles({ tokens, offset, text }: Clause): Hit[] {
  const tag = (word = ''): string => lexicon().tag(word)
  return tokens.flatMap(({ text: particle, start, end }, i): Hit | [] => {
    if (particle !== '的' || i < 2) return []
    const [manner, verb = ''] = [tokens[i - 1]!.text, tokens[i + 1]?.text]
    const auxiliary = tokens[DEGREE.test(tokens[i - 2]!.text) ? i - 3 : i - 2]?.text ?? ''
    if (!BEFORE_VERB.test(auxiliary) || !(MANNER.test(manner) || /^a[dn]?$/.test(tag(manner)))) return []
    // 被严重的污染所困扰.
    const isVerb = /^[把将对]$/.test(verb) || (/^vn?$/.test(tag(verb)) && !/^[是有]$/.test(verb))
    if (!isVerb || (auxiliary === '被' && end + verb.length < text.length)) return []
    // 可|以稳定的收入还款: there the real verb is still to come.
    if (auxiliary === '可以' && (tokens[i + 2]?.text.length ?? 0) > 1 && tag(tokens[i + 2]!.text) === 'v') return []
    return hitAt('zh-particle', offset + start, particle, '地', ADVERBIAL)
  })
}

/** An adverb was put in, and the auxiliary typed again after it: 必须立即必须. */
export function repeatedAuxiliaries({ tokens, offset }: Clause): Hit[] {
  return tokens.flatMap(({ text, start }, i): Hit | [] => {
    const [adverb, again] = [tokens[i + 1], tokens[i + 2]]
    if (!adverb || again?.text !== text || !AUXILIARY.test(text)) return []
    if (!/^(?:d|ad)$/.test(lexicon().tag(adverb.text)) || /[不没未就才又或]/.test(adverb.text)) return []
    const reason = { en: `“${text}” is written twice.`, zh: `“${text}”重复，疑为修改时的残留。` }
    return {
      ...hitAt('zh-grammar', offset + again.start, text, '', reason),
      word: { start: offset + start, end: offset + again.end },
    }
  })
}
