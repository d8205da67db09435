import type { Changes } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import { PROPERTY_CHANGES } from '../read/annotations.ts'
import { ADDING, REMOVING } from '../revisions/marks.ts'
import type { Judge } from '../revisions/settle-parts.ts'
import { withOldProperties } from '../revisions/settle.ts'
import { judgeBy } from '../revisions/verdicts.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'

export type Expander = (element: XmlElement, part: string) => XmlElement

const gone = new WeakSet<XmlElement>()
const restored = new WeakSet<XmlElement>()

/** Whether a verdict takes away what this mark covers. */
export const isGone = (mark: XmlElement): boolean => gone.has(mark)
/** Whether this stands in a deletion that was rejected, and so shows though it is in no block's text. */
export const isRestored = (element: XmlElement): boolean => restored.has(element)

/**
 * Expands elements as they look after the person's verdicts. Unlike a save it joins no paragraphs and moves nothing,
 * since the pages find their text by its position in the original.
 */
export function expanderFor(document: WordDocument, { verdicts = [] }: Changes): Expander {
  if (verdicts.length === 0) return expand
  const judge = judgeBy(document, verdicts)
  return (element, part) => {
    const tree = expand(element)
    apply(tree, (mark) => judge(mark, part), false)
    return tree
  }
}

function apply(element: XmlElement, verdictOn: (mark: XmlElement) => ReturnType<Judge>, outer: boolean): void {
  const isBack = (mark: XmlElement): boolean => REMOVING.has(mark.name) && verdictOn(mark) === 'reject'
  const isRowOrCell = element.name === 'w:tr' || element.name === 'w:tc'
  const back = outer || isBack(element) || (isRowOrCell && !!element.child(`${element.name}Pr`)?.children.some(isBack))
  if (back) restored.add(element)
  if (element.children.length === 0) return
  const nodes = withOldProperties(
    element,
    element.children.map((child) => ({ element: child })),
    verdictOn,
  )
  element.children = nodes.flatMap(({ element: child }) => {
    const verdict = verdictOn(child)
    if (verdict && PROPERTY_CHANGES.has(child.name)) return []
    apply(child, verdictOn, back)
    if (!verdict || !(ADDING.has(child.name) || REMOVING.has(child.name))) return child
    if (ADDING.has(child.name) === (verdict === 'accept')) return child.children
    gone.add(child)
    return child
  })
}
