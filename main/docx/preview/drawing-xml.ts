import type { XmlElement } from '../xml/element.ts'
import { localName } from './props.ts'

export interface Theme {
  themeColor(name: string): string | undefined
}

/** By local name: shapes, charts and diagrams repeat the same elements in many namespaces. */
export function childOf(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((child) => localName(child.name) === name)
}

export function childrenOf(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((child) => localName(child.name) === name) ?? []
}

export function colorIn(holder: XmlElement | undefined, theme: Theme): string | undefined {
  const color = holder?.children[0]
  const value = color?.attribute('lastClr') ?? color?.attribute('val') ?? ''
  if (color?.name === 'a:prstClr') return value
  const hex = color?.name === 'a:schemeClr' ? theme.themeColor(value) : value
  if (!hex) return undefined
  const share = (name: string, usual: number): number => Number(color?.child(name)?.attribute('val') ?? usual) / 1e5
  const tint = share('a:tint', 1e5)
  const [times, plus] = [share('a:lumMod', 1e5) * tint, (share('a:lumOff', 0) * tint + 1 - tint) * 100]
  return `hsl(from #${hex} h s calc(l * ${times} + ${plus}) / ${share('a:alpha', 1e5)})`
}

/** The text of a DrawingML text body, a line for each paragraph. */
export function wordsIn(body: XmlElement | undefined): string {
  const wordsOf = (inner: XmlElement): string =>
    inner.name === 'a:t' ? inner.rawText : inner.name === 'a:br' ? '\n' : ''
  return childrenOf(body, 'p')
    .map((paragraph) => paragraph.descendants().map(wordsOf).join(''))
    .join('\n')
    .trim()
}
