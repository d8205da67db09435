import { firstWhere } from '../../core/bisect.ts'
import { ANNOTATIONS, noteKey, PROPERTY_CHANGES } from '../read/annotations.ts'
import type { ScannedStory } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'

/** An element after our revisions in it are settled. With no `children` it is as the file has it. */
export interface Settled {
  element: XmlElement
  children?: Settled[]
}

const COMMENT_ANCHORS = new Set(['w:commentRangeStart', 'w:commentRangeEnd', 'w:commentReference'])
/** A property change does not cover these, so they stay when it is rejected. */
const BEFORE_CHANGED = new Set(['w:headerReference', 'w:footerReference', 'w:ins', 'w:del'])
const AFTER_CHANGED = new Set(['w:rPr', 'w:sectPr'])
/** These mean nothing once all in them is gone. */
const GO_WHEN_EMPTIED = new Set([
  'w:hyperlink',
  'w:fldSimple',
  'w:ins',
  'w:moveTo',
  'w:smartTag',
  'w:rPr',
  'w:pPr',
  'w:trPr',
])
const BLOCK_LEVEL = new Set(['w:p', 'w:tbl', 'w:sdt', 'w:altChunk'])

/** The scan keeps paragraphs and properties without their children. */
export function childrenOf({ element, children }: Settled): Settled[] {
  if (children) return children
  const whole = element.children.length === 0 && element.contentStart < element.contentEnd ? expand(element) : element
  return whole.children.map((child) => ({ element: child }))
}

/**
 * Accepts or rejects the revisions with our ids, as Word would, and removes our comments' anchors.
 * It knows nothing of how they were written, which is what makes it a check on the writer.
 */
export function settle(
  story: ScannedStory,
  ours: ReadonlySet<number>,
  verdict: 'accept' | 'reject',
  lostNotes?: ReadonlySet<string>,
): Settled {
  const positions = story.ids.filter(({ id }) => ours.has(id)).map(({ position }) => position)
  const marked = new Set(positions)
  const undone = verdict === 'accept' ? 'w:del' : 'w:ins'
  const isOurs = (element: XmlElement): boolean => marked.has(element.start) && ANNOTATIONS.has(element.name)

  function holdsOurs({ start, end }: XmlElement): boolean {
    const first = firstWhere(positions.length, (i) => positions[i]! >= start)
    return (positions[first] ?? Infinity) < end
  }

  function hasUndoneMark(children: Settled[], ...path: string[]): boolean {
    for (const name of path) {
      const found = children.find(({ element }) => element.name === name)
      children = found ? childrenOf(found) : []
    }
    return children.some(({ element }) => element.name === undone && isOurs(element))
  }

  function settleAll(parent: string, nodes: Settled[]): Settled[] {
    const change = nodes.find(({ element }) => PROPERTY_CHANGES.has(element.name) && isOurs(element))
    if (change) {
      const named = (names: ReadonlySet<string>): Settled[] => nodes.filter(({ element }) => names.has(element.name))
      nodes =
        verdict === 'accept'
          ? nodes.filter((node) => node !== change)
          : [...named(BEFORE_CHANGED), ...childrenOf(change).flatMap(childrenOf), ...named(AFTER_CHANGED)]
    }
    const kept: Settled[] = []
    // The content of paragraphs that lost their mark, waiting for the next paragraph.
    let waiting: { node: Settled; index: number } | undefined
    for (let node of nodes) {
      const { element } = node
      const { name } = element
      let joins = false
      if (lostNotes && /^w:(foot|end)note$/.test(name) && lostNotes.has(noteKey(element))) continue
      if (holdsOurs(element)) {
        const before = childrenOf(node)
        if (isOurs(element) && (name === undone || COMMENT_ANCHORS.has(name))) continue
        if (name === 'w:tr' && hasUndoneMark(before, 'w:trPr')) continue
        joins = name === 'w:p' && hasUndoneMark(before, 'w:pPr', 'w:rPr')
        node = { element, children: settleAll(name, before) }
        if (isOurs(element)) {
          for (const child of node.children!) kept.push(child)
          continue
        }
        if (isLeftEmpty(node, verdict)) continue
      }
      if (waiting && name === 'w:p') {
        kept.splice(waiting.index, 1)
        node = joined(waiting.node, node)
        waiting = undefined
      } else if (waiting && BLOCK_LEVEL.has(name)) waiting = dissolve(kept, waiting)
      if (joins) waiting = { node, index: kept.length }
      kept.push(node)
    }
    if (waiting && parent === 'w:sdtContent') dissolve(kept, waiting)
    return kept
  }

  return { element: story.root, children: settleAll(story.root.name, childrenOf({ element: story.root })) }
}

const isProperties = ({ element }: Settled): boolean => element.name === 'w:pPr'
const contentOf = (paragraph: Settled): Settled[] => childrenOf(paragraph).filter((child) => !isProperties(child))

function joined(first: Settled, second: Settled): Settled {
  return {
    element: second.element,
    children: [...childrenOf(second).filter(isProperties), ...contentOf(first), ...contentOf(second)],
  }
}

/** With no paragraph to join, one that holds only bookmarks and the like leaves them and goes. */
function dissolve(kept: Settled[], { node, index }: { node: Settled; index: number }): undefined {
  const content = contentOf(node)
  if (content.every(({ element }) => /(Start|End|proofErr)$/.test(element.name))) kept.splice(index, 1, ...content)
}

function hasRows({ element, children }: Settled): boolean {
  return element.name === 'w:tr' || (children ?? childrenOf({ element })).some(hasRows)
}

function isLeftEmpty(node: Settled, verdict: 'accept' | 'reject'): boolean {
  const { element, children = [] } = node
  const isEmptied = (name: string): boolean =>
    children.some((child) => child.element.name === name && child.children?.length === 0)
  if (element.name === 'w:tbl') return !hasRows(node)
  if (element.name === 'w:r') return children.every((child) => child.element.name === 'w:rPr')
  if (verdict === 'reject') return false
  if (element.name === 'w:sdt') return isEmptied('w:sdtContent')
  if (element.name === 'w:ruby') return isEmptied('w:rubyBase')
  return children.length === 0 && GO_WHEN_EMPTIED.has(element.name)
}

/** The whole part as bytes. */
export function serialize(root: Settled): Buffer {
  const { bytes, start, end } = root.element
  const chunks = [bytes.subarray(0, start)]
  const write = ({ element, children }: Settled): void => {
    if (!children) return void chunks.push(bytes.subarray(element.start, element.end))
    chunks.push(Buffer.from(element.openTag))
    children.forEach(write)
    chunks.push(Buffer.from(element.closeTag))
  }
  write(root)
  return Buffer.concat([...chunks, bytes.subarray(end)])
}
