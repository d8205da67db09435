import type { Block, BlockId } from '../../core/block.ts'
import type { DocumentView } from '../../core/document.ts'
import { isNew } from '../../core/edit/new-content.ts'
import type { Review } from '../../core/edit/review.ts'
import { refusal } from './refusal.ts'

/** Far from zero, so that an index sent by mistake for an id is refused instead of editing a neighbour. */
const FIRST_ORIGINAL = 100_001
export const MAX_NEW_PARAGRAPHS = 10_000

/** Computed from the block's own id, so it never changes and nothing is planted in the file. */
export function paraIdOf(block: Block): number {
  if (!isNew(block.id)) return FIRST_ORIGINAL + block.index
  const [, suggestion, ordinal] = block.id.split(':')
  return -(Number(suggestion) * MAX_NEW_PARAGRAPHS + Number(ordinal))
}

export function blockIdOf(view: DocumentView, paraId: number): BlockId | undefined {
  if (paraId >= 0) return view.source.blocks[paraId - FIRST_ORIGINAL]?.id
  return `new:${Math.floor(-paraId / MAX_NEW_PARAGRAPHS)}:${-paraId % MAX_NEW_PARAGRAPHS}`
}

export function findParagraph(view: DocumentView, paraId: number): Block | undefined {
  return view.block(blockIdOf(view, paraId) ?? '')
}

export function noSuchParagraph(paraId: number): string {
  return `No paragraph has paraID ${paraId}; it may have been deleted. Take a paraID (not a paraIndex) from read_document or search_document.`
}

export function requireParagraph(view: DocumentView, paraId: number): Block {
  const block = findParagraph(view, paraId)
  if (!block) throw refusal('paragraph-missing', noSuchParagraph(paraId))
  return block
}

/** Also of a block that is deleted now. */
export function paraIdIn(review: Review, id: string): number | undefined {
  const block = review.baseBlock(id)
  return block && paraIdOf(block)
}
