import type { Block, BlockId, Place } from '../block.ts'
import type { DocumentSource } from '../document.ts'
import { alignBlocks, alignSpan } from './align.ts'

/** How many changed paragraphs are searched for text that has left its own. */
const NEAREST = 50

/** The way from an earlier draft of a file to a later one. Places count in each draft's original text. */
export class Drafts {
  readonly before: DocumentSource
  readonly after: DocumentSource
  /** The later form of each earlier paragraph that has one. */
  readonly pairs: ReadonlyMap<BlockId, Block>
  private readonly earlier: ReadonlyMap<BlockId, Block>
  /** By the index of an earlier paragraph: where the later draft goes on after the last unchanged one. */
  private readonly gapStarts: number[]

  constructor(before: DocumentSource, after: DocumentSource) {
    this.before = before
    this.after = after
    this.pairs = alignBlocks(before.blocks, after.blocks)
    this.earlier = new Map([...this.pairs].map(([id, later]) => [later.id, before.block(id)!]))
    let start = 0
    this.gapStarts = before.blocks.map(({ id, text }) =>
      text && this.isUnchanged(id) ? (start = this.pairs.get(id)!.index + 1) : start,
    )
  }

  isUnchanged(id: BlockId): boolean {
    return this.pairs.has(id) && this.pairs.get(id)?.text === this.before.block(id)?.text
  }

  /** Null where the text has changed or gone. It may have moved to a paragraph nearby, as after a split. */
  move(place: Place): Place | null {
    const from = this.before.block(place.block)
    if (!from) return null
    const within = (block: Block | undefined): Place | null => {
      const span = block && alignSpan(from.text, block.text, place)
      return span ? { block: block.id, ...span } : null
    }
    const own = within(this.pairs.get(from.id))
    if (own) return own
    const start = this.gapStarts[from.index]!
    const found: Place[] = []
    for (const block of this.after.blocks.slice(start, start + NEAREST)) {
      const was = this.earlier.get(block.id)
      if (block.text && was?.text === block.text) break
      // A paragraph that always had these words has decisions of its own.
      const moved = block.story === from.story && !within(was) && within(block)
      if (moved) found.push(moved)
    }
    return found.length === 1 ? found[0]! : null
  }
}
