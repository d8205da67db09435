import { convertMetafileToSvgTree, svgTreeToString, type SvgNode } from 'emf-converter'
import { isSymbolFont, symbolText } from '../../../main/core/text/symbols.ts'
import { fontList } from '../../../main/core/text/fonts.ts'

/** Gives each font its stand-ins, and writes a symbol font's codes as the signs that they mean. */
function replaceFonts(node: SvgNode, inherited = ''): void {
  const named = node.attrs['font-family']?.toString().replaceAll('"', '')
  const font = named ?? inherited
  if (named) node.attrs['font-family'] = fontList(isSymbolFont(font) ? [] : [font, font])
  if (node.text && isSymbolFont(font))
    node.text = node.text.replace(/\S/g, (code) => symbolText(font, code.charCodeAt(0)) ?? '□')
  for (const child of node.children ?? []) replaceFonts(child, font)
}

async function convert(bytes: Uint8Array): Promise<Blob | null> {
  const tree = await convertMetafileToSvgTree(bytes)
  if (!tree?.children?.length) return null
  replaceFonts(tree)
  // Word stretches a picture to its frame.
  tree.attrs.preserveAspectRatio = 'none'
  return new Blob([svgTreeToString(tree)], { type: 'image/svg+xml' })
}

addEventListener('message', ({ data }: MessageEvent<Uint8Array>) => {
  convert(data).then(
    (svg) => postMessage(svg),
    () => postMessage(null),
  )
})
