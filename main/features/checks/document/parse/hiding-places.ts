import type { DocumentSource, HiddenText } from '../../../../core/document.ts'
import type { Bilingual } from '../../../../core/wording.ts'
import { openingOf } from './names.ts'
import { clip, fold, matches, mention, type Mention } from './text.ts'

const HIDING_PLACES: Record<HiddenText['where'] | 'deletion', Bilingual> = {
  property: { en: 'the file’s properties', zh: '文件属性' },
  'alt-text': { en: 'a picture’s alt text', zh: '图片的替代文字' },
  comment: { en: 'a comment', zh: '批注' },
  author: { en: 'the author of a comment or revision', zh: '批注或修订的作者' },
  link: { en: 'a link’s address', zh: '链接地址' },
  deletion: { en: 'text deleted with tracked changes', zh: '以修订方式删除的文字' },
}

/** Where a name stands outside the paragraphs. One result for each block, as two would be taken for duplicates. */
export function* namedOutsideText(
  document: DocumentSource,
  pattern: RegExp,
  isJudged: (block?: string) => boolean = () => true,
): Generator<{ at: Mention; where: Bilingual }> {
  const deletions = document.existingMarks().filter(({ kind }) => kind === 'deletion')
  const hidden = [
    ...document.hiddenText(),
    ...deletions.map(({ block, text }) => ({ where: 'deletion' as const, block, text })),
  ]
  const leaks = hidden.filter(({ block, text }) => isJudged(block) && matches(fold(text), pattern).length > 0)
  for (const [id, group] of Map.groupBy(leaks, ({ block }) => block)) {
    const list = (word: (place: Bilingual, text: string) => string): string[] =>
      [...new Set(group.map(({ where, text }) => word(HIDING_PLACES[where], clip(text))))].slice(0, 8)
    const block = id === undefined ? undefined : document.block(id)
    yield {
      at: block ? mention(block) : openingOf(document),
      where: {
        en: list(({ en }, text) => `${en} (${text})`).join(', '),
        zh: list(({ zh }, text) => `${zh}（${text}）`).join('、'),
      },
    }
  }
}
