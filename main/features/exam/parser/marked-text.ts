import type { BlockId } from '../../../core/block.ts'

/** The ways in which an author sets an answer apart, the most telling first. */
export const EMPHASES = { red: 1, highlight: 2, colour: 4, underline: 8, bold: 16 } as const
export type Emphasis = (typeof EMPHASES)[keyof typeof EMPHASES]

/** `marks` is as long as `text`: each unit's code is the sum of the emphases there, so both are cut and joined alike. */
export interface MarkedText {
  text: string
  marks: string
}

export function marked(text: string, emphases = 0): MarkedText {
  return { text, marks: String.fromCharCode(emphases).repeat(text.length) }
}

export function slice({ text, marks }: MarkedText, start: number, end?: number): MarkedText {
  return { text: text.slice(start, end), marks: marks.slice(start, end) }
}

export function trim(whole: MarkedText): MarkedText {
  return slice(whole, whole.text.length - whole.text.trimStart().length, whole.text.trimEnd().length)
}

export function join(parts: readonly MarkedText[], separator = ''): MarkedText {
  return {
    text: parts.map((part) => part.text).join(separator),
    marks: parts.map((part) => part.marks).join(marked(separator).marks),
  }
}

/** Adds a line. Unlike `join`, it does not copy what is there. */
export function append(start: MarkedText, line: MarkedText): MarkedText {
  return start.text === '' ? line : { text: `${start.text}\n${line.text}`, marks: `${start.marks}\0${line.marks}` }
}

export function splice(whole: MarkedText, start: number, end: number, text: string): MarkedText {
  return join([slice(whole, 0, start), marked(text), slice(whole, end)])
}

/** The part of the visible characters that carry `emphasis`, from 0 to 1. */
export function share({ text, marks }: MarkedText, emphasis: Emphasis): number {
  let visible = 0
  let carrying = 0
  for (let at = 0; at < text.length; at++) {
    if (/[\s_＿]/.test(text.charAt(at))) continue
    visible++
    if (marks.charCodeAt(at) & emphasis) carrying++
  }
  return visible && carrying / visible
}

/** The unbroken stretches that carry any of `emphases`. */
export function stretches({ marks }: MarkedText, emphases: number): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = []
  for (let at = 0; at < marks.length; at++) {
    if (!(marks.charCodeAt(at) & emphases)) continue
    const last = found.at(-1)
    if (last?.end === at) last.end++
    else found.push({ start: at, end: at + 1 })
  }
  return found
}

/** One visible line: a paragraph, a part of one between soft breaks, or a table row put into words. */
export interface Line extends MarkedText {
  blocks: BlockId[]
  headingLevel?: number
  /** An empty line stands before it. */
  afterGap?: boolean
  /** A table's structure shows that it starts a question, or that it belongs to an answer key. */
  role?: 'question' | 'key'
}
