import type { Span } from '../block.ts'

export interface Edit extends Span {
  replacement: string
}

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u
const APOSTROPHE = /['’]/

/** Whether a cut at `offset` would split a surrogate pair, a combining mark from its base, or an alphabetic word. */
function splitsUnit(text: string, offset: number): boolean {
  const [left, right] = [text[offset - 1], text[offset]]
  if (left === undefined || right === undefined) return false
  if (/[\uDC00-\uDFFF]|\p{M}/u.test(right)) return true
  const inWord = (character: string, outer: string | undefined): boolean =>
    WORD_CHARACTER.test(character) || (APOSTROPHE.test(character) && WORD_CHARACTER.test(outer ?? ''))
  if (APOSTROPHE.test(left) && APOSTROPHE.test(right)) return false
  return inWord(left, text[offset - 2]) && inWord(right, text[offset + 1])
}

/** Trims an edit of `text` to what differs: whole words in English, characters in Chinese. Null for a no-op. */
export function narrow(text: string, edit: Edit): Edit | null {
  const fixed = text.slice(0, edit.start) + edit.replacement + text.slice(edit.end)
  if (fixed === text) return null
  const shift = fixed.length - text.length
  let { start, end } = edit
  const room = (): number => Math.min(end, end + shift) - start
  const splitsAt = (offset: number, moved: number): boolean =>
    splitsUnit(text, offset) || splitsUnit(fixed, offset + moved)

  while (room() > 0 && text[start] === fixed[start]) start++
  while (start > 0 && splitsAt(start, 0)) start--
  while (room() > 0 && text[end - 1] === fixed[end - 1 + shift]) end--
  while (end < text.length && splitsAt(end, shift)) end++
  return { start, end, replacement: fixed.slice(start, end + shift) }
}
