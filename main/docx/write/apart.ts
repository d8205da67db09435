import type { Changes } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { sibling } from './outline.ts'
import type { StructurePlan } from './structure.ts'

/**
 * LibreOffice takes an insertion that ends a paragraph and one that starts the next for a single one, if the author agrees
 * and they are at most a minute apart, and joins the paragraphs on rejecting it. Gives the minutes by which to backdate
 * the first paragraph.
 */
export function minutesApart(
  document: WordDocument,
  { splices }: Changes,
  { insertions }: StructurePlan,
): Map<ScannedBlock, number> {
  const starting = new Set<XmlElement | undefined>()
  const ending = new Set<ScannedBlock>()
  for (const { block, start, end, insert } of splices) {
    const scanned = document.scanned(block)!
    if (insert.length > 0 && start === 0) starting.add(scanned.paragraphs[0])
    if (insert.length > 0 && end === scanned.block.text.length) ending.add(scanned)
  }
  const touching = [...ending]
    .filter(({ paragraphs }) => insertions.has(paragraphs.at(-1)) || starting.has(sibling(paragraphs.at(-1)!, 1)))
    .sort((a, b) => a.block.index - b.block.index)
  // Alternately, since the next paragraph may be backdated too.
  return new Map(touching.map((scanned, i) => [scanned, i % 2 ? 4 : 2]))
}
