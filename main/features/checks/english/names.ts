import { lazily } from '../../../core/lazily.ts'
import { isName, isWord, scowl } from '../../../platform/words/english-lexicon.ts'
import type { WordAt } from '../../../core/text/english-words.ts'

const BEFORE_NAME =
  /(?:\b(?:Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Sir|Dame|Lord|Lady|Judge|Justice|Saint|St|Mount|Mt|Lake|Fort|Port|Cape|van|von|de|named|called|v|[A-Z])\.? |[@#©] ?)$/
const AFTER_NAME =
  /^(?:[®™]|,? (?:Inc|Ltd|Limited|LLC|LLP|Corp|Corporation|Co|GmbH|plc|et al|v|Street|St|Road|Rd|Avenue|Lane|Drive|Square|Park|River|Valley|Bay|Hill|Hall|County|City|Island|University|College)\b|, [A-Z]\.| \((?:19|20)\d\d| <)/

function neighbours(text: string, words: readonly WordAt[], index: number): WordAt[] {
  const [before, word, after] = [words[index - 1], words[index]!, words[index + 1]]
  const adjoin = (a: WordAt, b: WordAt): boolean => /^[ \u00a0-]$/.test(text.slice(a.start + a.text.length, b.start))
  return [...(before && adjoin(before, word) ? [before] : []), ...(after && adjoin(word, after) ? [after] : [])]
}

/** Whether the words around a capitalised one make it a name: a title, a first name, "Ltd", "Road". */
export function standsAsName(text: string, words: readonly WordAt[], index: number): boolean {
  const { start, text: word } = words[index]!
  if (!/^[A-Z]/.test(word)) return false
  const end = start + word.length
  if (BEFORE_NAME.test(text.slice(Math.max(0, start - 12), start)) || AFTER_NAME.test(text.slice(end, end + 14)))
    return true
  return neighbours(text, words, index).some(
    ({ text: other }) => /^[A-Z][a-z]/.test(other) && !isWord(other.toLowerCase()),
  )
}

/** Two unknown words side by side are likelier Latin, or the name of a species or a disease, than two typos. */
export function standsBesideUnknown(text: string, words: readonly WordAt[], index: number): boolean {
  return neighbours(text, words, index).some(
    ({ text: other }) => /^[a-z]{3,}$/.test(other) && !isWord(other) && !isName(other),
  )
}

/** Marked by its author as meant: "[sic]" after it, or a dropped letter, as in goin’. */
export function isAsWritten(text: string, { start, text: word }: WordAt): boolean {
  const after = text.slice(start + word.length, start + word.length + 10)
  return /^\W{0,4}sic\b/i.test(after) || (word.endsWith('in') && /^['’]/.test(after))
}

const letterRuns = lazily(() => {
  const runs = new Set<string>()
  for (const known of scowl().keys()) for (let at = 0; at + 3 <= known.length; at++) runs.add(runAt(known, at))
  return runs
})

function runAt(word: string, at: number): string {
  return word.slice(at, at + 4)
}

/** Whether every four letters around `at` stand together in some English word. Three count as a word's end. */
function looksEnglish(word: string, at: number): boolean {
  for (let from = Math.max(0, at - 3); from <= Math.min(at + 1, word.length - 3); from++)
    if (!letterRuns().has(runAt(word, from))) return false
  return true
}

/**
 * Names differ from words by a vowel, a doubled letter or an ending (Millar, Chappel, Flickr). They seldom swap two
 * letters inside a word, or lose one from the middle of a long one. `isUsed`: the document has the right word too.
 */
export function isFingerSlip(word: string, right: string, isUsed: boolean): boolean {
  let at = 0
  while (at < word.length && word[at] === right[at]) at++
  if (at < 2) return false
  const isOdd = (): boolean => isUsed || !looksEnglish(word, at)
  if (word === right.slice(0, at) + right[at + 1] + right[at] + right.slice(at + 2))
    return word.length >= 8 || (word.length >= 6 && isOdd())
  const isDropped = word === right.slice(0, at) + right.slice(at + 1) && at < right.length - 2
  if (isDropped) return word.length >= 9 || (word.length >= 7 && isOdd())
  return isUsed && word.length >= 9 && at < word.length - 2
}
