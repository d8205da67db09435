import type { Block, Span } from '../../core/block.ts'
import { PARAGRAPH_BREAK } from '../../core/edit/changes.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { joinEdits } from '../../core/edit/split-edit.ts'
import type { Masker } from '../../core/masking.ts'
import { Outgoing } from '../../core/outgoing.ts'

/** What no edit may cross: an atom, locked or hidden text, the end of a paragraph. A masked secret may move. */
const FIXED = /(⟦(?:[a-z]+|(?:field|break)\d+)⟧)/
const NOT_TEXT = /[\0-\x08\x0b-\x1f\u2029\ufffd-\uffff]/
const CONTEXT = 300

/** Sorted and disjoint. A secret that overlaps locked text is hidden with it. */
function hiddenIn({ text, locked }: Block, unseen: readonly Span[], masker: Masker | undefined): ReturnType<Masker> {
  const breaks = [...text.matchAll(new RegExp(PARAGRAPH_BREAK, 'g'))].map(({ index }) => index)
  const all = [
    ...[...locked, ...unseen].map(({ start, end }) => ({ start, end, kind: 'field' })),
    ...breaks.map((start) => ({ start, end: start + 1, kind: 'break' })),
    ...(masker?.(text) ?? []),
  ]
  const merged: typeof all = []
  for (const next of all.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && next.start < last.end) Object.assign(last, { end: Math.max(last.end, next.end), kind: 'field' })
    else merged.push(next)
  }
  return merged
}

/** The selected part of one paragraph as a model sees it, and the way from its answer back to edits. */
export class Passage {
  readonly block: Block
  readonly span: Span
  readonly shown: { before: string; text: string; after: string }
  private readonly outgoing: Outgoing

  /** `unseen` is the paragraph's hidden text. */
  constructor(block: Block, span: Span, unseen: readonly Span[], masker: Masker | undefined) {
    const { start, end } = span
    const hidden = hiddenIn(block, unseen, masker)
    const inside = hidden
      .filter((each) => each.start < end && start < each.end)
      .map((each) => ({ ...each, start: Math.max(0, each.start - start), end: Math.min(end, each.end) - start }))
    const atoms = block.atoms
      .filter(({ at }) => start < at && at < end)
      .map((atom) => ({ ...atom, at: atom.at - start }))
    const whole = new Outgoing(block, () => hidden)
    this.block = block
    this.span = span
    this.outgoing = new Outgoing({ text: block.text.slice(start, end), atoms }, () => inside)
    this.shown = {
      before: whole.slice({ start: Math.max(0, start - CONTEXT), end: start }).toWellFormed(),
      text: this.outgoing.text,
      after: whole.slice({ start: end, end: Math.min(block.text.length, end + CONTEXT) }).toWellFormed(),
    }
  }

  restore(written: string): string {
    return this.outgoing.restore(written)
  }

  /** Edits of the paragraph. Null if the answer drops, adds or moves something that is not text. */
  editsFor(answer: string): Edit[] | null {
    const { text } = this.shown
    // Models trim what they return, and the spaces at a selection's edges belong to the sentence.
    const padded = /^\s*/.exec(text)![0] + answer.trim() + /\s*$/.exec(text)![0]
    const [was, now] = [text.split(FIXED), padded.split(FIXED)]
    if (was.length !== now.length || !answer.isWellFormed() || NOT_TEXT.test(answer)) return null
    const edits: Edit[] = []
    let start = 0
    for (const [i, part] of was.entries()) {
      const span = { start, end: (start += part.length) }
      if (part === now[i]) continue
      const parts = i % 2 === 0 ? this.outgoing.editsBack({ ...span, replacement: now[i]! }) : []
      if (parts.length === 0) return null
      const edit = joinEdits(this.block.text.slice(this.span.start, this.span.end), parts)
      edits.push({ ...edit, start: edit.start + this.span.start, end: edit.end + this.span.start })
    }
    return edits
  }
}
