import type { Block, BlockId, TableId } from '../block.ts'
import type { DocumentSource, Table } from '../document.ts'
import type { Margins, PaperSize } from '../format.ts'
import type { PlacedContent, PlacedParagraph } from './changes.ts'
import { cellContent, mapCells, newBlock, paragraphsIn } from './new-content.ts'

/** The original block or table that new content follows; null is the start of the body. */
export type Slot = BlockId | TableId | null

export interface Inserted {
  slot: Slot
  order: string
  content: PlacedContent
}

/** Which blocks exist, and in what order, after the accepted insertions and deletions. */
export class Structure {
  readonly bySlot = new Map<Slot, Inserted[]>()
  readonly newParagraphs = new Map<BlockId, { base: Block; paragraph: PlacedParagraph; within: Inserted }>()
  readonly deleted = new Set<BlockId>()
  /** As they were asked for, each with its suggestion. */
  readonly joins: { block: BlockId; next: BlockId; id: number }[] = []
  margins?: Margins
  paper?: PaperSize
  private readonly source: DocumentSource

  /** `apply` makes the insertions and deletions. */
  constructor(source: DocumentSource, apply?: (structure: Structure) => void) {
    this.source = source
    apply?.(this)
    for (const items of this.bySlot.values()) items.sort((a, b) => (a.order < b.order ? -1 : 1))
    if (this.deleted.size === 0) return
    for (const { id, owner } of [...source.blocks, ...this.newParagraphs.values().map(({ base }) => base)]) {
      if (owner && this.deleted.has(owner)) this.deleted.add(id)
    }
  }

  insert(within: Inserted): void {
    const { slot, content } = within
    if (!this.bySlot.has(slot)) this.bySlot.set(slot, [])
    this.bySlot.get(slot)?.push(within)
    const neighbour = this.blockAt(slot)
    const add = (paragraph: PlacedParagraph, cell: Block['cell']): void =>
      void this.newParagraphs.set(paragraph.id, { base: newBlock(paragraph, neighbour, cell), paragraph, within })

    if (content.kind === 'paragraph') return add(content, this.cellAround(slot))
    content.rows.forEach(({ cells }, row) => {
      for (const { column, content: paragraphs } of cells) {
        for (const paragraph of paragraphs) add(paragraph, { table: content.id, row, column })
      }
    })
  }

  /** The joins of two blocks that both still stand, with nothing between them. */
  joinsInEffect(): Structure['joins'] {
    const isClear = (id: Slot): boolean =>
      (this.bySlot.get(id) ?? []).every(({ content }) => paragraphsIn(content).every((p) => this.deleted.has(p.id)))
    const holding = this.joins.filter(({ block, next }) => {
      const [first, second] = [this.source.block(block), this.source.block(next)]
      if (!first || !second || this.deleted.has(block) || this.deleted.has(next) || !isClear(block)) return false
      const between = this.source.blocks.slice(first.index + 1, second.index)
      return between.every(({ id, owner }) => owner !== first.owner || (this.deleted.has(id) && isClear(id)))
    })
    return [...new Map(holding.map((join) => [join.block, join])).values()]
  }

  private tableAt(slot: Slot): Table | undefined {
    return slot?.startsWith('table:') ? this.source.tables().find(({ id }) => id === slot) : undefined
  }

  private cellAround(slot: Slot): Block['cell'] {
    return slot === null ? undefined : (this.source.block(slot)?.cell ?? this.tableAt(slot)?.parent)
  }

  /** The original block next to a slot. */
  blockAt(slot: Slot): Block | undefined {
    if (slot === null) return this.source.blocks[0]
    const table = this.tableAt(slot)
    return this.source.block(table ? (cellContent(table).at(-1) ?? '') : slot)
  }

  /** A block as it was before any text edit, whether the file or an insertion made it. */
  base(id: BlockId): Block | undefined {
    return this.source.block(id) ?? this.newParagraphs.get(id)?.base
  }

  baseBlocks(): readonly Block[] {
    if (this.bySlot.size + this.deleted.size === 0) return this.source.blocks
    const slotsAfter = Map.groupBy(
      // What follows a table's last paragraph is still inside the table, so it comes first.
      [...this.bySlot.keys()].sort((a, b) => Number(!!this.tableAt(a)) - Number(!!this.tableAt(b))),
      (slot) => (slot === null ? -1 : this.lastIndexAt(slot)),
    )
    const insertedAfter = (index: number): Block[] =>
      (slotsAfter.get(index) ?? [])
        .flatMap((slot) => this.bySlot.get(slot) ?? [])
        .flatMap(({ content }) => paragraphsIn(content).flatMap(({ id }) => this.base(id) ?? []))
    const all = [...insertedAfter(-1), ...this.source.blocks.flatMap((block, i) => [block, ...insertedAfter(i)])]
    return all.filter(({ id }) => !this.deleted.has(id))
  }

  /** A paragraph's text boxes are read straight after it, before whatever was inserted. */
  private lastIndexAt(slot: Slot): number {
    const block = this.blockAt(slot)
    let index = block?.index ?? -1
    while (!block?.inTextBox && this.source.blocks[index + 1]?.inTextBox) index++
    return index
  }

  tables(): readonly Table[] {
    if (this.bySlot.size + this.deleted.size === 0) return this.source.tables()
    const paragraphsAfter = (id: BlockId): BlockId[] =>
      (this.bySlot.get(id) ?? []).flatMap(({ content }) => (content.kind === 'paragraph' ? [content.id] : []))
    const inserted = [...this.bySlot.values()].flat().flatMap(({ slot, content }): Table[] => {
      if (content.kind !== 'table') return []
      const { kind: _kind, ...table } = content
      return [{ ...table, parent: this.cellAround(slot), rows: mapCells(table, (cell) => cell.map(({ id }) => id)) }]
    })
    const remaining = (ids: BlockId[]): BlockId[] =>
      ids.flatMap((id) => [id, ...paragraphsAfter(id)]).filter((id) => !this.deleted.has(id))
    return [...this.source.tables(), ...inserted]
      .map((table) => ({ ...table, rows: mapCells(table, remaining) }))
      .filter((table) => cellContent(table).length > 0)
  }
}
