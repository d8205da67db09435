import type { BlockId, Place } from '../core/block.ts'
import type { Shown } from '../core/edit/op-table.ts'
import type { Op } from '../core/edit/op.ts'
import { originOf, type Origin } from '../core/edit/origins.ts'
import { isFromFile, isThread, threadState } from '../core/edit/others.ts'
import { phraseOf, repeatKey, type Phrase } from '../core/edit/phrase.ts'
import type { Review } from '../core/edit/review.ts'
import type { State, Suggestion } from '../core/edit/suggestion.ts'
import type { Location } from '../core/location.ts'
import { sentenceEnds } from '../core/text/sentences.ts'

/** A suggestion as a list shows it. */
export interface Card extends Omit<Suggestion, 'op' | 'seen' | 'related' | 'word' | 'acceptedAt' | 'proposed'>, Shown {
  origin: Origin
  kind: Op['kind']
  state: State
  place: Place
  /** The block's position in the document. */
  index: number
  location: Location
  /** The rest of its sentence. */
  before: string
  after: string
  phrase: Phrase | null
  repeatKey: string
  related: { place: Place; location: Location; text: string }[]
  /** How many places conflict, as `related` may list only the first. */
  relatedCount: number
}

const CONTEXT = 48
const MOST_RELATED = 200
const EQUATION_MARK = '[∑]'

function sentenceBefore(text: string): string {
  const near = text.slice(-CONTEXT)
  const end = sentenceEnds(near).at(-2)
  if (end) return near.slice(end)
  return text.length > CONTEXT ? `…${near.replace(/^[A-Za-z\d\uDC00-\uDFFF]+/, '')}` : near
}

function sentenceAfter(text: string): string {
  const near = text.slice(0, CONTEXT)
  const [end, next] = sentenceEnds(near)
  if (next) return near.slice(0, end).trimEnd()
  return text.length > CONTEXT ? `${near.replace(/[A-Za-z\d\uD800-\uDBFF]+$/, '')}…` : near
}

/** The rest of the sentence. An equation adds no text, so a mark keeps its place: "a [∑]-test", not "a -test". */
function contextOf(
  review: Review,
  block: BlockId,
  { text, start, end }: Suggestion['seen'],
): Pick<Card, 'before' | 'after'> {
  const atoms = [review.baseBlock(block), review.block(block)].find((version) => version?.text === text)?.atoms ?? []
  const equations = atoms.filter(({ kind }) => kind === 'equation').map(({ at }) => at)
  const marked = (from: number, cuts: number[], to: number): string =>
    [from, ...cuts].map((at, i) => text.slice(at, cuts[i] ?? to)).join(EQUATION_MARK)
  return {
    before: sentenceBefore(
      marked(
        0,
        equations.filter((at) => at <= start),
        start,
      ),
    ),
    after: sentenceAfter(
      marked(
        end,
        equations.filter((at) => at >= end && at > start),
        text.length,
      ),
    ),
  }
}

export function toCard(review: Review, locations: readonly Location[], suggestion: Suggestion): Card {
  const {
    op,
    seen,
    related = [],
    word: _word,
    acceptedAt: _acceptedAt,
    proposed: _proposed,
    ...description
  } = suggestion
  const indexOf = ({ block }: Place): number => review.baseBlock(block)?.index ?? 0
  const locate = (place: Place): Location => locations[indexOf(place)] ?? { story: 'body' }
  const place = review.placeOf(suggestion)
  return {
    ...description,
    ...review.show(suggestion),
    origin: originOf(suggestion),
    kind: op.kind,
    state: isThread(op) ? threadState(op, suggestion.decision) : review.stateOf(suggestion),
    place,
    index: indexOf(place),
    location: locate(place),
    ...('anchor' in op || isFromFile(op) ? contextOf(review, place.block, seen) : { before: '', after: '' }),
    phrase: phraseOf(suggestion),
    repeatKey: repeatKey(suggestion),
    related: related.slice(0, MOST_RELATED).map((other) => ({
      place: other,
      location: locate(other),
      text: review.baseBlock(other.block)?.text.slice(other.start, Math.min(other.end, other.start + 80)) ?? '',
    })),
    relatedCount: related.length,
  }
}
