import type { Verdict } from '../../core/revision.ts'
import type { XmlElement } from '../xml/element.ts'
import { childNamed, childrenOf, newElement, type Settled } from './tree.ts'

/** The first of a cell's properties, in the schema's order. */
const CELL_ORDER = ['w:cnfStyle', 'w:tcW', 'w:gridSpan', 'w:hMerge', 'w:vMerge']
const MERGES: Record<string, string> = { rest: 'restart', cont: 'continue' }

function withProperty(tcPr: XmlElement, nodes: Settled[], name: string, value: string | undefined): Settled[] {
  const earlier = CELL_ORDER.slice(0, CELL_ORDER.indexOf(`w:${name}`))
  const others = nodes.filter(({ element }) => element.name !== `w:${name}`)
  if (value === undefined) return others
  const at = others.findLastIndex(({ element }) => earlier.includes(element.name)) + 1
  return others.toSpliced(at, 0, newElement(tcPr, name, { val: value }))
}

/** A cell's properties once its `w:cellMerge` is settled (ECMA-376 §17.13.5.3). */
export function withMerge(tcPr: XmlElement, nodes: Settled[], mark: XmlElement, verdict: Verdict): Settled[] {
  const merge = mark.attribute(verdict === 'accept' ? 'w:vMerge' : 'w:vMergeOrig')
  return withProperty(tcPr, nodes, 'vMerge', MERGES[merge ?? ''])
}

const count = (properties: Settled | undefined, name: string, absent: number): number =>
  Number(childNamed(properties, name)?.element.attribute('w:val') ?? absent) || absent

export const spanOf = (cell: Settled): number => count(childNamed(cell, 'w:tcPr'), 'w:gridSpan', 1)

const isCell = ({ element }: Settled): boolean => element.name === 'w:tc'

/** Where a removed cell stood: after how many of the cells that stay, and over how many columns. */
export interface Gap {
  index: number
  span: number
}

function widened(cell: Settled, columns: number): Settled {
  const tcPr = childNamed(cell, 'w:tcPr') ?? newElement(cell.element, 'tcPr')
  const children = withProperty(tcPr.element, childrenOf(tcPr), 'gridSpan', String(spanOf(cell) + columns))
  const content = childrenOf(cell).filter(({ element }) => element.name !== 'w:tcPr')
  return { element: cell.element, children: [{ element: tcPr.element, children }, ...content] }
}

/** A table's children, with each row that lost cells filling the grid again: the column goes, or a neighbour takes it. */
export function closeGaps(children: Settled[], gaps: ReadonlyMap<XmlElement, Gap[]>): Settled[] {
  const rows = children.filter(({ element }) => element.name === 'w:tr')
  const grid = children.find(({ element }) => element.name === 'w:tblGrid')
  if (!grid || !rows.some(({ element }) => gaps.has(element))) return children
  const columns = childrenOf(grid).filter(({ element }) => element.name === 'w:gridCol')
  const shapes = rows.map((row) => {
    const trPr = childNamed(row, 'w:trPr')
    const cells = childrenOf(row).filter(isCell)
    const width = (some: Settled[]): number =>
      some.reduce((sum, cell) => sum + spanOf(cell), count(trPr, 'w:gridBefore', 0))
    const lost: number[] = []
    for (const { index, span } of gaps.get(row.element) ?? []) {
      const first = width(cells.slice(0, index)) + lost.length
      for (let i = 0; i < Math.min(span, columns.length); i++) lost.push(first + i)
    }
    return { row, cells, lost, short: columns.length - width(cells) - count(trPr, 'w:gridAfter', 0) }
  })
  const { lost: column } = shapes[0]!
  if (shapes.every(({ lost, short }) => lost.length === short && lost.join() === column.join())) {
    const kept = childrenOf(grid).filter(
      ({ element }) => !column.some((i) => columns[i]?.element.start === element.start),
    )
    return children.with(children.indexOf(grid), { element: grid.element, children: kept })
  }
  for (let { row, cells, short } of shapes) {
    for (const { index, span } of gaps.get(row.element) ?? []) {
      const [at, taken] = [Math.max(0, index - 1), Math.min(span, short)]
      if (taken <= 0 || !cells[at]) continue
      const wider = widened(cells[at], taken)
      row.children![row.children!.indexOf(cells[at])] = wider
      cells[at] = wider
      short -= taken
    }
  }
  return children
}
