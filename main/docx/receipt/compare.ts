import { ANNOTATIONS } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { childrenOf, type Settled } from '../revisions/tree.ts'

const AROUND_RUNS = new Set(['w:ins', 'w:del', 'w:moveTo', 'w:moveFrom'])
const PROPERTIES = new Set(['w:rPr', 'w:pPr', 'w:trPr'])
const TEXTS: Record<string, string> = {
  'w:t': 'text',
  'w:delText': 'text',
  'w:instrText': 'code',
  'w:delInstrText': 'code',
}

function sameBytes(a: Settled | undefined, b: Settled | undefined): boolean {
  if (!a || !b || a.children || b.children) return false
  const [left, right] = [a.element, b.element]
  return left.bytes.compare(right.bytes, right.start, right.end, left.start, left.end) === 0
}

/** Some programs put a section's header references last. Rejecting a change to it puts them first, as the schema does. */
function inOrder(node: Settled): Settled[] {
  const rank = ({ element }: Settled): number => Number(!element.name.endsWith('Reference'))
  return node.element.name === 'w:sectPr' ? childrenOf(node).toSorted((a, b) => rank(a) - rank(b)) : childrenOf(node)
}

/** Splitting a revision rightly gives the pieces other ids. */
function label(element: XmlElement): string {
  if (element.contentStart - element.start <= element.name.length + 3) return `<${element.name}>`
  const isRevision = AROUND_RUNS.has(element.name) || element.name.endsWith('Change')
  const attributes = element
    .attributes()
    .filter(([name]) => !name.startsWith('xmlns') && !(isRevision && ANNOTATIONS.has(element.name) && name === 'w:id'))
  return `<${element.name}${attributes
    .map(([name, value]) => ` ${name}=${JSON.stringify(value)}`)
    .sort()
    .join('')}>`
}

function sameTag(a: XmlElement, b: XmlElement): boolean {
  return a.bytes.compare(b.bytes, b.start, b.contentStart, a.start, a.contentStart) === 0 || label(a) === label(b)
}

/** Content as one string that is the same wherever runs and revisions are cut, and however XML is spelt. */
class Description {
  text = ''
  #lastContext: string | undefined

  add(nodes: readonly Settled[], context: string): this {
    for (const node of nodes) {
      const { element } = node
      const { name } = element
      if (TEXTS[name]) {
        const content = TEXTS[name] === 'text' ? element.text : element.rawText
        if (content) this.#write(content, context + TEXTS[name])
        continue
      }
      const children = inOrder(node)
      if (name === 'w:r') {
        const isFormat = (child: Settled): boolean => child.element.name === 'w:rPr'
        this.add(
          children.filter((child) => !isFormat(child)),
          context + describe(children.filter(isFormat)),
        )
      } else if (AROUND_RUNS.has(name) && children.length > 0) this.add(children, context + label(element))
      else if (PROPERTIES.has(name)) {
        const inside = describe(children)
        if (inside) this.#write(`\0${label(element)}(${inside})`, context)
      } else {
        this.#write(
          `\0${label(element)}${children.length === 0 && !node.children ? element.rawText.trim() : ''}`,
          context,
        )
        this.add(children, '').#write('\0/', context)
      }
    }
    return this
  }

  #write(content: string, context: string): void {
    this.text += context === this.#lastContext ? content : `\0[${context}]${content}`
    this.#lastContext = context
  }
}

function describe(nodes: readonly Settled[]): string {
  return new Description().add(nodes, '').text
}

/** The first element of `original` that `restored` does not give back, with its text, formatting and structure. */
export function firstDifference(original: Settled, restored: Settled): XmlElement | undefined {
  const [was, now] = [inOrder(original), inOrder(restored)]
  let [start, wasEnd, nowEnd] = [0, was.length, now.length]
  while (sameBytes(was[start], now[start])) start++
  while (wasEnd > start && nowEnd > start && sameBytes(was[wasEnd - 1], now[nowEnd - 1]))
    [wasEnd, nowEnd] = [wasEnd - 1, nowEnd - 1]

  // Inside a paragraph runs may be cut differently. Outside one, elements pair off.
  if (wasEnd !== nowEnd || original.element.name === 'w:p') {
    return describe(was.slice(start, wasEnd)) === describe(now.slice(start, nowEnd))
      ? undefined
      : (was[start] ?? original).element
  }
  for (let i = start; i < wasEnd; i++) {
    const [before, after] = [was[i]!, now[i]!]
    if (sameBytes(before, after)) continue
    const difference = sameTag(before.element, after.element) ? firstDifference(before, after) : before.element
    if (difference) return difference
  }
  return undefined
}
