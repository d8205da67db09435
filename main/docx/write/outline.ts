import { firstWhere } from '../../core/bisect.ts'
import type { BlockId, TableId } from '../../core/block.ts'
import type { WordDocument } from '../document.ts'
import type { XmlElement } from '../xml/element.ts'

const BLOCK_LEVEL = new Set(['w:p', 'w:tbl', 'w:sdt', 'w:altChunk'])

/** The paragraph, table or control beside an element of the outline. */
export function sibling(element: XmlElement, step: 1 | -1): XmlElement | undefined {
  const siblings = element.parent?.children ?? []
  const at = firstWhere(siblings.length, (i) => siblings[i]!.start >= element.start)
  if (siblings[at]?.start !== element.start) return undefined
  for (let i = at + step; siblings[i]; i += step) if (BLOCK_LEVEL.has(siblings[i]!.name)) return siblings[i]
  return undefined
}

/** `element`, or the content control that it ends, if anything follows that. Undefined at a container's end. */
export function followed(element: XmlElement): XmlElement | undefined {
  if (sibling(element, 1)) return element
  const control = element.parent?.name === 'w:sdtContent' ? element.parent.parent : undefined
  return control && followed(control)
}

export function firstInBody({ stories }: WordDocument): XmlElement | undefined {
  return stories[0].root.child('w:body')?.children.find(({ name }) => BLOCK_LEVEL.has(name) || name === 'w:customXml')
}

/** The elements after which an insertion goes: the paragraph or table, then its copies in fallback branches. */
export function anchorElements(document: WordDocument, after: BlockId | TableId): XmlElement[] {
  const [scanned, table] = [document.scanned(after), document.scannedTable(after)]
  if (scanned) return [scanned, ...scanned.twins].map(({ paragraphs }) => paragraphs.at(-1)!)
  return table ? [table, ...table.twins].map(({ element }) => element) : []
}

/** Whether an element stands in the body itself, outside tables and text boxes. */
export function isInBody({ parent }: XmlElement): boolean {
  if (!parent || parent.name === 'w:body') return parent !== undefined
  return ['w:sdt', 'w:sdtContent', 'w:customXml'].includes(parent.name) && isInBody(parent)
}
