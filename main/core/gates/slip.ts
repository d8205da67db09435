import type { Edit } from '../edit/narrow.ts'
import { applyEdit } from '../text/sentences.ts'
import type { Lexicon } from './lexicon.ts'

const ONE_WORD = /^[A-Za-z]+(?:['’][A-Za-z]+)?$/
const HAN = /^\p{Script=Han}+$/u

/** Insertions, deletions, substitutions and swaps of neighbours that turn one word into the other. */
export function typingDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)]
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]!]
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2]![j - 2]! + 1 : Infinity
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + Number(a[i - 1] !== b[j - 1]), swapped)
    }
    rows.push(row)
  }
  return rows[a.length]![b.length]!
}

/** Whether an edit removes one of two equal neighbours: "not not", 可能可能. */
export function removesDouble(text: string, { start, end, replacement }: Edit): boolean {
  const removed = text.slice(start, end).toLowerCase()
  if (replacement !== '' || /\d/.test(removed)) return false
  const word = removed.trim()
  const [before, after] = [text.slice(0, start).trimEnd(), text.slice(end).trimStart()]
  if (HAN.test(word)) return before.endsWith(word) || after.startsWith(word)
  const neighbours = [/[A-Za-z'’]+$/.exec(before), /^[A-Za-z'’]+/.exec(after)]
  return neighbours.some((found) => found?.[0].toLowerCase() === word)
}

function isListedSlip(text: string, edit: Edit, { slips }: Lexicon): boolean {
  const reach = 12
  const from = Math.max(0, edit.start - reach)
  const before = text.slice(from, edit.end + reach).toLowerCase()
  const after = applyEdit(text, edit)
    .slice(from, edit.start + edit.replacement.length + reach)
    .toLowerCase()
  const turns = (a: string, b: string): boolean => {
    for (let at = before.indexOf(a); at >= 0; at = before.indexOf(a, at + 1))
      if (applyEdit(before, { start: at, end: at + a.length, replacement: b }) === after) return true
    return false
  }
  return slips.some(([a = '', b = '']) => turns(a, b) || turns(b, a))
}

/** Whether an edit mends a slip of the keys: a non-word, a doubled word, or a character that sounds like the right one. */
export function mendsSlip(text: string, edit: Edit, lexicon: Lexicon): boolean {
  if (removesDouble(text, edit) || isListedSlip(text, edit, lexicon)) return true
  const [from, to] = [text.slice(edit.start, edit.end).toLowerCase(), edit.replacement.toLowerCase()]
  if (HAN.test(from) && from.length === 2 && to === `${from[1]}${from[0]}`) return true
  if (HAN.test(from) && HAN.test(to) && from.length === to.length)
    return [...from].every((character, i) => lexicon.soundsAlike(character, [...to][i] ?? ''))
  if (!ONE_WORD.test(from) || /\d/.test(to)) return false
  if (from.replace(/['’]/, '') === to.replace(/['’ -]/, '')) return true
  if (/n['’]t$/.test(from) && lexicon.isWord(from.slice(0, -3))) return false
  return !lexicon.isWord(from) && typingDistance(from, to) <= (from.length > 5 ? 2 : 1)
}
