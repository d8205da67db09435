import { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'

/** An element after revisions in it are settled. With no `children` it is as the file has it. */
export interface Settled {
  element: XmlElement
  children?: Settled[]
}

/** The scan keeps paragraphs and properties without their children. */
export function whole(element: XmlElement): XmlElement {
  return element.children.length === 0 && element.contentStart < element.contentEnd ? expand(element) : element
}

export function childrenOf({ element, children }: Settled): Settled[] {
  return children ?? whole(element).children.map((child) => ({ element: child }))
}

export function childNamed(node: Settled | undefined, name: string): Settled | undefined {
  return node && childrenOf(node).find(({ element }) => element.name === name)
}

/** `xml` is read as a child of `parent`, with the prefixes in force there. */
export function fragment(xml: string, parent: XmlElement): Settled {
  const { namespaces, preservesSpace } = parent
  const at = new XmlElement({ bytes: Buffer.from(xml), name: '', namespaces, preservesSpace, start: 0, end: 0 }, parent)
  return { element: expand(at) }
}

/** A new, empty WordprocessingML element for `parent`, in the prefix that the file uses there. */
export function newElement(parent: XmlElement, name: string, attributes: Record<string, string> = {}): Settled {
  const own = /^<([^\s:>]+):/.exec(parent.openTag)?.[1]
  const prefix = own ?? 'w'
  const declaration = own ? '' : ` xmlns:w="${parent.namespace}"`
  const values = Object.entries(attributes).map(([key, value]) => ` ${prefix}:${key}="${value}"`)
  return fragment(`<${prefix}:${name}${declaration}${values.join('')}/>`, parent)
}

/** The declarations that `element` had from ancestors that are no longer around it. */
function lostDeclarations(element: XmlElement, parent: XmlElement): string {
  if (!element.parent || element.parent.namespaces === parent.namespaces) return ''
  const found = new Map<string, string>()
  for (let at: XmlElement | undefined = element; at && at.namespaces !== parent.namespaces; at = at.parent) {
    for (const [name, , source] of at.attributes())
      if (name.startsWith('xmlns') && !found.has(name)) found.set(name, at === element ? '' : source)
  }
  return [...found.values()].join('')
}

/** The whole part as bytes. */
export function serialize(root: Settled): Buffer {
  const chunks: Buffer[] = []
  // Neighbours in the original are copied as one range.
  let [bytes, from, to] = [root.element.bytes, 0, root.element.start]
  const copy = (source: Buffer, start = 0, end = source.length): void => {
    if (source !== bytes || start !== to) {
      chunks.push(bytes.subarray(from, to))
      ;[bytes, from] = [source, start]
    }
    to = end
  }
  const write = ({ element, children }: Settled, parent?: XmlElement): void => {
    const { start, contentStart, contentEnd, end } = element
    const declarations = parent ? lostDeclarations(element, parent) : ''
    if (!children && !declarations) return copy(element.bytes, start, end)
    const respelt = declarations !== '' || contentStart === end
    if (respelt) copy(Buffer.from(`${element.openTag.slice(0, -1)}${declarations}>`))
    else copy(element.bytes, start, contentStart)
    if (children) for (const child of children) write(child, element)
    else copy(element.bytes, contentStart, contentEnd)
    if (contentStart === end) copy(Buffer.from(element.closeTag))
    else copy(element.bytes, contentEnd, end)
  }
  write(root)
  copy(root.element.bytes, root.element.end)
  return Buffer.concat([...chunks, bytes.subarray(from, to)])
}
