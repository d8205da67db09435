import type { Form } from '../question.ts'
import { asksSomething, countBlanks } from './vocabulary.ts'

/** "(2)", "2)", "②" or "(b)" at the start of a line. */
const PART_LABEL = /^(?:[(（]\s*(\d{1,2}|[a-j])\s*[)）]|(\d{1,2}|[a-j])[)）]|([①-⑳]))[.．、]?\s*/
const ITEM_LABEL = /^(\d{1,2})\s*[.．、](?!\d)\s*/

/** A gap that bears its number: "__3__", "(3)____", "___(3)___". */
export const NUMBERED_GAP =
  /[_＿]+ ?[(（]?(\d{1,3})[)）]? ?[_＿]+|[(（](\d{1,3})[)）] ?[_＿]{2,}|(?<=\s)(\d{1,3})\.? ?[_＿]{3,}/g

const ASKS_TO_MATCH = /^(?:match|pair)\b|连线|连一连|用线连|连起来|配对|(?:相|进行)匹配|一一对应/i
const ASKS_TO_ORDER =
  /排序|排列顺序|(?:顺序|次序)(?:排列|排好|写出)|重新排列|\b(?:put|place|list|(?:re)?arrange|sort|number|write)\b.{0,90}\b(?:order|sequence)\b|^(?:order|rank|(?:re)?arrange|reorder)\b/i

export interface Labelled {
  /** From 1, whether it is written as a number or a letter. */
  number: number
  label: string
  text: string
}

/** With `isItem`, "2." counts too, as it does in a list of things to match or to put in order. */
export function readPartLabel(line: string, isItem = false): Labelled | undefined {
  const match = PART_LABEL.exec(line) ?? (isItem ? ITEM_LABEL.exec(line) : null)
  if (!match) return undefined
  const name = match.slice(1).find(Boolean)!.normalize('NFKC')
  return { number: Number(name) || name.charCodeAt(0) - 96, label: match[0].trim(), text: line.slice(match[0].length) }
}

export function gapsIn(text: string): number[] {
  return [...text.matchAll(NUMBERED_GAP)].map((match) => Number(match.slice(1).find(Boolean)))
}

/** The form that a stem's own words ask for. One with a bracket for a letter is a choice among matchings or orders. */
export function formAskedIn(stem: string): Form | undefined {
  if (/[(（]\s*[)）]|正确的(?:一项)?是|[?？]$/.test(stem)) return undefined
  return ASKS_TO_MATCH.test(stem) ? 'matching' : ASKS_TO_ORDER.test(stem) ? 'ordering' : undefined
}

export function answersInTurn(answer: string): boolean {
  return /[(（]\s*1\s*[)）][^]+[(（]\s*2\s*[)）]\s*[^\s(（]|①[^②]+②[^③④]/.test(answer)
}

/** Whether numbered lines are each answered in turn, where they might be options that lack letters. */
export function areParts(lines: readonly string[], answer: string): boolean {
  const parts = lines.flatMap((line) => readPartLabel(line) ?? [])
  if (parts[0]?.number !== 1 || parts[1]?.number !== 2) return false
  if (answersInTurn(answer)) return true
  const isPicked = /^[(（]?[A-Ja-j1-9①-⑨]+[)）]?$/.test(answer)
  const hasPicture = lines.some((line) => /^⟦\d+⟧$/.test(line))
  return !isPicked && (hasPicture || parts.some(({ text }) => countBlanks(text) > 0 || asksSomething(text)))
}
