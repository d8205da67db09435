import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { definitionsOf, type Definition } from './parse/definitions.ts'
import { proseOf, titleOf, type Paragraph } from './parse/paragraphs.ts'
import { places } from './parse/rivals.ts'
import {
  after,
  append,
  before,
  endOf,
  isQuoted,
  matched,
  matches,
  mention,
  wordSet,
  type Mention,
} from './parse/text.ts'
import { wordsOf } from './parse/words.ts'
import { secondNames } from './second-names.ts'

interface Use extends Mention {
  paragraph: Paragraph
}

/** Model-written: nouns that end a contract's own terms, and seldom a proper name. */
const TERM_NOUNS =
  wordSet(`date period term fee price charge rate service information material data notice plan property
  equipment software site premise criteria criterion level event order product good personnel deliverable document
  documentation specification milestone payment amount cost expense right work territory requirement schedule hour day
  report test certificate request credit loss claim asset share purpose deposit facility system content record policy
  procedure standard representative user supplier customer contractor licensee licensor vendor buyer seller tenant
  landlord consultant provider affiliate subcontractor agent manager purchaser employer`)
const CAPITALISED =
  /(?<=\b(?:[Tt]he|[Aa]ny|[Ee]ach|[Aa]ll|such|[Aa]n?|its|their|of|for|to|\d+) |\(\d+\) )(?!The )[A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,3}\b/g
/** A term in quotes, or one that opens an entry, has been explained in some wording or other. */
const INTRODUCED = /[“"‘]([A-Z][\w -]{1,60})[.,]?[”"’]|^([A-Z][\w -]{1,60}?)(?:\s?[:\t–—]| (?:means|is|includes)\b)/g
const LONGEST_TERM = 7

