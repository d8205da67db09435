import type { Block, BlockId } from '../../core/block.ts'

/** The paragraphs that wait to be read: those that just changed first, then onward from the page in view. */
export class Agenda {
  /** Characters, so that a long paragraph counts for more. */
  left = 0
  private readonly blocks: readonly Block[]
  private readonly waiting = new Map<BlockId, number>()
  private readonly urgent = new Set<BlockId>()
  private cursor = 0

  /** `blocks` are the original's, in order. */
  constructor(blocks: readonly Block[]) {
    this.blocks = blocks
  }

  /** One that `isRead` already costs the model nothing. */
  add({ id, text }: Block, { isUrgent = false, isRead = false } = {}): void {
    const characters = isRead ? 0 : text.length
    this.left += characters - (this.waiting.get(id) ?? 0)
    this.waiting.set(id, characters)
    if (isUrgent) this.urgent.add(id)
  }

  lookAt(index: number): void {
    this.cursor = index
  }

  ids(): BlockId[] {
    return [...this.waiting.keys()]
  }

  /** Takes the next off the agenda. */
  next(): BlockId | undefined {
    const id = this.urgent.values().next().value ?? this.onward() ?? this.waiting.keys().next().value
    if (id === undefined) return undefined
    this.left -= this.waiting.get(id)!
    this.waiting.delete(id)
    this.urgent.delete(id)
    return id
  }

  private onward(): BlockId | undefined {
    while (this.cursor < this.blocks.length && !this.waiting.has(this.blocks[this.cursor]!.id)) this.cursor++
    return this.blocks[this.cursor]?.id
  }
}
