import type { Changes } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock, ScannedCell, ScannedField, ScannedRow, ScannedTable } from '../read/story.ts'
import { expandChild } from '../read/tables.ts'
import type { XmlElement } from '../xml/element.ts'
import { anchorElements } from './outline.ts'

/** Which blocks, rows and fields a set of changes deletes, copies in fallback branches included. */
export class Deletions {
  readonly blocks = new Set<ScannedBlock>()
  readonly rows = new Map<ScannedRow, string>()
  /** Those that go with their row, and so may lose even a cell's last mark. */
  readonly inRows = new Set<ScannedBlock>()
  readonly #authors = new Map<ScannedBlock, string | undefined>()

  constructor(document: WordDocument, { deletedBlocks, blockDeleters, insertions }: Changes) {
    for (const id of deletedBlocks) {
      const scanned = document.scanned(id)!
      for (const copy of [scanned, ...scanned.twins]) {
        this.blocks.add(copy)
        this.#authors.set(copy, blockDeleters?.[id])
      }
    }
    if (this.blocks.size === 0) return
    const anchors = new Set(insertions.flatMap(({ after }) => (after === null ? [] : anchorElements(document, after))))
    for (const { part, tables } of document.stories) {
      const all = tables.flatMap((table) => [table, ...table.twins])
      const nested = Map.groupBy(all, ({ parent }) => parent)
      const tablesIn = ({ position }: ScannedCell): ScannedTable[] => nested.get(position) ?? []
      for (const row of all.flatMap(({ rows }) => rows)) this.#considerRow(row, part, tablesIn, anchors)
    }
  }

  /** The person who deleted it, if one did. */
  authorOf(scanned: ScannedBlock | undefined): string | undefined {
    return scanned && this.#authors.get(scanned)
  }

  survives = ({ first, last, end }: ScannedField): boolean =>
    end === undefined || !this.blocks.has(first!) || !this.blocks.has(last!)

  #considerRow(
    row: ScannedRow,
    part: string,
    tablesIn: (cell: ScannedCell) => ScannedTable[],
    anchors: ReadonlySet<XmlElement>,
  ): void {
    const cellsIn = (cells: ScannedCell[]): ScannedCell[] =>
      cells.flatMap((cell) => [
        cell,
        ...cellsIn(tablesIn(cell).flatMap(({ rows }) => rows.flatMap((inner) => inner.cells))),
      ])
    const cells = cellsIn(row.cells)
    const blocks = cells.flatMap((cell) => cell.blocks.filter(({ dropped }) => !dropped))
    if (!blocks.some((scanned) => this.blocks.has(scanned))) return
    const goes = (cell: ScannedCell): boolean =>
      cell.blocks.every(
        (scanned) => scanned.dropped || this.blocks.has(scanned) || (!scanned.filled && continuesMerge(cell)),
      ) && tablesIn(cell).every(({ element }) => !anchors.has(element))
    const splitsField = ({ field }: { field: ScannedField }): boolean =>
      field.complex &&
      this.survives(field) &&
      (row.element.contains(field.begin) || row.element.contains(field.end ?? -1))
    if (
      !cells.every(goes) ||
      blocks.some(({ fields, paragraphs }) => fields.some(splitsField) || anchors.has(paragraphs.at(-1)!))
    )
      return
    this.rows.set(row, part)
    for (const scanned of blocks) {
      this.blocks.add(scanned)
      this.inRows.add(scanned)
    }
  }
}

/** The covered part of a merged cell has a paragraph that nobody sees, and so nobody lists. */
function continuesMerge({ element }: ScannedCell): boolean {
  const properties = expandChild(element, 'w:tcPr')
  return ['w:vMerge', 'w:hMerge'].some((name) => properties?.child(name) && properties.value(name) !== 'restart')
}
