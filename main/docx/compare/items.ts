import type { Alignable } from '../../core/compare/align.ts'
import { whole } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'
import type { Draft } from './draft.ts'

/** A paragraph or table in a story or cell, a row in a table, or a cell in a row. */
export interface Item extends Alignable {
  kind: 'paragraph' | 'table' | 'row' | 'cell'
  element: XmlElement
  /** The content controls around it, from the outermost. */
  wrappers: readonly XmlElement[]
}

const KINDS = new Map<string, Item['kind']>([
  ['w:p', 'paragraph'],
  ['w:tbl', 'table'],
  ['w:tr', 'row'],
  ['w:tc', 'cell'],
])
const TEXT_SEPARATORS = { paragraph: '', table: '\n', row: '\t', cell: '\n' }

/** What a wrapper holds, which is compared as if it stood in the wrapper's place. */
export function contentOf(element: XmlElement): XmlElement | undefined {
  if (element.name === 'w:sdt') return element.child('w:sdtContent')
  return /^w:(?:customXml|smartTag|dir|bdo)$/.test(element.name) ? element : undefined
}

/** Calls `visit` for each item of a container, in order. */
export function eachItem(
  container: XmlElement,
  visit: (element: XmlElement, kind: Item['kind'], wrappers: readonly XmlElement[]) => void,
  wrappers: readonly XmlElement[] = [],
): void {
  for (const child of container.children) {
    const kind = KINDS.get(child.name)
    const content = kind ? undefined : child.name === 'mc:AlternateContent' ? child.children[0] : contentOf(child)
    if (kind) visit(child, kind, wrappers)
    else if (content) eachItem(content, visit, [...wrappers, child])
  }
}

/** Its own text, without that of its text boxes. */
function ownText(element: XmlElement): string {
  if (element.name === 'w:t') return element.text
  return element.name === 'w:txbxContent' ? '' : element.children.map(ownText).join('')
}

export function textOf(draft: Draft, element: XmlElement): string {
  const kind = KINDS.get(element.name) ?? 'cell'
  if (kind === 'paragraph') return draft.blockOf(element)?.block.text ?? ownText(whole(element))
  const texts: string[] = []
  eachItem(element, (child) => texts.push(textOf(draft, child)))
  return texts.join(TEXT_SEPARATORS[kind])
}

export function itemsOf(draft: Draft, container: XmlElement): Item[] {
  const items: Item[] = []
  eachItem(container, (element, kind, wrappers) => {
    const text = textOf(draft, element)
    const item: Item = {
      kind,
      element,
      wrappers,
      text,
      key: kind === 'table' ? `${text}\0table` : text,
      parent: wrappers.at(-1),
    }
    const scanned = draft.blockOf(element)
    for (const atom of scanned?.block.atoms ?? []) item.key += `\0${atom.kind}`
    for (const { field } of scanned?.fields ?? []) {
      if (field.first === field.last || (field.first !== scanned && field.last !== scanned)) continue
      item.tie = `${field.first === scanned ? 'begin' : 'end'} ${field.code.trim()}`
      item.key += `\0${item.tie}`
    }
    items.push(item)
  })
  return items
}
