import type { Block, TableId } from '../block.ts'
import type { DocumentSource } from '../document.ts'

/** A place between two rows of an original table. `after` is the original row above it, or -1 at the top. */
export interface RowPlace {
  table: TableId
  after: number
}

/** The slot of new rows. Each is inserted there as a table of one row, and so has an order key of its own. */
export function rowSlot({ table, after }: RowPlace): string {
  return `row:${after}:${table}`
}

export function rowPlaceOf(slot: string | null): RowPlace | undefined {
  const [, after, table] = /^row:(-?\d+):(.+)$/.exec(slot ?? '') ?? []
  return table ? { table, after: Number(after) } : undefined
}

/** The row that a new one is modelled on: the one above, unless that is the first, which is often a heading. */
export function modelRow<Row>(rows: readonly Row[], { after }: RowPlace): Row {
  return (after === 0 ? rows[1] : rows[after]) ?? rows[0]!
}

/** The index of the last block that is read before a place between rows. */
export function indexBefore(source: DocumentSource, { table, after }: RowPlace): number {
  const parents = new Map(source.tables().map(({ id, parent }) => [id, parent]))
  const rowOf = ({ cell }: Block): number | undefined => {
    while (cell && cell.table !== table) cell = parents.get(cell.table)
    return cell?.row
  }
  if (after < 0) return source.blocks.findIndex((block) => rowOf(block) !== undefined) - 1
  return source.blocks.findLastIndex((block) => (rowOf(block) ?? Infinity) <= after)
}
