import { generateNKeysBetween } from 'fractional-indexing'
import { ORIGINAL, type Block, type BlockId, type Piece, type Place, type Span, type TableId } from '../block.ts'
import type { AtomContent, DocumentSource, DocumentView, Table } from '../document.ts'
import { changedFormat, type FormattedSpan, type Margins, type ParagraphFormat } from '../format.ts'
import { piecesOf } from './anchor.ts'
import { noChanges, type Changes, type NewContent, type PlacedContent } from './changes.ts'
import { Reached } from './clusters.ts'
import { addBlockChanges, finalParagraph, type Note } from './net-changes.ts'
import { inlineRuns, isAtom, isNew, mapCells, paragraphsIn, placeContent } from './new-content.ts'
import { effectOf, rowOf, type Shown } from './op-table.ts'
import type { Op } from './op.ts'
import { originOf, PERSON } from './origins.ts'
import { addOthers, isFromFile, isInEffect, isThread, rejectedPlaces, touchesRejected } from './others.ts'
import { replayBlock, spanIn, type Replayed } from './replay.ts'
import { replayedTextRuns } from './replayed-format.ts'
import { rowPlaceOf } from './rows.ts'
import { signed } from './signing.ts'
import { Structure, type Slot } from './structure.ts'
import type { State, Suggestion } from './suggestion.ts'

export interface ChangeOptions {
  /** Only text changes in these blocks; insertions, deletions and margins are always whole. */
  blocks?: Iterable<BlockId>
  /** The comment to save for a suggestion, if any. */
  comment?: (suggestion: Suggestion) => string | undefined
  /** The name that signs what the person changed. */
  person?: string
}

function inAcceptanceOrder(suggestions: Iterable<Suggestion>): Suggestion[] {
  return [...suggestions]
    .filter(({ decision }) => decision === 'accepted')
    .sort((a, b) => (a.acceptedAt ?? 0) - (b.acceptedAt ?? 0))
}

/** The one edit model: the document is the original with the accepted suggestions replayed over it. */
export class Review implements DocumentView {
  readonly source: DocumentSource
  private readonly byId = new Map<number, Suggestion>()
  private readonly byBlock = new Map<BlockId, Map<number, Suggestion>>()
  private readonly structural = new Map<number, Suggestion>()
  private readonly fromFile = new Map<number, Suggestion>()
  private readonly ownThreads = new Set<number>()
  private rejected?: ReadonlyMap<BlockId, Place[]>
  private readonly replayedBlocks = new Map<BlockId, Replayed>()
  private readonly reached = new Map<BlockId, Reached>()
  private structure: Structure
  private currentBlocks?: readonly Block[]
  private lastAcceptedAt = 0

  constructor(source: DocumentSource, suggestions: readonly Suggestion[] = []) {
    this.source = source
    this.structure = new Structure(source)
    this.put(suggestions)
  }

  /** Adds suggestions, or replaces those with the same ids. Only the touched blocks are replayed. */
  put(suggestions: readonly Suggestion[]): void {
    let reshaped = false
    for (const suggestion of suggestions) {
      const { id, op, decision, acceptedAt = 0 } = suggestion
      if (isFromFile(op)) {
        this.fromFile.set(id, suggestion)
        this.rejected = undefined
        continue
      }
      if (isThread(op)) this.ownThreads.add(id)
      const inEffect = decision === 'accepted' || this.byId.get(id)?.decision === 'accepted'
      this.byId.set(id, suggestion)
      this.lastAcceptedAt = Math.max(this.lastAcceptedAt, acceptedAt)
      if (inEffect) this.currentBlocks = undefined
      if ('anchor' in op) {
        const { block } = op.anchor
        this.byBlock.set(block, (this.byBlock.get(block) ?? new Map<number, Suggestion>()).set(id, suggestion))
        if (inEffect) this.replayedBlocks.delete(block)
        const reached = this.reached.get(block) ?? new Reached()
        if (decision === 'accepted' && effectOf(op) === 'text')
          reached.add(op, this.source.block(block)?.text.length ?? 0)
        this.reached.set(block, reached)
        reshaped ||= inEffect && suggestion.source === PERSON && isNew(block)
      } else {
        this.structural.set(id, suggestion)
        reshaped ||= inEffect
      }
    }
    if (!reshaped) return
    // A row that comes or goes renumbers the cells below it.
    for (const [id, { block }] of this.replayedBlocks) if (block.cell) this.replayedBlocks.delete(id)
    this.structure = new Structure(this.source, (structure) => {
      for (const { id, op } of inAcceptanceOrder(this.structural.values()))
        if (!('anchor' in op)) rowOf(op).restructure(op, structure, id)
      this.keepTypedParagraphs(structure)
    })
    for (const id of this.structure.newParagraphs.keys()) this.replayedBlocks.delete(id)
  }

