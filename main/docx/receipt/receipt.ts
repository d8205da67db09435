import type { Changes } from '../../core/edit/changes.ts'
import { StetError } from '../../core/errors.ts'
import type { WordDocument } from '../document.ts'
import { CONTENT_TYPES, Package } from '../package/package.ts'
import { findMainPart, scanStories } from '../read/stories.ts'
import { firstDifference } from './compare.ts'
import { looksJudge } from './looks.ts'
import { settle } from './settle.ts'
import { boxDepth, firstUnexpected } from './shown.ts'
import { hasPageSetup, hasRows } from './structure.ts'

/** What a saved copy was checked for. A copy that fails a check gets no receipt: saving throws. */
export interface Receipt {
  /** Rejecting our changes and deleting our comments gives the original. For a clean copy, checked before accepting. */
  rejectingRestores: true
  /** Accepting gives the text, formatting and structure that were shown, in this many paragraphs. */
  paragraphsCompared: number
  /** Parts that kept their bytes. */
  untouchedParts: number
  changedParts: string[]
  /** Our revision marks and comments in the copy. */
  revisions: number
  comments: number
  /** The original's signature does not hold for the copy; its editing protection stays on. */
  warnings: WordDocument['warnings']
}

/** A copy as it was read from its own bytes. */
export type ReadBack = Pick<WordDocument, 'files' | 'stories'>

export function readBack(bytes: Buffer): ReadBack {
  try {
    const files = new Package(bytes, '')
    return { files, stories: scanStories(files, findMainPart(files)) }
  } catch (error) {
    throw receiptFailure('unreadable', (error as Error).message, error)
  }
}

const FAULTS = {
  reject: { en: 'rejecting the changes would not give the original', zh: '拒绝修订后无法还原为原文' },
  accept: { en: 'accepting the changes would not give what was shown', zh: '接受修订后的内容与显示的不一致' },
  parts: { en: 'a part of the file that had no edit changed', zh: '文件中未修改的部分发生了变化' },
  verdicts: {
    en: 'rejecting the changes would not give the original with your verdicts on its revisions',
    zh: '拒绝本次修改后，得到的不是按你的决定处理了已有修订的原文',
  },
  threads: { en: 'a comment or a reply would not read as it was shown', zh: '批注或回复与显示的不一致' },
  unreadable: { en: 'it cannot be read back', zh: '副本无法重新读取' },
}

export function receiptFailure(fault: keyof typeof FAULTS, where: string, cause?: unknown): StetError {
  const { en, zh } = FAULTS[fault]
  return new StetError(
    'receipt-failed',
    {
      en: `The copy failed Stet's own check and was not saved: ${en} (${where}). The original and your decisions are unharmed. Undo the change there and save again.`,
      zh: `副本未通过 Stet 的自检，没有保存：${zh}（${where}）。原文件和你的处理记录均未受影响，请撤销该处修改后重新保存。`,
    },
    { cause },
  )
}

export function checkRejecting(original: WordDocument, copy: ReadBack, ours: ReadonlySet<number>): void {
  for (const { part, root, blocks } of original.stories) {
    const story = copy.stories.find((candidate) => candidate.part === part)
    if (!story) throw receiptFailure('parts', part)
    const difference = firstDifference({ element: root }, settle(story, ours, 'reject'))
    if (!difference) continue
    throw receiptFailure(
      'reject',
      blocks.find(({ paragraphs }) => paragraphs.at(-1)!.end > difference.start)?.block.id ?? part,
    )
  }
}

/** Gives the number of paragraphs compared. */
export function checkAccepting(original: WordDocument, changes: Changes, copy: ReadBack): number {
  const saved = copy.stories.flatMap(({ blocks }) => blocks).sort((a, b) => boxDepth(a) - boxDepth(b))
  const looksRight = looksJudge(original, changes)
  const texts = saved.map(({ block }) => block.text)
  const wrong = firstUnexpected(original, changes, texts, (wanted, index) => looksRight(wanted, saved[index]!))
  if (wrong) throw receiptFailure('accept', wrong)
  if (!hasPageSetup(changes, original.stories, copy.stories)) throw receiptFailure('accept', 'w:sectPr')
  if (!hasRows(changes, original.stories, copy.stories)) throw receiptFailure('accept', 'w:tr')
  return texts.length
}

/** Stories have checks of their own. Lists may gain entries at their end; everything else keeps its bytes. */
export function checkParts(original: WordDocument, copy: ReadBack): Pick<Receipt, 'untouchedParts' | 'changedParts'> {
  const entries = new Map(copy.files.entries.map((entry) => [entry.name, entry]))
  const stories = new Set(original.stories.map(({ part }) => original.files.entry(part)))
  const comments = original.files.related(original.mainPart, 'comments')
  let untouchedParts = 0
  for (const entry of original.files.entries) {
    const { name, compressed, crc, size } = entry
    const saved = entries.get(name)
    if (!saved) throw receiptFailure('parts', name)
    if (saved.crc === crc && saved.compressed.equals(compressed)) {
      untouchedParts++
      entries.delete(name)
    } else if (!stories.has(entry) && size > 0) {
      const part = name.replaceAll('\\', '/')
      if (part !== CONTENT_TYPES && !part.endsWith('.rels') && !comments.includes(part))
        throw receiptFailure('parts', name)
      const now = copy.files.parse(part).children
      if (original.files.parse(part).children.some(({ source }, i) => source !== now[i]?.source))
        throw receiptFailure('parts', name)
    }
  }
  return { untouchedParts, changedParts: [...entries.keys()] }
}
