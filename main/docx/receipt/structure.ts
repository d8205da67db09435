import type { Changes } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import { readMargins, readPaper } from '../read/properties.ts'
import type { ScannedRow, ScannedStory } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { hasProperties } from './looks.ts'

type Stories = WordDocument['stories']

/** A section on which another author has a pending change cannot take ours; saving says so in a note. */
export function hasPageSetup({ margins, paper }: Changes, original: Stories, [{ sections }]: Stories): boolean {
  const excused = original[0].sections.filter((section) => section.child('w:sectPrChange')).length
  const isRight = (section: XmlElement): boolean =>
    hasProperties(readMargins(section), margins ?? {}) && hasProperties(readPaper(section) ?? {}, paper ?? {})
  return sections.filter((section) => !isRight(section)).length <= excused
}

const rowsIn = (stories: readonly ScannedStory[]): ScannedRow[] =>
  stories.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows))

/**
 * Whether rows came and went as asked. The paragraphs' texts show that none was lost with its content, so this counts
 * them: an emptied row must be gone, unless a field, a nested table or new content holds it in place.
 */
export function hasRows(changes: Changes, original: Stories, copy: Stories): boolean {
  const deleted = new Set(changes.deletedBlocks)
  const anchors = new Set(changes.insertions.map(({ after }) => after))
  const tables = changes.insertions.flatMap(({ content }) => content).filter((item) => item.kind === 'table')
  const added = [...tables, ...(changes.rows ?? [])].reduce((sum, { rows }) => sum + rows.length, 0)
  const [before, after] = [rowsIn(original), rowsIn(copy).length]
  if (deleted.size === 0) return after === before.length + added

  const nesting = new Set(original.flatMap(({ tables }) => tables.map(({ parent }) => parent)))
  const mustGo = ({ cells }: ScannedRow): boolean => {
    const blocks = cells.flatMap((cell) => cell.blocks)
    return (
      blocks.length > 0 &&
      !cells.some(({ position }) => nesting.has(position)) &&
      blocks.every(({ block, fields }) => deleted.has(block.id) && !anchors.has(block.id) && fields.length === 0)
    )
  }
  return after <= before.length + added - before.filter(mustGo).length
}
