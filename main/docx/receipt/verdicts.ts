import type { Block } from '../../core/block.ts'
import type { Thread, ThreadChange } from '../../core/thread.ts'
import type { WordDocument } from '../document.ts'
import { markedParts } from '../revisions/marks.ts'
import { settleParts, type Judge } from '../revisions/settle-parts.ts'
import { threadsOf } from '../revisions/threads.ts'
import { childrenOf, type Settled } from '../revisions/tree.ts'
import { withoutForbidden } from '../xml/text.ts'
import { firstDifference } from './compare.ts'
import { receiptFailure, type ReadBack } from './receipt.ts'
import { settle } from './settle.ts'

const HOLDERS = /^w:(p|hyperlink|fldSimple|smartTag|sdt|sdtContent|ins|moveTo)$/
const SAYS_NOTHING = /^w:(pPr|sdtPr|sdtEndPr|smartTagPr)$/

/** Our text keeps a paragraph or a link alive whose own content a verdict took away, so rejecting ours leaves it empty. */
function withoutEmptied(node: Settled): Settled[] {
  const { element } = node
  if (element.name === 'w:r' || element.name.endsWith('Pr')) return [node]
  const children = childrenOf(node).flatMap(withoutEmptied)
  const content = children.filter((child) => !SAYS_NOTHING.test(child.element.name))
  const isEmptied =
    HOLDERS.test(element.name) && content.every((child) => /(Start|End|proofErr)$/.test(child.element.name))
  return isEmptied ? content : [{ element, children }]
}

/** Rejecting our changes must give the original with exactly these verdicts applied. */
export function checkVerdicts(original: WordDocument, copy: ReadBack, ours: ReadonlySet<number>, judge: Judge): void {
  const wanted = settleParts(original, judge)
  for (const { part, root, blocks } of original.stories) {
    const story = copy.stories.find((candidate) => candidate.part === part)!
    const [expected, got] = [wanted.get(part) ?? { element: root }, settle(story, ours, 'reject')]
    const difference = firstDifference(expected, got)
    if (!difference || !firstDifference(withoutEmptied(expected)[0]!, withoutEmptied(got)[0]!)) continue
    const at = blocks.find(({ paragraphs }) => paragraphs.at(-1)!.end > difference.start)
    throw receiptFailure('verdicts', at?.block.id ?? part)
  }
  // Comments have a check of their own.
  for (const { part, root } of markedParts(original).slice(original.stories.length)) {
    if (
      root.name !== 'w:comments' &&
      firstDifference(wanted.get(part) ?? { element: root }, { element: copy.files.parse(part) })
    )
      throw receiptFailure('verdicts', part)
  }
}

/** The copy's threads must be those of `before` with these changes, and no other. */
export function checkThreads(before: ReadBack, copy: ReadBack, changes: ReadonlyMap<string, ThreadChange>): void {
  const said = ({ text }: { text: string }): string => withoutForbidden(text).replace(/\r\n?/g, '\n')
  const describe = ({ id, author, text, resolved, replies }: Thread, change?: ThreadChange): string =>
    JSON.stringify([id, author, text, change?.resolved ?? resolved, [...replies, ...(change?.replies ?? [])].map(said)])
  const got = threadsOf(copy).map((thread) => describe(thread))
  const wanted = threadsOf(before)
  const wrong = wanted.find((thread, i) => describe(thread, changes.get(thread.id)) !== got[i])
  if (wrong || got.length !== wanted.length) throw receiptFailure('threads', wrong?.place?.block ?? 'w:comment')
}

/** Blocks read as if every revision were accepted, so accepting some must leave their text as it was. */
export function checkSameText(before: ReadBack, copy: ReadBack): void {
  const filled = ({ stories }: ReadBack): Block[] =>
    stories.flatMap(({ blocks }) => blocks.map(({ block }) => block).filter(({ text }) => text !== ''))
  const [was, now] = [filled(before), filled(copy)]
  const wrong = was.find(({ text }, i) => text !== now[i]?.text) ?? now[was.length]
  if (wrong) throw receiptFailure('accept', wrong.id || wrong.part)
}
