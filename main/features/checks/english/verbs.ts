import { readWordList } from '../../../platform/paths.ts'
import { isCommon } from '../../../platform/words/english-lexicon.ts'
import { hitAt, type Hit } from '../rules.ts'
import type { WordAt } from '../../../core/text/english-words.ts'

/** The past participles of words that are only ever verbs. */
const PARTICIPLES = new Map(
  readWordList('checks', 'en-verbs.txt')
    .flatMap((line) => line.split(' '))
    .map((entry) => {
      const [verb = '', participle = verb.replace(/e$/, '').replace(/(?<![aeiou])y$/, 'i') + 'ed'] = entry.split('>')
      return [verb, participle]
    }),
)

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
  const stems = [word.replace(/e$/, ''), word + word.at(-1)]
  return word.length > 3 && isCommon(word) && stems.some((stem) => isCommon(`${stem}ed`) && isCommon(`${stem}ing`))
}

/** After these a plain verb may follow “be”: “all you do is send it”, “the options are accept and refuse”. */
const NAMES_AN_ACTION =
  /\b(?:do|does|did|done|doing|what|all|options?|steps?|choices?|actions?|commands?|aim|goal|rule|advice|thing|way)\b/i
const ADVERB = /^(?:not|also|already|never|always|only|then|[a-z]{4,}ly)$/

/** `before` is the sentence up to the helper, and `after` what follows the verb. */
interface Phrase {
  before: string
  helper: string
  verb: string
  after: string
}

/** “Will causes”. */
function plainForm({ before, helper, verb, after }: Phrase): string | undefined {
  if (!verb.endsWith('s') || NOT_A_VERB.test(verb)) return undefined
  const forms = [verb.slice(0, -1), verb.replace(/es$/, ''), verb.replace(/ies$/, 'y')]
  // In “the file it points to contains”, “to” ends a phrase.
  if (helper === 'to')
    return /\b(?:order|able|how|used|needs?|wants?|have|has) $/.test(before)
      ? forms.find((form) => PARTICIPLES.has(form))
      : undefined
  const previous = /(?<![\w'’])(\w+) $/.exec(before)?.[1]
  if (!MODAL.test(helper) || !previous || MAKES_A_NOUN.test(previous) || /^ be\b|^[^.]*\?/.test(after)) return undefined
  // In a question the subject comes next: “how will changes affect us?”
  const asks = /^(?:how|what|when|where|why|who|nor|so|as|than|then|only|or|and|but|event|case|circumstances)$/i
  return asks.test(previous) ? undefined : forms.find(isRegularVerb)
}

/** “Is generate by”, “will be deploy”, “has receive”. */
function participle({ before, helper, verb, after }: Phrase): string | undefined {
  if (/^ (?:and|or) |^[,/]/.test(after)) return undefined
  if (/^(?:has|have|had|having)$/.test(helper)) {
    // “The rights that they have include…”: there the helper ends a clause.
    const isSubjectFirst = /(?:^|, |\b(?:if|when|once|after|because|and|but) )(?:I|we|you|they|he|she|it) $/i.test(
      before,
    )
    return isSubjectFirst ? PARTICIPLES.get(verb) : undefined
  }
  if (!BE.test(helper)) return undefined
  if (after.startsWith(' by ') && verb.endsWith('e') && isRegularVerb(verb) && !STANDS_BEFORE_BY.test(verb))
    return PARTICIPLES.get(verb) ?? `${verb}d`
  // With an object or a person, -ing or no “be” at all is as likely: “we are send the file”.
  const isPassive =
    /^(?:[.;:]|$| (?:by|to|in|on|into|with|from|as|at|for|under|through|before|after|when|if|using)\b)/.test(after)
  const isPersonal = /\b(?:I|we|you|he|she|they|people|who|there)(?: \w+)? $/i.test(before)
  return isPassive && !isPersonal && (helper.startsWith('be') || !NAMES_AN_ACTION.test(before))
    ? PARTICIPLES.get(verb)
    : undefined
}

export function verbForms(text: string, words: readonly WordAt[]): Hit[] {
  let sentenceStart = 0
  return words.flatMap((helper, i): Hit | [] => {
    if (helper.opensSentence) sentenceStart = helper.start
    if (!MODAL.test(helper.text) && !BE.test(helper.text) && !/^(?:to|has|have|had|having)$/.test(helper.text))
      return []
    const adverb =
      ADVERB.test(words[i + 1]?.text ?? '') && !PARTICIPLES.has(words[i + 1]!.text) ? words[i + 1] : undefined
    const verb = words[i + (adverb ? 2 : 1)]
    if (!verb || verb.isHyphenated || helper.isHyphenated) return []
    if (text.slice(helper.start, verb.start) !== (adverb ? `${helper.text} ${adverb.text} ` : `${helper.text} `))
      return []
    const word = { start: helper.start, end: verb.start + verb.text.length }
    const before = text.slice(Math.max(sentenceStart, helper.start - 200), helper.start)
    const phrase = { before, helper: helper.text, verb: verb.text, after: text.slice(word.end, word.end + 200) }
    const plain = plainForm(phrase)
    const right = plain ?? participle(phrase)
    if (!right) return []
    const [en, zh] = plain ? ['plain form of the verb', '动词原形'] : ['past participle', '过去分词']
    const reason = { en: `After “${helper.text}” comes the ${en}.`, zh: `此处“${helper.text}”后应接${zh}。` }
    return { ...hitAt('en-grammar', verb.start, verb.text, right, reason), word }
  })
}
