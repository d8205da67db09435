import type { Block, Place } from '../../../../core/block.ts'
import type { DocumentSource } from '../../../../core/document.ts'
import { fold } from '../../../../core/text/fold.ts'
import { escapeRegExp } from '../../../../core/text/regexp.ts'
import { sentenceEnds } from '../../../../core/text/sentences.ts'

export { essence, fold } from '../../../../core/text/fold.ts'

/** Some words of the document, and where they stand. */
export interface Mention extends Place {
  text: string
}

/** Computes once per document what several checks need. */
export function perDocument<Value>(compute: (document: DocumentSource) => Value): (document: DocumentSource) => Value {
  const cache = new WeakMap<DocumentSource, Value>()
  return (document) => {
    if (!cache.has(document)) cache.set(document, compute(document))
    return cache.get(document)!
  }
}

export function mention(block: Block, start = 0, end = block.text.length): Mention {
  return { block: block.id, start, end, text: block.text.slice(start, end) }
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length
}

export function matched(block: Block, match: RegExpExecArray): Mention {
  return mention(block, match.index, endOf(match))
}

/** Every match of a global pattern. Unlike `matchAll`, it does not copy the pattern for each paragraph. */
export function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match)
  return found
}

/** Context is always bounded, so that one huge paragraph costs no more than many small ones. */
export function before(text: string, offset: number, length = 40): string {
  return text.slice(Math.max(0, offset - length), offset)
}

export function after(text: string, offset: number, length = 40): string {
  return text.slice(offset, offset + length)
}

/** The part of the sentence that leads up to `offset`. */
export function sentenceBefore(text: string, offset: number): string {
  const lead = before(text, offset, 160)
  // Whether a full stop ends a sentence depends on the character after it.
  const start = sentenceEnds(`${lead}${text[offset] ?? ' '}`).findLast((end) => end <= lead.length) ?? 0
  return lead.slice(Math.max(start, lead.lastIndexOf(';') + 1))
}

/** Whether `offset` is inside quotation marks or a 《title》, whose wording is someone else's. */
export function isQuoted(text: string, offset: number): boolean {
  const lead = before(text, offset, 300)
  const isOpen = (open: string, close: string): boolean => lead.lastIndexOf(open) > lead.lastIndexOf(close)
  return isOpen('“', '”') || isOpen('《', '》') || isOpen('「', '」') || /(?:^|[\s(])"(?=\S)[^"]*$/.test(lead)
}

/** Whether the text speaks of the punctuation mark at `offset`, as in 缺少) or "missing ]". */
export function namesMark(text: string, offset: number): boolean {
  return (
    /(?:缺少|多余的?|\b(?:missing|expected|unexpected)) ?$/i.test(before(text, offset, 14)) &&
    /^.\s*(?:$|[，。、])/.test(after(text, offset))
  )
}

/** Short enough to stand in a reason. */
export function clip(text: string, longest = 60): string {
  const characters = Array.from(text.trim().slice(0, longest * 2 + 2))
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('')
}

export function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}

/** Finds any of a user's names, whatever their case, width or spacing, but not inside a longer Latin word. */
export function patternOfNames(names: readonly string[]): RegExp | null {
  const sources = names
    .map((name) => fold(name).replace(/[\s-]/g, ''))
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((name) => {
      const body = [...name].map(namePart).join('[\\s\\u00ad\\u200b-\\u200f\\u2060-]{0,2}')
      return `${/^\w/.test(name) ? '(?<![a-z\\d])' : ''}${body}${/\w$/.test(name) ? '(?![a-z\\d])' : ''}`
    })
  return sources.length > 0 ? new RegExp(sources.join('|'), 'gi') : null
}

function namePart(character: string): string {
  const alike = ['(（', ')）', "'’"].find((pair) => pair.includes(character))
  return alike ? `[${alike}]` : escapeRegExp(character)
}

export const FUNCTION_WORDS = wordSet(`a an the and or nor but of in on at to for by with from as into onto over under
  per via vs than that which who whom whose when where while if unless because so is are was were be been being has have
  had do does did will would shall should can could may might must it its this these those their our your his her not no
  between among through during before after against within without about upon up out off all each any such we they you`)