  /** When an insertion is undone, a paragraph of it that the person wrote in stays, with only those words. */
  private keepTypedParagraphs(structure: Structure): void {
    const isTyped = ({ source, decision, op }: Suggestion): boolean =>
      source === PERSON && decision === 'accepted' && op.kind === 'text' && op.replacement !== ''
    for (const { id, op, decision } of this.structural.values()) {
      if (op.kind !== 'insert' || decision === 'accepted') continue
      placeContent(
        id,
        op.items.map(({ content }) => content),
      ).forEach((content, i) => {
        for (const paragraph of paragraphsIn(content).filter((each) => this.suggestionsIn(each.id).some(isTyped)))
          structure.insert({ slot: op.after, order: op.items[i]!.order, content: { ...paragraph, inlines: [] } })
      })
    }
  }

  /** Takes out a suggestion that was never accepted. */
  remove({ id, op }: Suggestion): void {
    this.byId.delete(id)
    this.structural.delete(id)
    if ('anchor' in op) this.byBlock.get(op.anchor.block)?.delete(id)
  }

  /** Accepts it if its guard holds, and returns it as accepted; returns null if it is outdated. */
  accept(suggestion: Suggestion): Suggestion | null {
    if (!this.isApplicable(suggestion)) return null
    const accepted: Suggestion = { ...suggestion, decision: 'accepted', acceptedAt: this.lastAcceptedAt + 1 }
    this.put([accepted])
    return accepted
  }

  suggestions(): Suggestion[] {
    return [...this.byId.values()]
  }

  /** The revisions and threads that the file came with, which `suggestions` leaves out. */
  others(): Suggestion[] {
    return [...this.fromFile.values()]
  }

  suggestion(id: number): Suggestion | undefined {
    return this.byId.get(id) ?? this.fromFile.get(id)
  }

  /** Those that are anchored in a block's text. */
  suggestionsIn(id: BlockId): Suggestion[] {
    return [...(this.byBlock.get(id)?.values() ?? [])]
  }

  stateOf(suggestion: Suggestion): State {
    const { decision, op, id } = suggestion
    if (decision === 'rejected') return 'rejected'
    if (decision === 'accepted') {
      const applied = !('anchor' in op) || this.replayed(op.anchor.block)?.appliedIds.has(id)
      return applied ? 'accepted' : 'outdated'
    }
    if (suggestion.heldBack) return 'held'
    return this.isApplicable(suggestion) ? 'pending' : 'outdated'
  }

  private isApplicable(suggestion: Suggestion): boolean {
    const { op } = suggestion
    if (!('anchor' in op)) return rowOf(op).isApplicable(op, (id) => !!this.block(id))
    const original = this.structure.deleted.has(op.anchor.block) ? undefined : this.source.block(op.anchor.block)
    // Away from every accepted edit the original will do, so accepting in bulk replays nothing.
    const isAway = original && this.reached.get(original.id)?.touches(op, original.text.length) === false
    const block = isAway ? original : this.block(op.anchor.block)
    this.rejected ??= rejectedPlaces(this.fromFile.values())
    const near = this.rejected.get(op.anchor.block)
    // Blocks read as if every revision were accepted, so what was found beside a rejected one no longer holds.
    if (near && !originOf(suggestion).editsAtOnce && touchesRejected(this.placeOf(suggestion), near)) return false
    return !!block && spanIn(block.text, piecesOf(block), suggestion) !== null
  }

