import { ORIGINAL, overlaps, type Span } from '../block.ts'
import type { Signed, Splice } from './changes.ts'
import { PERSON } from './origins.ts'
import type { Suggestion } from './suggestion.ts'

export function signed(suggestion: Suggestion | undefined, person: string | undefined): Signed {
  return person && suggestion?.source === PERSON ? { author: person } : {}
}

function coveredBy(suggestions: readonly Suggestion[], kind: 'text' | 'format'): Span[] {
  return suggestions
    .flatMap(({ op }) => (op.kind === kind && 'anchor' in op ? op.anchor.covered : []))
    .filter(({ source }) => source === ORIGINAL)
    .sort((a, b) => a.start - b.start)
}

/** Tells the person's part of one block's net changes from the rest. Spans count in the original text. */
export class Signing {
  readonly #person: string | undefined
  readonly #own: Suggestion[]
  readonly #others: Suggestion[]

  constructor(applied: readonly Suggestion[], person: string | undefined) {
    this.#person = person
    this.#own = applied.filter(({ source }) => source === PERSON)
    this.#others = this.#own.length > 0 ? applied.filter(({ source }) => source !== PERSON) : []
  }

  /** `sources` are the suggestions that wrote the new text. */
  splice(span: Span, sources: readonly number[]): Pick<Splice, 'deletedBy' | 'pastAtoms'> {
    if (this.#own.length === 0) return {}
    const deletedBy: (Span & Signed)[] = []
    let { start } = span
    const theirs = coveredBy(this.#others, 'text').filter((other) => overlaps(other, span))
    for (const other of [...theirs, { start: span.end, end: span.end }]) {
      if (start < other.start) deletedBy.push({ start, end: other.start, author: this.#person })
      start = Math.max(start, other.end)
    }
    const pastAtoms = this.#own.some(({ id, op }) => id === sources[0] && op.kind === 'text' && op.pastAtoms)
    return { ...(this.#person && deletedBy.length > 0 && { deletedBy }), ...(pastAtoms && { pastAtoms }) }
  }

  writing(source: number): Signed {
    return signed(
      this.#own.find(({ id }) => id === source),
      this.#person,
    )
  }

  formatting(span: Span): Signed {
    return coveredBy(this.#own, 'format').some((own) => overlaps(own, span)) ? signed(this.#own[0], this.#person) : {}
  }
}
