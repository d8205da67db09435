import { overlaps, type Block, type BlockId, type Span } from '../../core/block.ts'
import { anchorAt } from '../../core/edit/anchor.ts'
import { PARAGRAPH_BREAK } from '../../core/edit/changes.ts'
import { hasEmphasis, withEmphasis, type Emphasis } from '../../core/edit/emphasis.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { own } from '../../core/edit/own.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import { reachOf } from '../../core/text/erase.ts'
import { joinPartner } from '../../docx/write/splits.ts'
import type { Session } from '../../service/session.ts'
import { formatForTyping, ownText, writable, type Manner } from './own-edits.ts'
import { refusal } from './refusals.ts'

/** A position in a block's current text. */
export interface Caret {
  block: BlockId
  offset: number
}

/** With the length of the block as the window shows it, which gives away a page that is out of date. */
export type SeenCaret = Caret & { length: number }

export interface Typed {
  from: SeenCaret
  to: SeenCaret
  text: string
  /** Keys of one burst that touch each other become one edit. */
  burst: number
  toggled: Emphasis[]
  pastAtoms: boolean
}

interface Burst {
  token: number
  id: number
  /** The block before the burst, which `edit` counts in. */
  before: Block
  edit: Edit
  manner: Manner
  /** The block as the burst left it. */
  after: Block | undefined
}

const sameCell = (a: Block, b: Block): boolean => sameRow(a, b) && a.cell?.column === b.cell?.column
const sameRow = (a: Block, b: Block): boolean => a.cell?.table === b.cell?.table && a.cell?.row === b.cell?.row

/** Turns what a person does at the caret into edits. Each method returns where the caret goes. */
export class Typist {
  private readonly session: Session
  private burst?: Burst

  constructor(session: Session) {
    this.session = session
  }

  type(typed: Typed): Caret {
    const { from, to } = typed
    const text = writable(typed.text)
    const [first, last] = [this.blockAt(from), this.blockAt(to)]
    if (first !== last) return this.replaceAcross(first, last, { ...typed, text })
    const endsHeading = first.headingLevel && text === PARAGRAPH_BREAK && from.offset === first.text.length
    const body = endsHeading ? this.partner(first, 1) : undefined
    // What follows a heading is body text, so the new paragraph is split off the one below.
    if (body && !body.headingLevel && !body.list && !body.locked.length && !body.atoms.some(({ at }) => at === 0)) {
      this.begin(body, { start: 0, end: 0, replacement: text }, { ...typed, pastAtoms: false })
      return { block: body.id, offset: 0 }
    }
    const edit = { start: from.offset, end: to.offset, replacement: text }
    if (edit.start < edit.end || text) if (!this.extend(first, edit, typed.burst)) this.begin(first, edit, typed)
    return { block: first.id, offset: from.offset + text.length }
  }

  /** Backspace at the start of a block, or Delete at its end. */
  join(at: SeenCaret, step: 1 | -1): Caret {
    const { review } = this.session
    const block = this.blockAt(at)
    const isEmpty = block.text === '' && block.atoms.length === 0
    const isNew = !review.source.block(block.id)
    const other = isNew && isEmpty ? this.neighbour(block, step) : this.partner(block, step)
    if (!other) throw refusal('cannot-join')
    const edge = { block: other.id, offset: step > 0 ? 0 : other.text.length }
    const [upper, lower] = step > 0 ? [block, other] : [other, block]
    if (review.changes({ blocks: [] }).joins?.some((join) => join.block === upper.id)) {
      const reach = reachOf(other.text, edge.offset, step, 'character')
      if (reach === edge.offset) return this.join({ ...edge, length: 0 }, step)
      const span = { start: Math.min(reach, edge.offset), end: Math.max(reach, edge.offset) }
      this.session.write([ownText(this.session, other, span, '', {})])
      return { ...edge, offset: span.start }
    }
    // Joined to an empty paragraph below, the text would take that one's look.
    if (isEmpty || (lower.text === '' && lower.atoms.length === 0)) {
      this.session.write([own({ kind: 'delete', blocks: [(isEmpty ? block : lower).id] })])
      return isEmpty ? edge : at
    }
    this.session.write([own({ kind: 'join', block: upper.id, next: lower.id })])
    return edge
  }

  /** As in Word, it is taken off only where the whole selection has it. */
  emphasize(from: SeenCaret, to: SeenCaret, emphasis: Emphasis): void {
    const { review } = this.session
    const blocks = this.stretch(this.blockAt(from), this.blockAt(to))
    const selected = blocks
      .map((block, i) => {
        const end = i === blocks.length - 1 ? to.offset : block.text.length
        return { block, span: { start: i === 0 ? from.offset : 0, end } }
      })
      .filter(({ span }) => span.start < span.end)
    const lacks = ({ block, span }: { block: Block; span: Span }): boolean =>
      review.textRuns(block.id).some((run) => overlaps(run, span) && !hasEmphasis(run.format, emphasis))
    const format = withEmphasis(emphasis, selected.some(lacks))
    this.session.write(
      selected.map(({ block, span }) =>
        own({ kind: 'format', anchor: anchorAt(block, span), format }, { text: block.text, ...span }),
      ),
    )
  }

