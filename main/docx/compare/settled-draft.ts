import type { Verdict } from '../../core/revision.ts'
import type { WordDocument } from '../document.ts'
import { isRevisionMark } from '../revisions/marks.ts'
import { settleParts } from '../revisions/settle-parts.ts'
import { fragment, type Settled } from '../revisions/tree.ts'
import { XmlElement } from '../xml/element.ts'
import { Draft } from './draft.ts'

const CONTAINERS = /^w:(?:document|body|hdr|ftr|(?:foot|end)notes?|tbl|tr|tc|sdt|sdtContent|customXml)$/

export function settleAll(document: WordDocument, verdict: Verdict): Map<string, Settled> {
  return settleParts(document, ({ name }) => (isRevisionMark(name) ? verdict : undefined))
}

const xmlOf = ({ element, children }: Settled): string =>
  children ? element.openTag + children.map(xmlOf).join('') + element.closeTag : element.source

function outlineOf(node: Settled, parent?: XmlElement): XmlElement {
  const { element, children } = node
  if (!children) return element
  if (parent && !CONTAINERS.test(element.name)) return fragment(xmlOf(node), parent).element
  const outline = Object.assign(new XmlElement(element, parent), element)
  outline.children = children.map((child) => outlineOf(child, outline))
  return outline
}

/** A redline with all its revisions settled. Only the paragraphs that held one are read again. */
export function settledDraft(redline: WordDocument, verdict: Verdict): Draft {
  const parts = settleAll(redline, verdict)
  return new Draft(
    redline,
    new Map(redline.stories.map(({ part, root }) => [part, outlineOf(parts.get(part) ?? { element: root })])),
  )
}
