import { LIMITS, refusal } from '../refusal.ts'
import { XmlElement } from './element.ts'
import { Namespaces } from './namespaces.ts'

const LESS = 0x3c
const GREATER = 0x3e
const SLASH = 0x2f
const BANG = 0x21
const QUESTION = 0x3f
const QUOTE = 0x22
const APOSTROPHE = 0x27
const SPACE = 0x20
const X = 0x78
const M = 0x6d
const PRESERVE = Buffer.from('xml:space="preserve"')

/**
 * Pulls tags from UTF-8 bytes, making no string or object for a tag that it has seen before.
 * Its public fields describe the tag that it read last.
 */
export class XmlReader {
  readonly bytes: Buffer
  name = ''
  start = 0
  end: number
  namespaces: Namespaces
  preservesSpace: boolean
  readonly #part: string
  #depth = 0
  #selfClosed = false
  // What is open, by depth. Depth 0 is the context that the reader started in.
  readonly #nameStarts: number[] = [0]
  readonly #nameEnds: number[] = [0]
  readonly #scopes: Namespaces[]
  readonly #spaces: boolean[]

  /** With `at`, the first tag read is that element's. */
  constructor(bytes: Buffer, part: string, at?: XmlElement) {
    this.bytes = bytes
    this.#part = part
    this.end = at?.start ?? 0
    this.namespaces = at?.namespaces ?? new Namespaces()
    this.preservesSpace = at?.preservesSpace ?? false
    this.#scopes = [this.namespaces]
    this.#spaces = [this.preservesSpace]
  }

  /** Whether the tag just read closes itself. */
  get isEmpty(): boolean {
    return this.#selfClosed
  }

  /** True at the open element's next child, which becomes the open element. False at its end tag, which closes it. */
  nextChild(): boolean {
    if (this.#selfClosed) {
      this.#selfClosed = false
      this.start = this.end
      this.#depth--
      return false
    }
    const { bytes } = this
    const { length } = bytes
    let at = this.end
    for (;;) {
      while (at < length && bytes[at] !== LESS) at++
      if (at + 1 >= length) throw this.#malformed('ends early')
      const kind = bytes[at + 1]
      if (kind !== BANG && kind !== QUESTION) break
      at = this.#afterNonElement(at)
    }
    this.start = at
    if (bytes[at + 1] === SLASH) {
      this.#readEndTag(at + 2)
      return false
    }
    this.#readStartTag(at + 1)
    return true
  }

  /** Passes over the rest of the open element, telling `visit` of each start tag in it. */
  skip(visit?: () => void): void {
    const depth = this.#depth
    while (this.#depth >= depth) if (this.nextChild()) visit?.()
  }

  /** The start tag just read. It has no children, and no end until `close`. */
  open(parent?: XmlElement): XmlElement {
    return new XmlElement(this, parent)
  }

  close(element: XmlElement): XmlElement {
    element.contentEnd = this.start
    element.end = this.end
    return element
  }

  /** Reads the rest of the open element as a tree. */
  tree(parent?: XmlElement, visit?: () => void): XmlElement {
    const element = this.open(parent)
    while (this.nextChild()) {
      visit?.()
      element.append(this.tree(element, visit))
    }
    return this.close(element)
  }

  #afterNonElement(at: number): number {
    const head = this.bytes.toString('latin1', at, at + 9)
    if (head === '<!DOCTYPE') throw refusal('limit-dtd', this.#part)
    const closer = head[1] === '?' ? '?>' : head.startsWith('<!--') ? '-->' : head === '<![CDATA[' ? ']]>' : undefined
    const end = closer ? this.bytes.indexOf(closer, at + 2) : -1
    if (end < 0) throw this.#malformed('has broken markup')
    return end + closer!.length
  }

  #readEndTag(from: number): void {
    const { bytes } = this
    const nameEnd = this.#nameEnds[this.#depth]!
    let at = from
    let opened = this.#nameStarts[this.#depth]!
    for (; opened < nameEnd && bytes[at] === bytes[opened]; opened++) at++
    while (bytes[at]! <= SPACE) at++
    if (this.#depth === 0 || opened < nameEnd || bytes[at] !== GREATER)
      throw this.#malformed('has a mismatched end tag')
    this.end = at + 1
    this.#depth--
  }

  #readStartTag(nameStart: number): void {
    const { bytes } = this
    const { length } = bytes
    let at = nameStart
    let hash = 0
    for (; at < length; at++) {
      const byte = bytes[at]!
      if (byte <= GREATER && (byte <= SPACE || byte === GREATER || byte === SLASH)) break
      hash = (hash * 31 + byte) & 0xffff
    }
    const nameEnd = at
    this.namespaces = this.#scopes[this.#depth]!
    this.preservesSpace = this.#spaces[this.#depth]!
    let declares = false
    for (; at < length; at++) {
      const byte = bytes[at]!
      if (byte > GREATER) continue
      if (byte === GREATER || byte === LESS) break
      if (byte === QUOTE || byte === APOSTROPHE) {
        at++
        while (at < length && bytes[at] !== byte) at++
      } else if (byte <= SPACE && bytes[at + 1] === X && bytes[at + 2] === M) {
        if (this.#startsWith(PRESERVE, at + 1)) this.preservesSpace = true
        else declares = true
      }
    }
    if (bytes[at] !== GREATER || nameEnd === nameStart) throw this.#malformed('has a broken tag')
    this.end = at + 1
    if (declares) this.#readDeclarations()
    if (++this.#depth > LIMITS.depth) throw refusal('limit-nesting', this.#part)
    this.#selfClosed = bytes[at - 1] === SLASH
    this.#nameStarts[this.#depth] = nameStart
    this.#nameEnds[this.#depth] = nameEnd
    this.#scopes[this.#depth] = this.namespaces
    this.#spaces[this.#depth] = this.preservesSpace
    this.name = this.namespaces.elementName(bytes, nameStart, nameEnd, hash)
  }

  #startsWith(prefix: Buffer, at: number): boolean {
    for (let i = 0; i < prefix.length; i++) if (prefix[i] !== this.bytes[at + i]) return false
    return true
  }

  #readDeclarations(): void {
    const declared: [string, string][] = []
    for (const [name, value] of this.open().attributes()) {
      if (name === 'xml:space') this.preservesSpace = value === 'preserve'
      else if (name === 'xmlns' || name.startsWith('xmlns:')) declared.push([name.slice(6), value])
    }
    if (declared.length > 0) this.namespaces = this.namespaces.declare(declared)
  }

  #malformed(fault: string): Error {
    return refusal('damaged', `${this.#part} ${fault} near byte ${this.start}`)
  }
}

export function parseXml(bytes: Buffer, part: string): XmlElement {
  const reader = new XmlReader(bytes, part)
  reader.nextChild()
  return reader.tree()
}

/** A fresh, whole tree of an element that the scan kept without its children. */
export function expand(element: XmlElement): XmlElement {
  const reader = new XmlReader(element.bytes, element.name, element)
  reader.nextChild()
  return reader.tree(element.parent)
}

/** The whole tree of the first child of that name, with nothing after it read. */
export function expandFirstChild(element: XmlElement, name: string): XmlElement | undefined {
  const reader = new XmlReader(element.bytes, element.name, element)
  reader.nextChild()
  while (reader.nextChild()) {
    if (reader.name === name) return reader.tree(element)
    reader.skip()
  }
  return undefined
}