  /** Where it stands in the original text. An edit of inserted text stands where that insertion does. */
  placeOf({ id, op }: Pick<Suggestion, 'id' | 'op'>): Place {
    if (!('anchor' in op)) return rowOf(op).place(op, this.structure, id)
    const { block, covered, before } = op.anchor
    const origin = (piece: Piece): Span => {
      const writer = this.byId.get(piece.source)
      return piece.source === ORIGINAL || !writer ? piece : this.placeOf(writer)
    }
    const [first, last] = [covered[0], covered.at(-1)]
    if (first && last) return { block, start: origin(first).start, end: origin(last).end }
    const at = before ? origin(before).end : 0
    return { block, start: at, end: at }
  }

  show({ op, seen }: Suggestion): Shown {
    return rowOf(op).show(op, seen, (id) => this.baseBlock(id)?.text ?? '')
  }

  /** An op that puts `content` straight after a block or table, which may itself be new. */
  insertAfter(id: Slot, content: readonly NewContent[]): Op {
    const inserted = [...this.structure.bySlot.values()].flat()
    const previous =
      id === null
        ? undefined
        : (this.structure.newParagraphs.get(id)?.within ?? inserted.find((item) => item.content.id === id))
    const after = previous ? previous.slot : id
    // Undone insertions keep their keys, so that redoing one puts it back where it was.
    const next = [...this.structural.values()]
      .flatMap(({ op }) => (op.kind === 'insert' && op.after === after ? op.items.map(({ order }) => order) : []))
      .filter((order) => !previous || order > previous.order)
      .sort()[0]
    const orders = generateNKeysBetween(previous?.order, next, content.length)
    return { kind: 'insert', after, items: content.map((item, i) => ({ order: orders[i]!, content: item })) }
  }

  /** Where rows go that are to stand above row `gap` of a table as it is now, and the new row that they follow, if any. */
  rowAnchor(table: TableId, gap: number): { slot: string; follows?: TableId } {
    return this.structure.rowAnchor(table, gap)
  }

  /** A block as it was before any text edit; also one that is deleted now. */
  baseBlock(id: BlockId): Block | undefined {
    return this.structure.base(id)
  }

  private replayed(id: BlockId): Replayed | undefined {
    const base = this.structure.base(id)
    if (!base) return undefined
    const replayed = this.replayedBlocks.get(id) ?? replayBlock(base, inAcceptanceOrder(this.suggestionsIn(id)))
    if (this.byBlock.has(id)) this.replayedBlocks.set(id, replayed)
    return replayed
  }

  block(id: BlockId): Block | undefined {
    if (this.structure.deleted.has(id)) return undefined
    return this.byBlock.has(id) ? this.replayed(id)?.block : this.structure.base(id)
  }

  blocks(): readonly Block[] {
    this.currentBlocks ??= this.structure.baseBlocks().map((base) => this.block(base.id) ?? base)
    return this.currentBlocks
  }

  tables(): readonly Table[] {
    return this.structure.tables()
  }

  textRuns(id: BlockId): FormattedSpan[] {
    const paragraph = this.structure.newParagraphs.get(id)?.paragraph
    const replayed = this.byBlock.has(id) ? this.replayed(id) : undefined
    const runs = paragraph ? inlineRuns(paragraph) : this.source.textRuns(id, replayed?.paragraph)
    return replayed?.applied.length ? replayedTextRuns(replayed, runs) : runs
  }

  paragraphFormat(id: BlockId): ParagraphFormat {
    const change = this.byBlock.has(id) ? this.replayed(id)?.paragraph : undefined
    const format = this.structure.newParagraphs.get(id)?.paragraph.format ?? this.source.paragraphFormat(id, change)
    return change ? changedFormat(format, { ...change, styleName: change.styleName ?? format.styleName }) : format
  }

  atomContent(id: BlockId, atom: number): AtomContent {
    const paragraph = this.structure.newParagraphs.get(id)?.paragraph
    if (!paragraph) return this.source.atomContent(id, atom)
    const inline = paragraph.inlines.filter(isAtom)[atom]
    if (!inline) return { kind: 'opaque' }
    return 'picture' in inline
      ? { kind: 'picture', picture: inline.picture }
      : { kind: 'equation', mathml: inline.equation }
  }

