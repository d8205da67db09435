import { hitAt, type Hit } from '../rules.ts'
import { isCommon } from '../../../platform/words/english-lexicon.ts'
import { keepCase, type WordAt } from '../../../core/text/english-words.ts'

/** These are doubled in good English: “had had”, “that that”, “what it is is”, “log in in time”. */
const MAY_DOUBLE =
  /^(?:had|that|is|and|or|in|on|do|her|so|very|no|yes|ha|bye|blah|really|many|long|far|much|well|there|it|you|can|will)$/
const CONSONANT_SOUND =
  /^(?:[bcdfgjklmnpqrstvwyz]|h(?!our|onest|ono|eir|erb|istor|otel|omage|abit)|uni(?![mnd])|us[aeu]|ut[io]|ur[aeio]|ubi|unanim|eu|ewe|one$|once)/
const VOWEL_SOUND = /^(?:[aio](?!ne|nce|ui)|e(?![uw])|un(?!i|anim)|u[lmpg]|hour|honest|hono|heir)/
/** After these, “a” is a label and no article: “option a is”. */
const FOLLOWS_LABEL =
  /^(?:and|or|is|are|as|at|in|into|if|of|on|it|its|also|always|above|after|an|equals|instead|only|up|until|unless|each|either)$/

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
      (first === 'a' || (first.length > 1 && isCommon(first)))
    ) {
      const reason = { en: `“${second}” is written twice.`, zh: `“${second}”重复。` }
      return { rule: 'en-doubled', start: end, end: span.end, replacement: '', reason, word: span }
    }
    if (second.length < 3 || !isCommon(second) || FOLLOWS_LABEL.test(second)) return []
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
    const hit = hitAt('en-grammar', start, word, keepCase('A', word), reason)
    if (start === 0) return /[.!?]$/.test(text.trimEnd()) ? { ...hit, needsFreshStart: true } : []
    const previous = words[i - 1]
    return previous && isCommon(previous.text) && text.slice(previous.start + previous.text.length, start) === '. '
      ? hit
      : []
  })
}

const MODAL = /^(?:will|would|can|could|should|shall|must|might|may|cannot)$/
const MAKES_A_NOUN =
  /^(?:the|an?|my|your|his|her|its|our|their|this|that|of|free|good|last|living|political|trash|tin|at)$/i
/** They end in s, and follow a modal all the same. */
const NOT_A_VERB = /(?:ss|us|is|ways|times|wards|haps|sides|less)$/
const BE = /^(?:is|are|was|were|be|been|being)$/
/** Adjectives and nouns that are spelt like a verb, and that “by” can follow. */
const STANDS_BEFORE_BY =
  /^(?:close|complete|separate|secure|private|appropriate|approximate|accurate|free|live|double|square|people|value|reference|case|side|line|page|piece|stage|phase|measure|chance|notice|service|sale|purchase|divide|multiple|single|base|idle|mute|pale|late|note|state|trade)$/

/** Regular verbs are the words that have both an -ed and an -ing form. */
function isRegularVerb(word: string): boolean {
  const stem = word.replace(/e$/, '')
  return word.length > 3 && isCommon(word) && isCommon(`${stem}ed`) && isCommon(`${stem}ing`)
}

/** “Will causes”, and “is generate by”. */
export function verbForms(text: string, words: readonly WordAt[]): Hit[] {
  return words.flatMap((helper, i): Hit | [] => {
    const [before, verb, after] = [words[i - 1], words[i + 1], words[i + 2]]
    if (!before || !verb || verb.isHyphenated || helper.isHyphenated) return []
    if (text.slice(before.start, verb.start) !== `${before.text} ${helper.text} `) return []
    const word = { start: helper.start, end: verb.start + verb.text.length }

    if (MODAL.test(helper.text) && verb.text.endsWith('s') && !NOT_A_VERB.test(verb.text)) {
      const plain = [verb.text.slice(0, -1), verb.text.replace(/es$/, ''), verb.text.replace(/ies$/, 'y')].find(
        isRegularVerb,
      )
      // In a question the subject comes next: “how will changes affect us?”
      const asks =
        /^(?:how|what|when|where|why|who|nor|so|as|than|then|only|or|and|but|event|case|circumstances)$/i.test(
          before.text,
        )
      if (!plain || asks || MAKES_A_NOUN.test(before.text) || text.includes('?') || after?.text === 'be') return []
      const reason = {
        en: `After “${helper.text}” comes the plain form of the verb.`,
        zh: `“${helper.text}”后接动词原形。`,
      }
      return { ...hitAt('en-grammar', verb.start, verb.text, plain, reason), word }
    }
    const lacksEnding = verb.text.endsWith('e') && isRegularVerb(verb.text) && !STANDS_BEFORE_BY.test(verb.text)
    if (!BE.test(helper.text) || !lacksEnding || !text.startsWith(' by ', word.end)) return []
    const reason = { en: 'The passive takes the past participle.', zh: '被动语态应使用过去分词。' }
    return { ...hitAt('en-grammar', verb.start, verb.text, `${verb.text}d`, reason), word }
  })
}