/** The same for a term's singular, plural and possessive, in any case. */
function stem(term: string): string {
  return term
    .toLowerCase()
    .replace(/[’']s?$|\(s\)$/, '')
    .replace(/ies\b/g, 'y')
    .replace(/(?<=ss|x|ch|sh)es\b|(?<!s)s\b/g, '')
}

const isEnglish = (term: string): boolean => /^[A-Z][ -~’]*$/.test(term)

/** Every mention of each term, by stem. The time does not grow with the number of terms. */
function usesOf(paragraphs: readonly Paragraph[], terms: readonly string[]): Map<string, Use[]> {
  const uses = new Map<string, Use[]>()
  const english = new Set(terms.filter(isEnglish).map(stem))
  const openers = new Set([...english].map((term) => term.split(/[^a-z\d]/)[0]))
  const chinese = Map.groupBy(
    terms.filter((term) => !isEnglish(term)),
    (term) => term[0]!,
  )
  for (const paragraph of paragraphs) {
    const { block, text } = paragraph
    const words = english.size > 0 ? matches(text, /[A-Za-z\d]+/g) : []
    for (const [i, word] of words.entries()) {
      if (!openers.has(stem(word[0]))) continue
      for (const last of words.slice(i, i + LONGEST_TERM)) {
        const key = stem(text.slice(word.index, endOf(last)))
        if (english.has(key) && last[0] !== 's')
          append(uses, key, { ...mention(block, word.index, endOf(last)), paragraph })
      }
    }
    for (let i = 0; i < text.length && chinese.size > 0; i++) {
      for (const term of chinese.get(text[i]!) ?? []) {
        if (block.text.startsWith(term, i))
          append(uses, stem(term), { ...mention(block, i, i + term.length), paragraph })
      }
    }
  }
  return uses
}

function* definedTwice(definitions: readonly Definition[]): Generator<Fault> {
  const scopes = Map.groupBy(
    definitions.filter(({ secondary }) => !secondary),
    // A term given in brackets is often listed again among the definitions.
    ({ text, paragraph, meaning }) => `${paragraph.section.annex} ${meaning === ''} ${text}`,
  )
  for (const [first, ...later] of scopes.values()) {
    const again = later.filter(
      ({ block, paragraph }) =>
        block !== first!.block && !/摘要|abstract/i.test(first!.paragraph.section.title + paragraph.section.title),
    )
    const [at] = again
    if (at)
      yield {
        at,
        related: [first!, ...again.slice(1)],
        reason: { en: `“${at.text}” is defined more than once.`, zh: `“${at.text}”被重复定义。` },
      }
  }
}

function lowerCased(definition: Definition, uses: readonly Use[]): Fault | null {
  const isPhrase = definition.text.includes(' ')
  const capitalised = uses.filter(({ text }) => /^[A-Z]/.test(text))
  const lower = uses.filter(({ text, start, end, block, paragraph }) => {
    if (!/^[a-z]/.test(text) || block === definition.block || paragraph.isHeading || isQuoted(paragraph.text, start))
      return false
    if (definition.paragraph.section.annex && paragraph.section.annex !== definition.paragraph.section.annex)
      return false
    // One word is the defined term only after "the", and with nothing that says which one is meant.
    const tail = after(paragraph.text, end)
    return (
      isPhrase ||
      (/\b(?:[Tt]he|[Tt]his) $/.test(before(paragraph.text, start)) &&
        /^(?:[.,;:)’']|$| (?:shall|will|may|must|is|are|has|have|and|or|to|in|on|at|by|within|under|with|agrees?)\b)/.test(
          tail,
        ))
    )
  })
  const [at, ...others] = lower
  if (!at || !/[a-z]/.test(definition.text) || capitalised.length < lower.length * (isPhrase ? 1 : 2)) return null
  const fix = at.text.replace(/[a-z]/g, (letter, i: number) =>
    definition.text[i] === letter.toUpperCase() ? letter.toUpperCase() : letter,
  )
  return {
    at,
    related: [definition, ...others],
    fix: isPhrase && others.length === 0 ? fix : undefined,
    category: 'consistency',
    reason: {
      en: `“${definition.text}” is a defined term, but is in lower case in ${places(lower.length)}.`,
      zh: `“${definition.text}”是已定义的术语，但有 ${lower.length} 处写成了小写。`,
    },
  }
}

function* undefinedTerms(paragraphs: readonly Paragraph[], defined: ReadonlySet<string>): Generator<Fault> {
  const titles = new Set(
    paragraphs
      .filter(({ text }) => text.length < 80 && !/[.;]\s*$/.test(text))
      .map((title) => stem(titleOf(title).replace(/^the |:$/i, ''))),
  )
  const introduced = new Set(
    paragraphs.flatMap((paragraph) =>
      matches(titleOf(paragraph), INTRODUCED).map((match) => stem((match[1] ?? match[2])!)),
    ),
  )
  const found = new Map<string, Mention[]>()
  for (const { block, text, label } of paragraphs.filter(
    (paragraph) => !paragraph.isHeading && /[a-z] [a-z]+ [a-z].*[.;:,]/.test(paragraph.text),
  )) {
    for (const match of matches(text, CAPITALISED)) {
      const key = stem(match[0])
      const words = key.split(/[ -]/)
      const isCompound = words.some(
        (_, i) => i > 0 && defined.has(words.slice(0, i).join(' ')) && defined.has(words.slice(i).join(' ')),
      )
      const isName =
        /^(?: (?:of|and|for|&) [A-Z]| [A-Z\d]|\s?[(:])/.test(after(text, endOf(match))) ||
        /[A-Z]\w+ (?:of|for|to) $/.test(before(text, match.index))
      if (
        defined.has(key) ||
        titles.has(key) ||
        introduced.has(key) ||
        match.index <= (label?.end ?? -1) + 1 ||
        isCompound ||
        isName ||
        !TERM_NOUNS.has(words.at(-1)!) ||
        isQuoted(text, match.index)
      )
        continue
      if (!/^(?:schedule|.*(?:new year|christma|labou?r|independence|boxing|standard) day)$/.test(key))
        append(found, key, matched(block, match))
    }
  }
  for (const [at, ...related] of found.values()) {
    yield {
      at: at!,
      related,
      // Most are the names of other documents, or are explained in wording that is not read here.
      category: 'style',
      reason: {
        en: `“${at!.text}” is capitalised like a defined term, but is never defined.`,
        zh: `“${at!.text}”按术语的写法大写，但文中没有定义。`,
      },
    }
  }
}

/** 丙方 in a contract between 甲方 and 乙方. */
function* strangers(paragraphs: readonly Paragraph[], defined: ReadonlySet<string>): Generator<Fault> {
  const uses = usesOf(paragraphs, ['甲方', '乙方', '丙方', '丁方'])
  const isIntroduced = (party: string): boolean =>
    defined.has(party) ||
    (uses.get(party) ?? []).some(
      ({ paragraph, start, end }) =>
        /^[)）]?\s*[:：(（]/.test(after(paragraph.text, end)) || /[(（]$/.test(before(paragraph.text, start)),
    )
  if (!isIntroduced('甲方') || !isIntroduced('乙方')) return
  for (const [party, [at, ...related]] of uses) {
    if (!isIntroduced(party))
      yield {
        at: at!,
        related,
        reason: {
          en: `“${party}” is used, but is not one of the parties.`,
          zh: `文中出现了“${party}”，但没有说明${party}是谁。`,
        },
      }
  }
}

function* find(document: DocumentSource): Generator<Fault> {
  const [paragraphs, definitions] = [proseOf(document), definitionsOf(document)]
  const terms = Map.groupBy(definitions, ({ text }) => stem(text))
  const uses = usesOf(paragraphs, [...new Set(definitions.map(({ text }) => text))])
  yield* definedTwice(definitions)
  for (const [key, own] of terms) {
    const [first] = own as [Definition]
    const defining = Map.groupBy(own, ({ block }) => block)
    // The full name often contains its short form, and is no use of it.
    const others = (uses.get(key) ?? []).filter(
      (use) => !defining.get(use.block)?.some(({ end, meaning }) => (meaning ? use.end <= end : use.end === end)),
    )
    const isInflected = ['ed', 'ing'].some((ending) => wordsOf(document).has(key.replace(/e$/, '') + ending))
    // 简称 MVCC in a technical text only tells the reader a well-known name.
    const isAside = isEnglish(first.text) && /[\u4e00-\u9fff]/.test(first.paragraph.text)
    if (others.length === 0 && uses.has(key) && !isInflected && !isAside) {
      yield {
        at: first,
        reason: { en: `“${first.text}” is defined, but never used.`, zh: `定义了“${first.text}”，但后文没有用到。` },
      }
    }
    const fault = isEnglish(first.text) ? lowerCased(first, others) : null
    if (fault) yield fault
  }
  const defined = new Set(terms.keys())
  const renamed = [...secondNames(document)]
  if (new Set(definitions.filter(({ text }) => isEnglish(text)).map(({ text }) => text)).size >= 2)
    yield* undefinedTerms(paragraphs, defined).filter(
      ({ at }) => !renamed.some((other) => other.at.block === at.block && other.at.start === at.start),
    )
  yield* strangers(paragraphs, defined)
  yield* renamed
}

export const definedTerms = defineCheck({
  id: 'defined-terms',
  title: { en: 'Defined terms', zh: '术语与简称' },
  category: 'terminology',
  find,
})
