import type { Namespaces } from './namespaces.ts'
import { decodeXml } from './text.ts'

const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g
const NO_CHILDREN: readonly XmlElement[] = []

/** An element as a range of its part's UTF-8 bytes. Names carry their usual prefix (`w:p`), whatever the file's. */
export class XmlElement {
  readonly bytes: Buffer
  readonly name: string
  readonly namespaces: Namespaces
  /** Whether `xml:space="preserve"` is in force. */
  readonly preservesSpace: boolean
  readonly parent: XmlElement | undefined
  readonly start: number
  readonly contentStart: number
  contentEnd: number
  end: number
  children = NO_CHILDREN

  constructor(
    tag: { bytes: Buffer; name: string; namespaces: Namespaces; preservesSpace: boolean; start: number; end: number },
    parent?: XmlElement,
  ) {
    this.bytes = tag.bytes
    this.name = tag.name
    this.namespaces = tag.namespaces
    this.preservesSpace = tag.preservesSpace
    this.parent = parent
    this.start = tag.start
    this.contentStart = this.contentEnd = this.end = tag.end
  }

  append(child: XmlElement): void {
    if (this.children === NO_CHILDREN) this.children = [child]
    else (this.children as XmlElement[]).push(child)
  }

  /** The element exactly as the file has it. */
  get source(): string {
    return this.bytes.toString('utf8', this.start, this.end)
  }

  get namespace(): string | undefined {
    return this.namespaces.uri(/^<([^\s:>]+):/.exec(this.openTag)?.[1] ?? '')
  }

  /** Never self-closing, so that it pairs with `closeTag`. */
  get openTag(): string {
    const tag = this.bytes.toString('utf8', this.start, this.contentStart)
    return this.contentStart === this.end && tag.endsWith('/>') ? `${tag.slice(0, -2)}>` : tag
  }

  get closeTag(): string {
    if (this.contentEnd < this.end) return this.bytes.toString('utf8', this.contentEnd, this.end)
    return `</${/[^\s</>]+/.exec(this.openTag)![0]}>`
  }

  /** The character data before any child. */
  get rawText(): string {
    return decodeXml(this.bytes.toString('utf8', this.contentStart, this.children[0]?.start ?? this.contentEnd))
  }

  /** Word reads no edge spaces unless they are preserved. */
  get text(): string {
    return this.preservesSpace ? this.rawText : trimSpace(this.rawText)
  }

  /** Each as its usual name, its value, and its source with the space before it. */
  attributes(): [name: string, value: string, source: string][] {
    const tag = this.bytes.toString('utf8', this.start, this.contentStart)
    const found: [string, string, string][] = []
    ATTRIBUTE.lastIndex = 0
    for (let match; (match = ATTRIBUTE.exec(tag));) {
      found.push([this.namespaces.attributeName(match[1]!), decodeXml(match[2] ?? match[3]!), match[0]])
    }
    return found
  }

  attribute(name: string): string | undefined {
    const tag = this.bytes.toString('utf8', this.start, this.contentStart)
    ATTRIBUTE.lastIndex = 0
    for (let match; (match = ATTRIBUTE.exec(tag));) {
      if (this.namespaces.attributeName(match[1]!) === name) return decodeXml(match[2] ?? match[3]!)
    }
    return undefined
  }

  child(name: string): XmlElement | undefined {
    return this.children.find((child) => child.name === name)
  }

  childrenNamed(name: string): XmlElement[] {
    return this.children.filter((child) => child.name === name)
  }

  /** The `w:val` of a child. */
  value(child: string): string | undefined {
    return this.child(child)?.attribute('w:val')
  }

  /** In document order. */
  descendants(found: XmlElement[] = []): XmlElement[] {
    for (const child of this.children) {
      found.push(child)
      child.descendants(found)
    }
    return found
  }

  find(name: string): XmlElement | undefined {
    return this.descendants().find((element) => element.name === name)
  }

  contains(position: number): boolean {
    return this.start <= position && position < this.end
  }
}

function trimSpace(text: string): string {
  let [start, end] = [0, text.length]
  while (start < end && text.charCodeAt(start) <= 0x20) start++
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--
  return text.slice(start, end)
}
