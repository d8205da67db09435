import { diffArrays } from 'diff'
import { narrow, type Edit } from './narrow.ts'

/** A placeholder, an alphabetic word or number, or any one character. */
const TOKEN = /⟦[^⟦⟧]{1,20}⟧|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d]+(?:['’]\p{sc=Latin}+)*|[^]/gu
const PAIRED = /[“”‘’"()（）《》「」[\]【】]/
const MOST_CHANGED_TOKENS = 400

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? []
}

/** Every stretch of tokens that differs, in order. */
export function hunksOf(text: string, edit: Edit): Edit[] {
  const [before, after] = [tokensOf(text.slice(edit.start, edit.end)), tokensOf(edit.replacement)]
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGED_TOKENS })
  if (!parts) return [edit]
  const hunks: Edit[] = []
  let at = edit.start
  for (const { value, added, removed } of parts) {
    const piece = value.join('')
    if (added || removed) {
      if (hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, replacement: '' })
      const hunk = hunks.at(-1)!
      if (added) hunk.replacement += piece
      else hunk.end += piece.length
    }
    if (!added) at += piece.length
  }
  return hunks
}

/** Whether accepting one of two changes without the other would leave the text worse than it was. */
function belongTogether(text: string, a: Edit, b: Edit): boolean {
  const removed = ({ start, end }: Edit): string => text.slice(start, end)
  const swapsLikeForLike = (edit: Edit): boolean => removed(edit).length === edit.replacement.length
  const gap = text.slice(a.end, b.start)
  const isWithinPhrase = gap.trim() === '' || /^\p{sc=Han}$/u.test(gap)
  const respells = (edit: Edit): boolean =>
    /^\p{sc=Han}+$/u.test(edit.replacement)
      ? swapsLikeForLike(edit)
      : edit.replacement !== '' && removed(edit)[0]?.toLowerCase() === edit.replacement[0]?.toLowerCase()
  const words = (part: string): string[] => tokensOf(part.toLowerCase()).filter((token) => /[\p{L}\d]/u.test(token))
  const moves = (from: Edit, to: Edit): boolean =>
    words(removed(from)).some((word) => words(to.replacement).includes(word) && !words(from.replacement).includes(word))
  const isRespelling = respells(a) && respells(b)
  if (isWithinPhrase && !isRespelling && words(removed(a) + a.replacement).length > 0) return true
  if (PAIRED.test(removed(a) + a.replacement) && PAIRED.test(removed(b) + b.replacement)) return true
  const staysInSentence = !/[。！？]|[.!?] /.test(gap)
  return staysInSentence && (moves(a, b) || moves(b, a)) && !(isRespelling && gap.length > 1)
}

/** Cuts an edit into its smallest changes that can be decided apart. A move, or a pair of brackets, stays whole. */
export function splitEdit(text: string, edit: Edit): Edit[] {
  const whole = narrow(text, edit)
  if (!whole) return []
  const groups: Edit[][] = []
  for (const hunk of hunksOf(text, whole)) {
    const partner = groups.findIndex((group) => group.some((other) => belongTogether(text, other, hunk)))
    groups.push([...(partner < 0 ? [] : groups.splice(partner).flat()), hunk])
  }
  const parts = groups.flatMap((group) => narrow(text, joinEdits(text, group)) ?? [])
  // Parts that widening to whole words has run together cannot be accepted apart.
  return parts.every((part, i) => i === 0 || parts[i - 1]!.end < part.start) ? parts : [whole]
}

/** One edit that does the work of several, which are in order and do not overlap. */
export function joinEdits(text: string, edits: readonly Edit[]): Edit {
  return edits.reduce((joined, next) => ({
    start: joined.start,
    end: next.end,
    replacement: joined.replacement + text.slice(joined.end, next.start) + next.replacement,
  }))
}
