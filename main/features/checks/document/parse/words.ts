import { overlaps } from '../../../../core/block.ts'
import { visibleDocument } from '../../../../core/text/visible-document.ts'
import { proseOf, type Paragraph } from './paragraphs.ts'
import { endOf, FUNCTION_WORDS, matches, mention, perDocument, type Mention } from './text.ts'

/** One place of an English word. */
export interface Word {
  paragraph: Paragraph
  start: number
  end: number
}

/** The English words of the prose by lower-case form, but for "the" and its kind. A hyphenated word is one word. */
export const wordsOf = perDocument((document): Map<string, Word[]> => {
  const words = new Map<string, Word[]>()
  for (const paragraph of proseOf(document)) {
    const { foreign } = visibleDocument(document).visible(paragraph.block.id)
    for (const match of matches(paragraph.text, /(?<![\w./\\@<:-])[A-Za-z]+(?:-[A-Za-z]+)*(?![\w/\\=(-]|\.\w)/g)) {
      const key = match[0].toLowerCase()
      if (FUNCTION_WORDS.has(key)) continue
      const word = { paragraph, start: match.index, end: endOf(match) }
      if (foreign.some((span) => overlaps(span, word))) continue
      if (!words.get(key)?.push(word)) words.set(key, [word])
    }
  }
  return words
})

export function mentionOf({ paragraph, start, end }: Word): Mention {
  return mention(paragraph.block, start, end)
}

/** Whether a capital here says nothing: at the start of a sentence, an item or a cell. */
export function opensSentence({ paragraph, start }: Word): boolean {
  return (
    start <= (paragraph.label?.end ?? 0) + 1 ||
    /(?:^|[.!?:•\t\n–—])[\s“"‘'()[\]]*$/.test(paragraph.text.slice(Math.max(0, start - 6), start))
  )
}
