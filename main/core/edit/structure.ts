import type { Block, BlockId, TableId } from '../block.ts'
import type { DocumentSource, Table } from '../document.ts'
import type { Margins, PaperSize } from '../format.ts'
import type { PlacedContent, PlacedParagraph } from './changes.ts'
import { cellContent, mapCells, newBlock, paragraphsIn } from './new-content.ts'
import { indexBefore, rowPlaceOf, rowSlot } from './rows.ts'

/** The original block or table that new content follows, or a `rowSlot`; null is the start of the body. */
export type Slot = BlockId | TableId | null

export interface Inserted {
  slot: Slot
  order: string
  content: PlacedContent
}

/** What follows a table's last paragraph is still in its cell. Then come new rows, what follows the table, and the next one's top. */
function rankOf(slot: Slot): number {
  const between = rowPlaceOf(slot)
  if (between) return between.after < 0 ? 3 : 1
  return slot?.startsWith('table:') ? 2 : 0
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
  /** Of each original table that has gained or lost rows: its rows now, each an original's index or a new one. */
  private readonly rows = new Map<TableId, (number | Inserted)[]>()
  private readonly renumbered = new Map<BlockId, Block>()

  /** `apply` makes the insertions and deletions. */
  constructor(source: DocumentSource, apply?: (structure: Structure) => void) {
    this.source = source
    apply?.(this)
    for (const items of this.bySlot.values()) items.sort((a, b) => (a.order < b.order ? -1 : 1))
    const inserted = [...this.newParagraphs.values()].map(({ base }) => base)
    for (const { id, owner } of this.deleted.size > 0 ? [...source.blocks, ...inserted] : []) {
      if (owner && this.deleted.has(owner)) this.deleted.add(id)
    }
    const losing = [...this.deleted].map((id) => source.block(id)?.cell?.table)
    const reshaped = new Set([...losing, ...this.bySlot.keys().map((slot) => rowPlaceOf(slot)?.table)])
    reshaped.delete(undefined)
    for (const table of reshaped.size > 0 ? source.tables() : []) if (reshaped.has(table.id)) this.numberRows(table)
  }

  private numberRows({ id: table, rows }: Table): void {
    const isLeft = (ids: BlockId[]): boolean =>
      ids.length === 0 || ids.some((id) => !this.deleted.has(id) || this.bySlot.has(id))
    const idsOf = ({ content }: Inserted): BlockId[] => paragraphsIn(content).map(({ id }) => id)
    const below = (after: number): Inserted[] =>
      (this.bySlot.get(rowSlot({ table, after })) ?? []).filter((row) => isLeft(idsOf(row)))
    const order = [
      ...below(-1),
      ...rows.flatMap((row, i) => [...(isLeft(cellContent({ rows: [row] })) ? [i] : []), ...below(i)]),
    ]
    this.rows.set(table, order)
    const numbers = new Map(order.map((row, i) => [row, i]))
    const renumber = (block: Block, row: number | Inserted): unknown =>
      numbers.has(row) &&
      this.renumbered.set(block.id, { ...block, cell: { ...block.cell!, table, row: numbers.get(row)! } })
    const [first, last] = [-1, rows.length].map((after) => indexBefore(this.source, { table, after }))
    for (const block of this.source.blocks.slice(first! + 1, last! + 1))
      if (block.cell?.table === table) renumber(block, block.cell.row)
    for (const { base, within } of this.newParagraphs.values()) {
      if (rowPlaceOf(within.slot)?.table === table) renumber(base, within)
      else if (base.cell?.table === table) renumber(base, base.cell.row)
    }
  }

  rowAnchor(table: TableId, gap: number): { slot: string; follows?: TableId } {
    const above = gap === 0 ? -1 : (this.rows.get(table)?.[gap - 1] ?? gap - 1)
    return typeof above === 'number'
      ? { slot: rowSlot({ table, after: above }) }
      : { slot: above.slot!, follows: above.content.id }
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
    const between = rowPlaceOf(slot)
    if (between) return this.source.blocks[indexBefore(this.source, between) + Number(between.after < 0)]
    const table = this.tableAt(slot)
    return this.source.block(table ? (cellContent(table).at(-1) ?? '') : slot)
  }

  /** A block as it was before any text edit, whether the file or an insertion made it. */
  base(id: BlockId): Block | undefined {
    return this.renumbered.get(id) ?? this.source.block(id) ?? this.newParagraphs.get(id)?.base
  }

  baseBlocks(): readonly Block[] {
    if (this.bySlot.size + this.deleted.size === 0) return this.source.blocks
    const slotsAfter = Map.groupBy(
      [...this.bySlot.keys()].sort((a, b) => rankOf(a) - rankOf(b)),
      (slot) => (slot === null ? -1 : this.lastIndexAt(slot)),
    )
    const insertedAfter = (index: number): Block[] =>
      (slotsAfter.get(index) ?? [])
        .flatMap((slot) => this.bySlot.get(slot) ?? [])
        .flatMap(({ content }) => paragraphsIn(content).flatMap(({ id }) => this.base(id) ?? []))
    const all = [
      ...insertedAfter(-1),
      ...this.source.blocks.flatMap((block, i) => [this.renumbered.get(block.id) ?? block, ...insertedAfter(i)]),
    ]
    return all.filter(({ id }) => !this.deleted.has(id))
  }

  /** A paragraph's text boxes are read straight after it, before whatever was inserted. */
  private lastIndexAt(slot: Slot): number {
    const between = rowPlaceOf(slot)
    if (between && between.after < 0) return indexBefore(this.source, between)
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
      if (content.kind !== 'table' || rowPlaceOf(slot)) return []
      const { kind: _kind, ...table } = content
      return [{ ...table, parent: this.cellAround(slot), rows: mapCells(table, (cell) => cell.map(({ id }) => id)) }]
    })
    const remaining = (ids: BlockId[]): BlockId[] =>
      ids.flatMap((id) => [id, ...paragraphsAfter(id)]).filter((id) => !this.deleted.has(id))
    const withRowsNow = ({ parent, ...table }: Table): Table => {
      const rows = this.rows.get(table.id)?.flatMap((row) => {
        if (typeof row === 'number') return table.rows[row]!
        return row.content.kind === 'table' ? mapCells(row.content, (cell) => cell.map(({ id }) => id)) : []
      })
      const outerRow = parent && this.rows.get(parent.table)?.indexOf(parent.row)
      return {
        ...table,
        rows: rows ?? table.rows,
        ...(parent && { parent: { ...parent, row: outerRow ?? parent.row } }),
      }
    }
    return [...this.source.tables(), ...inserted]
      .map(withRowsNow)
      .map((table) => ({ ...table, rows: mapCells(table, remaining) }))
      .filter((table) => cellContent(table).length > 0)
  }
}
