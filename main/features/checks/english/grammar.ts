import { hitAt, type Hit } from '../rules.ts'
import { isCommon } from '../../../platform/words/english-lexicon.ts'
import { keepCase, type WordAt } from '../../../core/text/english-words.ts'

/** These are doubled in good English: “had had”, “that that”, “what it is is”, “log in in time”. */
const MAY_DOUBLE =
  /^(?:had|that|is|and|or|in|on|do|her|so|very|no|yes|ha|bye|blah|really|many|long|far|much|well|there|it|you|can|will)$/
/** A clause may end in these and the next phrase begin with them: “the form you asked for for the audit”. */
const STRANDS = /^(?:to|for|at|by|of|with|from|about|into|through|over|up|out|off|as|before|after|upon|under)$/
/** Before a stranded preposition stands a verb or a participle whose object has gone ahead of it. */
const OBJECT_WENT_AHEAD =
  /(?:\b(?:which|what|whom?|whatever|whoever|that)\b(?: \S+){1,7}|\b(?<!\b(?:and|but|so|if|when|then|because|as|that))\w+ (?:I|we|you|he|she|it|they)(?: \S+){1,4}|\b(?:be|is|are|was|were|been|being)(?: \w+ly| not)? \w+(?:ed|en|t|d)|\b(?:referred|accounted|provided|dealt|disposed|relied|agreed|applied|called|paid|cared)|\b(?:a|an|some|no|the|any)\w* (?:\w+ )?to \w+) $/i
const CONSONANT_SOUND =
  /^(?:(?![bcdfghjklmnpqrstvwxz]+$)[bcdfgjklmnpqrstvwyz]|h(?!our|onest|ono|eir|erb|istor|otel|omage|abit)|uni(?![mnd])|us[aeu]|ut[io]|ur[aeio]|ubi|unanim|eu|ewe|one$|once)/
const VOWEL_SOUND = /^(?:[aio](?!ne|nce|ui)|e(?![uw])|un(?!i|anim)|u[lmpg]|hour|honest|hono|heir)/
/** After these, “a” is a label and no article: “option a is”. */
const FOLLOWS_LABEL =
  /^(?:and|or|is|are|as|at|in|into|if|of|on|it|its|also|always|above|after|an|equals|instead|only|up|until|unless|each|either)$/

/** So it is after these: “class a assets”. */
const TAKES_LABEL =
  /^(?:plan|class|type|option|vitamin|part|item|point|group|case|table|figure|section|schedule|annex|appendix|exhibit|grade|category|column|row|clause|paragraph|series|variable|letter|model|method|step|phase|level|zone|site|block|tier|vector|matrix)$/i

/** Faults in two neighbouring words. */
export function pairFaults(text: string, words: readonly WordAt[]): Hit[] {
  return words.flatMap((word, i): Hit | [] => {
    const next = words[i + 1]
    const end = word.start + word.text.length
    if (next?.start !== end + 1 || !/[ \u00a0]/.test(text[end]!) || word.isHyphenated) return []
    const [first, second] = [word.text.toLowerCase(), next.text]
    if (word.text !== first && !word.opensSentence) return []
    const span = { start: word.start, end: next.start + second.length }

    if (
      first === second &&
      !next.isHyphenated &&
      !MAY_DOUBLE.test(first) &&
      !(STRANDS.test(first) && OBJECT_WENT_AHEAD.test(text.slice(Math.max(0, word.start - 80), word.start))) &&
      (first === 'a' || (first.length > 1 && isCommon(first)))
    ) {
      const reason = { en: `“${second}” is written twice.`, zh: `“${second}”重复。` }
      return { rule: 'en-doubled', start: end, end: span.end, replacement: '', reason, word: span }
    }
    if (second.length < 3 || !isCommon(second) || FOLLOWS_LABEL.test(second)) return []
    if (first === 'a' && !word.opensSentence && TAKES_LABEL.test(words[i - 1]?.text ?? '')) return []
    const article =
      (first === 'a' && VOWEL_SOUND.test(second) && 'an') || (first === 'an' && CONSONANT_SOUND.test(second) && 'a')
    if (!article) return []
    const [en, zh] = article === 'an' ? ['vowel', '元音'] : ['consonant', '辅音']
    const reason = { en: `Use “${article}” before a ${en} sound.`, zh: `${zh}音素前用“${article}”。` }
    return { ...hitAt('en-grammar', word.start, word.text, keepCase(word.text, article), reason), word: span }
  })
}

const SENTENCE_OPENER =
  /^(?:the|this|these|that|those|there|it|we|they|he|she|you|our|my|their|his|in|if|when|however|for|but|so|also|as|because|although|some|many|most|all|an?|please|after|then|therefore|people|first|second|finally|what|while|now|one)$/

/** A sentence that starts in lower case. */
export function missingCapitals(text: string, words: readonly WordAt[]): Hit[] {
  const reason = { en: 'A sentence starts with a capital letter.', zh: '句首字母应大写。' }
  return words.flatMap(({ text: word, start, opensSentence, isHyphenated }, i): Hit | [] => {
    if (!opensSentence || isHyphenated || !SENTENCE_OPENER.test(word) || words[i + 4] === undefined) return []
    // “a)” and “a.” number a list.
    if (/[.)]/.test(text[start + word.length]!)) return []
    const hit = hitAt('en-grammar', start, word, keepCase('A', word), reason)
    if (start === 0) return /[.!?]$/.test(text.trimEnd()) ? { ...hit, needsFreshStart: true } : []
    const previous = words[i - 1]
    return previous && isCommon(previous.text) && text.slice(previous.start + previous.text.length, start) === '. '
      ? hit
      : []
  })
}
