export type Unit = 'character' | 'word' | 'paragraph'

const graphemes = new Intl.Segmenter('zh', { granularity: 'grapheme' })
const words = new Intl.Segmenter('zh', { granularity: 'word' })

/** The offset that erasing one `unit` from `offset` reaches. Spaces go with the word beyond them. */
export function reachOf(text: string, offset: number, step: 1 | -1, unit: Unit): number {
  const across = (segmenter: Intl.Segmenter, from: number): number => {
    const found = segmenter.segment(text).containing(step > 0 ? from : from - 1)
    return found ? found.index + (step > 0 ? found.segment.length : 0) : from
  }
  const next = across(graphemes, offset)
  if (unit === 'character' || text[Math.min(offset, next)] === '\u2029') return next
  if (unit === 'paragraph')
    return step > 0 ? `${text}\u2029`.indexOf('\u2029', offset) : text.lastIndexOf('\u2029', offset - 1) + 1
  const edge = across(words, offset)
  const isSpace = /^[ \u3000]+$/.test(text.slice(Math.min(offset, edge), Math.max(offset, edge)))
  return isSpace && text[step > 0 ? edge : edge - 1] !== '\u2029' ? across(words, edge) : edge
}
