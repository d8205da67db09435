import type { Block, BlockId, Place, Span } from '../block.ts'
import type { AtomContent, DocumentSource, ExistingMark, Field, HiddenText, Table } from '../document.ts'
import type { FormattedSpan, Margins, ParagraphChange, ParagraphFormat } from '../format.ts'
import { anchorAt } from './anchor.ts'
import { PARAGRAPH_BREAK } from './changes.ts'
import { effectOf } from './op-table.ts'
import { gapAt } from './reanchor.ts'
import { Review } from './review.ts'
import { proposalFrom, type Finding, type Proposal, type Suggestion } from './suggestion.ts'

/** All that `EditedDocument` needs to show the accepted edits that `counts` picks, with the rest of their paragraphs'. */
export function editsOf(review: Review, counts: (suggestion: Suggestion) => boolean): Suggestion[] {
  const picked = review.suggestions().filter((each) => each.decision === 'accepted' && counts(each))
  const blocks = new Set(picked.flatMap(({ op }) => (op.kind === 'text' ? op.anchor.block : [])))
  return [
    ...picked.filter(({ op }) => op.kind === 'delete'),
    ...[...blocks].flatMap((id) => review.suggestionsIn(id)).filter(({ op }) => effectOf(op) === 'text'),
  ]
}

/**
 * A document with some edits made, for whatever reads a whole file. Every paragraph keeps its id and index: a deleted
 * one is empty, and a split reads as a line break. Offsets count in the edited text, until `placeBack`.
 */
export class EditedDocument implements DocumentSource {
  readonly blocks: readonly Block[]
  /** Those that differ from the original's. */
  readonly changed: readonly Block[]
  readonly unread: DocumentSource['unread']
  readonly warnings: DocumentSource['warnings']
  private readonly source: DocumentSource
  private readonly review: Review

  constructor(source: DocumentSource, edits: readonly Suggestion[]) {
    this.source = source
    this.review = new Review(source, edits)
    this.unread = source.unread
    this.warnings = source.warnings
    this.blocks = source.blocks.map((base) => {
      const block = this.review.block(base.id) ?? { ...base, text: '', pieces: [], locked: [], atoms: [] }
      return block === base ? base : { ...block, text: block.text.replaceAll(PARAGRAPH_BREAK, '\n') }
    })
    this.changed = this.blocks.filter(({ pieces }) => pieces)
  }

  placeBack(place: Place): Place {
    const block = this.block(place.block)
    return block?.pieces
      ? this.review.placeOf({ id: 0, op: { kind: 'remark', anchor: anchorAt(block, place) } })
      : place
  }

  proposalFrom(finding: Finding): Proposal {
    const related = finding.related?.map((place) => this.placeBack(place))
    const block = this.review.block(finding.block) ?? this.block(finding.block)!
    return proposalFrom(block, { ...finding, ...(related && { related }) })
  }

  block(id: BlockId): Block | undefined {
    return this.blocks[this.source.block(id)?.index ?? -1]
  }

  textRuns(id: BlockId, restyled?: ParagraphChange): FormattedSpan[] {
    const { pieces, text } = this.block(id) ?? {}
    return pieces ? (text ? this.review.textRuns(id) : []) : this.source.textRuns(id, restyled)
  }

  fields(id: BlockId): Field[] {
    return this.review.block(id) ? this.source.fields(id).map((field) => this.moved(id, field)) : []
  }

  bookmarks(): ReadonlyMap<string, { block: BlockId } & Span> {
    const standing = [...this.source.bookmarks()].filter(([, { block }]) => this.review.block(block))
    return new Map(standing.map(([name, at]) => [name, this.moved(at.block, at)]))
  }

  existingMarks(): ExistingMark[] {
    return this.source.existingMarks().map((mark) => this.moved(mark.block, mark))
  }

  tables(): readonly Table[] {
    return this.source.tables()
  }

  paragraphFormat(id: BlockId, restyled?: ParagraphChange): ParagraphFormat {
    return this.source.paragraphFormat(id, restyled)
  }

  atomContent(id: BlockId, atom: number): AtomContent {
    return this.source.atomContent(id, atom)
  }

  hiddenText(): HiddenText[] {
    return this.source.hiddenText()
  }

  margins(): Margins {
    return this.source.margins()
  }

  private moved<Item extends Span>(id: BlockId, item: Item): Item {
    const { pieces } = this.block(id) ?? {}
    if (!pieces) return item
    const end = gapAt(pieces, item.end)
    // What was typed right before it is not part of it.
    return {
      ...item,
      start: Math.max(0, Math.min(end, gapAt(pieces, item.start + 1) - Number(item.start < item.end))),
      end,
    }
  }
}
