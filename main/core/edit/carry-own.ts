import { overlaps, touchesLocked, type Block, type BlockId, type Place } from '../block.ts'
import type { TextFormat } from '../format.ts'
import { anchorAt } from './anchor.ts'
import type { Splice } from './changes.ts'
import type { Drafts } from './drafts.ts'
import { isOwnEdit, own } from './own.ts'
import type { Review } from './review.ts'
import type { Proposal, Suggestion } from './suggestion.ts'

export interface CarriedOwn {
  /** To be written in this order, after the other decisions. */
  proposals: Proposal[]
  /** The earlier suggestions that these stand for: the person's, and fixes that the person wrote into. */
  absorbed: Set<Suggestion>
  /** Those of them whose text has changed or gone. */
  lost: Suggestion[]
}

const within = (inner: Place, outer: Place): boolean => outer.start <= inner.start && inner.end <= outer.end

/** Each run of one format is an op. Later ones go in front of earlier ones, so the last is written first. */
function written(block: Block, place: Place, { insert, pastAtoms }: Splice): Proposal[] {
  const runs: { text: string; format?: TextFormat }[] = []
  for (const { text, format } of insert) {
    const last = runs.at(-1)
    if (last && JSON.stringify(last.format) === JSON.stringify(format)) last.text += text
    else runs.push({ text, format })
  }
  return (runs.length > 0 ? runs.reverse() : [{ text: '' }]).map(({ text, format }, i) => {
    const span = { start: place.start, end: i === 0 ? place.end : place.start }
    const op = { kind: 'text', anchor: anchorAt(block, span), replacement: text, format, home: span.end } as const
    return own({ ...op, pastAtoms }, { text: block.text, ...span })
  })
}

/** A person's edits go on to the next draft by their net effect, so that edits of edits come too. */
export function carryOwnEdits(old: Review, drafts: Drafts): CarriedOwn {
  const isInEffect = (suggestion: Suggestion): boolean => old.stateOf(suggestion) === 'accepted'
  const edits = old.suggestions().filter((suggestion) => isOwnEdit(suggestion) && isInEffect(suggestion))
  const carried: CarriedOwn = { proposals: [], absorbed: new Set(edits), lost: [] }
  const lost = new Set(edits.filter((edit) => !old.source.block(old.placeOf(edit).block)))
  const blocks = new Set(edits.flatMap(({ op }) => ('anchor' in op ? op.anchor.block : [])))
  const { splices, formats, joins = [] } = old.changes({ blocks, person: 'person' })
  const acceptedIn = (id: BlockId, kind: string): Suggestion[] =>
    old.suggestionsIn(id).filter((suggestion) => suggestion.op.kind === kind && isInEffect(suggestion))

  for (const splice of splices) {
    if (!splice.deletedBy && !splice.insert.some(({ author }) => author)) continue
    const makers = acceptedIn(splice.block, 'text').filter((maker) => within(old.placeOf(maker), splice))
    for (const maker of makers) carried.absorbed.add(maker)
    const place = drafts.move(splice)
    const block = place && drafts.after.block(place.block)!
    const text = splice.insert.map((inline) => inline.text).join('')
    const was = old.source.block(splice.block)!.text
    if (!block || touchesLocked(block, place)) for (const maker of makers) lost.add(maker)
    // The new draft may be the saved copy, which has the words already.
    else if (!text || !block.text.startsWith(text, place.start) || was.startsWith(text, splice.start))
      carried.proposals.push(...written(block, place, splice))
  }

  for (const { format, author, ...span } of formats) {
    if (!author) continue
    const place = drafts.move(span)
    const block = place && drafts.after.block(place.block)!
    const makers = acceptedIn(span.block, 'format').filter(
      (maker) => isOwnEdit(maker) && overlaps(old.placeOf(maker), span),
    )
    if (!block) for (const maker of makers) lost.add(maker)
    else {
      const seen = { text: block.text, start: place.start, end: place.end }
      carried.proposals.push(own({ kind: 'format', anchor: anchorAt(block, place), format }, seen))
    }
  }

  for (const edit of edits) {
    const { op } = edit
    const later = (id: BlockId): BlockId | undefined => drafts.pairs.get(id)?.id
    if (op.kind === 'delete' && op.blocks.every((id) => drafts.isUnchanged(id)))
      carried.proposals.push(own({ kind: 'delete', blocks: op.blocks.map((id) => later(id)!) }))
    else if (op.kind === 'delete') lost.add(edit)
    else if (op.kind === 'join' && joins.some(({ block, next }) => block === op.block && next === op.next)) {
      const [block, next] = [drafts.pairs.get(op.block), drafts.pairs.get(op.next)]
      const gap = old.source.block(op.next)!.index - old.source.block(op.block)!.index
      if (block && next?.index === block.index + gap)
        carried.proposals.push(own({ ...op, block: block.id, next: next.id }))
      else lost.add(edit)
    }
  }
  return { ...carried, lost: [...lost] }
}