  private blockAt({ block: id, offset, length }: SeenCaret): Block {
    const block = this.session.review.block(id)
    if (!block) throw refusal('paragraph-deleted')
    const cutsCharacter = (block.text.codePointAt(offset - 1) ?? 0) > 0xffff
    if (block.text.length !== length || offset > length || cutsCharacter) throw refusal('text-moved')
    return block
  }

  private partner({ id }: Block, step: 1 | -1): Block | undefined {
    const { document, review } = this.session
    let other = joinPartner(document, id, step)
    while (other && !review.block(other)) other = joinPartner(document, other, step)
    const block = review.block(other ?? '')
    return block && this.neighbour(block, step > 0 ? -1 : 1)?.id === id ? block : undefined
  }

  private neighbour(block: Block, step: 1 | -1): Block | undefined {
    const flow = this.flowOf(block)
    return flow[flow.findIndex(({ id }) => id === block.id) + step]
  }

  /** The body without its text boxes, or one header, note or text box. */
  private flowOf({ part, owner }: Block): Block[] {
    return this.session.review.blocks().filter((other) => other.part === part && other.owner === owner)
  }

  private stretch(first: Block, last: Block): Block[] {
    if (first === last) return [first]
    const flow = this.flowOf(first)
    const [from, to] = [first, last].map((end) => flow.findIndex(({ id }) => id === end.id)) as [number, number]
    if (to < from) throw refusal('selection-crosses')
    return flow.slice(from, to + 1)
  }

  private replaceAcross(first: Block, last: Block, typed: Typed): Caret {
    const { session } = this
    const { from, to, text } = typed
    const between = this.stretch(first, last).slice(1, -1)
    const isOneCell = sameCell(first, last)
    // A triple click selects a paragraph up to the start of the next.
    const isWhole = from.offset === 0 && to.offset === 0
    if (isWhole && text === '' && isOneCell) {
      session.write([own({ kind: 'delete', blocks: [first, ...between].map(({ id }) => id) })])
      return { block: last.id, offset: 0 }
    }
    // A row that is selected in part keeps its cells.
    const stays = (block: Block): boolean =>
      !!block.cell && !isOneCell && (sameRow(block, first) || sameRow(block, last))
    const erased = (block: Block, end: number): Proposal[] =>
      end > 0 ? [ownText(session, block, { start: 0, end }, '', {})] : []
    const deleted = between.filter((block) => !stays(block)).map(({ id }) => id)
    let next = joinPartner(session.document, first.id, 1)
    while (next && (deleted.includes(next) || !session.review.block(next)))
      next = joinPartner(session.document, next, 1)
    const others = [
      ...between.filter(stays).flatMap((block) => erased(block, block.text.length)),
      ...erased(last, to.offset),
      ...(deleted.length > 0 ? [own({ kind: 'delete', blocks: deleted })] : []),
      ...(next === last.id && !isWhole ? [own({ kind: 'join', block: first.id, next })] : []),
    ]
    const edit = { start: from.offset, end: first.text.length, replacement: text }
    if (edit.start < edit.end || text) this.begin(first, edit, typed, others)
    else session.write(others)
    return { block: first.id, offset: from.offset + text.length }
  }

  private begin(block: Block, edit: Edit, typed: Typed, others: Proposal[] = []): void {
    const { session } = this
    const manner = {
      format: formatForTyping(session.review, block, edit, typed.toggled),
      pastAtoms: typed.pastAtoms || undefined,
    }
    const [written] = session.write([ownText(session, block, edit, edit.replacement, manner), ...others])
    const after = session.review.block(block.id)
    this.burst = written && { token: typed.burst, id: written.id, before: block, edit, manner, after }
  }

  /** Makes `next`, an edit of the text as it is now, part of the burst. False if it is none. */
  private extend(block: Block, next: Edit, token: number): boolean {
    const { session, burst } = this
    if (burst?.token !== token || burst.after !== block) return false
    const { start, end, replacement } = burst.edit
    const written = start + replacement.length
    if (next.start > written || next.end < start) return false
    const edit = {
      start: Math.min(start, next.start),
      end: end + Math.max(0, next.end - written),
      replacement:
        block.text.slice(start, Math.max(start, next.start)) +
        next.replacement +
        block.text.slice(next.end, Math.max(next.end, written)),
    }
    if (!session.rewrite(burst.id, ownText(session, burst.before, edit, edit.replacement, burst.manner))) return false
    this.burst = { ...burst, edit, after: session.review.block(block.id) }
    return true
  }
}
