import type { Block, BlockId, CellPosition, Story, TableId } from '../../core/block.ts'
import type { DocumentView, Table } from '../../core/document.ts'
import { paraIdOf } from '../../service/tools/para-id.ts'

export interface ParagraphRef {
  paraID: number
  paraIndex: number
}

/** The indexes of a table's first and last paragraphs, and the paragraphs of it that have none. */
interface Extent {
  first: number
  last: number
  fillers: Block[]
}

/** The paragraphs of one story as agents count them. DocxJson has no nested tables, so only outermost cells show. */
export class Flow {
  readonly blocks: Block[] = []
  private readonly indexes = new Map<BlockId, number>()
  private readonly cells = new Map<BlockId, CellPosition>()
  private readonly extents = new Map<TableId, Extent>()
  private readonly tables: Map<TableId, Table>

  constructor(view: DocumentView, story: Story) {
    this.tables = new Map(view.tables().map((table) => [table.id, table]))
    let cell: CellPosition | undefined
    for (const block of view.blocks()) {
      if (block.story !== story) continue
      // A text box stands wherever the paragraph before it does.
      if (!block.inTextBox) cell = block.cell && this.outermost(block.cell)
      if (cell && this.isFiller(block)) {
        this.extentOf(cell.table).fillers.push(block)
        continue
      }
      this.indexes.set(block.id, this.blocks.length)
      if (cell) {
        this.cells.set(block.id, cell)
        this.extentOf(cell.table).last = this.blocks.length
      }
      this.blocks.push(block)
    }
  }

  /** A cell that a merge covers still holds an empty paragraph in the file, which Word neither shows nor counts. */
  private isFiller({ text, atoms, cell }: Block): boolean {
    if (!cell || text !== '' || atoms.length > 0) return false
    return !this.tables.get(cell.table)?.rows[cell.row]?.cells.some(({ column }) => column === cell.column)
  }

  private extentOf(table: TableId): Extent {
    const extent = this.extents.get(table) ?? { first: this.blocks.length, last: this.blocks.length, fillers: [] }
    this.extents.set(table, extent)
    return extent
  }

  private outermost(cell: CellPosition): CellPosition {
    const parent = this.tables.get(cell.table)?.parent
    return parent ? this.outermost(parent) : cell
  }

  indexOf(block: Block): number {
    return this.indexes.get(block.id) ?? -1
  }

  refTo(block: Block): ParagraphRef {
    return { paraID: paraIdOf(block), paraIndex: this.indexOf(block) }
  }

  cellOf(block: Block): CellPosition | undefined {
    return this.cells.get(block.id)
  }

  /** The outermost table around a paragraph. */
  tableAround(block: Block): ({ table: Table } & Extent) | undefined {
    const id = this.cellOf(block)?.table ?? ''
    const [table, extent] = [this.tables.get(id), this.extents.get(id)]
    return table && extent && { table, ...extent }
  }
}

const flows = new WeakMap<readonly Block[], Map<Story, Flow>>()

/** Cached until the next edit, which gives the view a new list of blocks. */
export function flowOf(view: DocumentView, story: Story): Flow {
  const byStory = flows.get(view.blocks()) ?? new Map<Story, Flow>()
  const flow = byStory.get(story) ?? new Flow(view, story)
  flows.set(view.blocks(), byStory.set(story, flow))
  return flow
}