  margins(): Margins {
    return { ...this.source.margins(), ...this.structure.margins }
  }

  /** The net effect of the accepted suggestions. */
  changes({ blocks = this.byBlock.keys(), comment, person }: ChangeOptions = {}): Changes {
    const { deleted, bySlot, margins, paper } = this.structure
    const changes: Changes = { ...noChanges(), margins, paper, deletedBlocks: [...deleted].filter((id) => !isNew(id)) }
    for (const id of blocks) {
      const base = this.byBlock.has(id) && !deleted.has(id) ? this.source.block(id) : undefined
      const replayed = base && this.replayed(id)
      if (!base || !replayed?.applied.length) continue
      const notes = replayed.applied.flatMap((suggestion): Note[] => {
        const text = !isThread(suggestion.op) && comment?.(suggestion)
        return text ? [{ ...this.placeOf(suggestion), text, changesText: effectOf(suggestion.op) === 'text' }] : []
      })
      addBlockChanges(changes, base, replayed, notes, person)
    }
    for (const { block, next, id } of this.structure.joinsInEffect())
      (changes.joins ??= []).push({ block, next, ...signed(this.byId.get(id), person) })
    for (const { op, source } of inAcceptanceOrder(this.structural.values())) {
      if (person && source === PERSON && op.kind === 'delete')
        for (const block of op.blocks) (changes.blockDeleters ??= {})[block] = person
    }
    for (const [after, items] of bySlot) {
      const content = items.flatMap((item) => this.finalForm(item.content, person))
      const between = rowPlaceOf(after)
      if (content.length === 0) continue
      if (!between) changes.insertions.push({ after, content })
      else
        (changes.rows ??= []).push({
          ...between,
          rows: content.flatMap((item) => (item.kind === 'table' ? item.rows : [])),
        })
    }
    const threads = [...this.ownThreads].flatMap((id) => this.byId.get(id) ?? [])
    for (const each of [...this.fromFile.values(), ...threads].filter(isInEffect))
      addOthers(changes, each, { source: this.source, place: () => this.placeInOriginal(each), person })
    return changes
  }

  /** What stands in a new block is put at the end of the block that it follows. */
  private placeInOriginal(suggestion: Suggestion): Place {
    const place = this.placeOf(suggestion)
    const before = isNew(place.block) && this.source.blocks[Math.max(0, this.baseBlock(place.block)?.index ?? 0)]
    return before ? { block: before.id, start: before.text.length, end: before.text.length } : place
  }

  private finalForm(content: PlacedContent, person: string | undefined): PlacedContent[] {
    const { deleted } = this.structure
    if (paragraphsIn(content).every(({ id }) => deleted.has(id))) return []
    if (content.kind === 'paragraph') return [finalParagraph(content, this.replayed(content.id)!, person)]
    const rows = mapCells(content, (cell) => {
      const kept = cell.filter(({ id }) => !deleted.has(id))
      // A cell needs a paragraph.
      if (kept.length === 0) return cell.slice(0, 1).map((paragraph) => ({ ...paragraph, inlines: [] }))
      return kept.map((paragraph) => finalParagraph(paragraph, this.replayed(paragraph.id)!, person))
    })
    return [{ ...content, rows }]
  }

  /** A copy with every pending suggestion accepted. Of rivals, the same one wins whichever arrived first. */
  withPendingAccepted(): Review {
    const copy = new Review(this.source, [...this.suggestions(), ...this.others()])
    const rank = ({ seen, source, op }: Suggestion): string =>
      `${originOf({ source }).isCostly ? 0 : 1} ${String(seen.start).padStart(9)} ${'replacement' in op ? op.replacement : ''}`
    const pending = this.suggestions().filter((suggestion) => this.stateOf(suggestion) === 'pending')
    const ranked = pending.map((suggestion) => ({ suggestion, key: rank(suggestion) }))
    for (const { suggestion } of ranked.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))) {
      copy.accept(suggestion)
    }
    return copy
  }
}
