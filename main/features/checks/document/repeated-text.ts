import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { bodyOf, paragraphById, titleOf, type Paragraph } from './parse/paragraphs.ts'
import { essence, mention } from './parse/text.ts'

const SHORTEST = 50
/** In paragraphs. */
const FARTHEST_SLIP = 12
/** Wording that a tender or a form requires again and again. */
const REQUIRED =
  /完全响应|无偏离|(?:郑重|特此|在此|我方|我公司|我单位|本公司|本人)(?:承诺|声明|保证|证明)|盖章|签字|_{4}|\b(?:hereby|fully compl(?:y|ies|iant)|(?:we|I) (?:declare|certify|confirm|undertake)|in witness whereof|all rights reserved)\b|^\s*(?:注[:：]|(?:资料|数据)?来源|(?:Note|Source)s?[:.])/i

/** Use cases, forms and products each repeat a paragraph under a title or a number of their own. A slip does not. */
function isOnePassage(document: DocumentSource, first: Paragraph, second: Paragraph): boolean {
  const [from, to] = [first.block.index, second.block.index]
  if (first.section !== second.section || to - from > FARTHEST_SLIP) return false
  return document.blocks.slice(from + 1, to).every(({ id, cell }) => {
    const label = paragraphById(document).get(id)?.label
    return !cell && (!label || label.style === first.label?.style)
  })
}

function* find(document: DocumentSource): Generator<Fault> {
  // Tables repeat their headers and echo requirements, so only running text is compared.
  const paragraphs = bodyOf(document).filter(
    ({ block, text, isHeading, section }) =>
      text.trim().length >= SHORTEST &&
      /[。.！？!?；;][”"）)]?\s*$/.test(text) &&
      !block.cell &&
      !block.inTextBox &&
      !isHeading &&
      !REQUIRED.test(text) &&
      !/承诺[函书]|声明|declaration/i.test(section.title),
  )
  const positions = new Map(paragraphs.map((paragraph, i) => [paragraph, i]))
  let lastRepeat = -2
  for (const [words, copies] of Map.groupBy(paragraphs, (paragraph) => essence(titleOf(paragraph)))) {
    // What comes three times or more is a formula of the document.
    if (copies.length !== 2 || words.length < SHORTEST * 0.7) continue
    // A passage that was pasted whole is one finding, at its first paragraph.
    const follows = positions.get(copies[1]!) === lastRepeat + 1
    lastRepeat = positions.get(copies[1]!)!
    if (follows) continue
    const [first, second] = copies as [Paragraph, Paragraph]
    yield {
      at: mention(second.block),
      related: [mention(first.block)],
      category: isOnePassage(document, first, second) ? undefined : 'style',
      reason: {
        en: 'This paragraph appears twice. Check that it is meant to.',
        zh: '这段文字出现了两次，请确认是否有意重复。',
      },
    }
  }
}

export const repeatedText = defineCheck({
  id: 'repeated-text',
  title: { en: 'Repeated text', zh: '重复段落' },
  category: 'consistency',
  find,
})
