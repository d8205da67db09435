import { annexOf } from '../../../../core/text/labels.ts'
import { bodyOf, type Paragraph } from './paragraphs.ts'
import { append, perDocument } from './text.ts'

/** Everything that a reference by number can point at. */
export interface Targets {
  /** By number ("4", "4.1"), whatever the document calls them. */
  clauses: Map<string, Paragraph[]>
  /** By the word in their label (章, article), then as above. */
  named: Map<string, Map<string, Paragraph[]>>
  /** The labels of the lettered or bracketed items under each clause, and its whole text. */
  items: Map<Paragraph, { labels: Set<string>; text: string }>
  annexes: Set<string>
  hasDotted: boolean
}

const MOST_NAMESAKES = 50

export const targetsOf = perDocument((document): Targets => {
  const targets: Targets = {
    clauses: new Map(),
    named: new Map(),
    items: new Map(),
    annexes: new Set(),
    hasDotted: false,
  }
  const plain = new Map<string, Paragraph[]>()
  let open: { labels: Set<string>; text: string } | undefined
  for (const paragraph of bodyOf(document)) {
    const { block, text, isHeading } = paragraph
    const annex = text.length < 120 ? (annexOf(block.label ?? '') ?? annexOf(text)) : null
    if (annex) targets.annexes.add(annex)
    const bare = block.cell?.column === 0 ? /^\s*(\d{1,2}(?:\.\d{1,2})+)\s*$/.exec(text)?.[1] : undefined
    if (bare) append(targets.clauses, bare, paragraph)
    const { label } = paragraph
    if (
      !label ||
      !(label.named || ['dotted', '1.', '一、', 'I.'].includes(label.style) || (label.style === 'A.' && label.roman))
    ) {
      if (open && label) open.labels.add(label.text.replace(/[^\p{L}\d]/gu, ''))
      if (open && open.text.length < 5000) open.text += text
      continue
    }
    const number = label.style === 'A.' ? String(label.roman) : label.path.join('.')
    open = { labels: new Set(), text }
    targets.items.set(paragraph, open)
    if (label.named) {
      if (!targets.named.has(label.style)) targets.named.set(label.style, new Map())
      append(targets.named.get(label.style)!, number, paragraph)
    }
    targets.hasDotted ||= label.style === 'dotted'
    append(label.named || isHeading || label.style === 'dotted' ? targets.clauses : plain, number, paragraph)
    for (let depth = 1; depth < label.path.length; depth++) {
      const parent = label.path.slice(0, depth).join('.')
      if (!targets.clauses.has(parent)) targets.clauses.set(parent, [])
    }
  }
  for (const [number, paragraphs] of plain)
    targets.clauses.set(number, [...(targets.clauses.get(number) ?? []), ...paragraphs])
  // A file that opens as an annex is part of another document, which has the other annexes.
  if (
    bodyOf(document)
      .slice(0, 2)
      .some(({ text }) => annexOf(text))
  )
    targets.annexes.clear()
  // A number that opens hundreds of lists says no more than one that opens fifty.
  for (const paragraphs of targets.clauses.values()) paragraphs.splice(MOST_NAMESAKES)
  return targets
})
