import { overlaps, type Place } from '../../../core/block.ts'
import type { DocumentSource } from '../../../core/document.ts'
import type { Finding } from '../../../core/edit/suggestion.ts'
import { visibleDocument } from '../../../core/text/visible-document.ts'
import type { Bilingual, Wording } from '../../../core/wording.ts'
import { amountWords } from './amount-words.ts'
import { barePlace } from './check.ts'
import { datesIdentifiers } from './dates-identifiers.ts'
import { keyFacts } from './key-facts.ts'
import { leftoverNames } from './leftover-names.ts'
import type { DocumentCheckOptions } from './options.ts'
import { figuresIn, spelledIn } from './parse/amounts.ts'
import { datesIn, isoDate } from './parse/dates.ts'
import { namesOf } from './parse/names.ts'
import { proseOf } from './parse/paragraphs.ts'
import { statementsOf } from './parse/statements.ts'
import { after, append, before, clip, mention, type Mention } from './parse/text.ts'
import { sharesTax } from './shares-tax.ts'
import { tableSums } from './table-sums.ts'

export type FactKind = 'key' | 'amount' | 'date' | 'name'

/** One value, however it is written, with every place that states it. */
export interface Fact {
  kind: FactKind
  /** What a key fact is the value of. */
  label?: Bilingual
  text: string
  /** The words around its first place. */
  context: string
  places: Place[]
  /** `places` starts at the place that breaks the pattern. */
  conflicts: { reason: Wording; places: Place[] }[]
}

const CONFLICTS = [
  [amountWords, 'amount'],
  [tableSums, 'amount'],
  [sharesTax, 'amount'],
  [keyFacts, 'key'],
  [datesIdentifiers, 'date'],
  [leftoverNames, 'name'],
] as const

interface Occurrence extends Mention {
  kind: FactKind
  /** Equal for one value. */
  key: string
  label?: Bilingual
}

function* occurrencesIn(document: DocumentSource): Generator<Occurrence> {
  for (const statement of statementsOf(document)) {
    const { label, scope, measure, value, bound } = statement
    yield {
      ...statement,
      kind: 'key',
      label: label.name,
      key: `${label.name.en} ${scope} ${measure} ${bound} ${value}`,
    }
  }
  for (const paragraph of proseOf(document)) {
    for (const figure of figuresIn(paragraph)) {
      if (figure.kind === 'money') yield { ...figure, kind: 'amount', key: `${figure.currency} ${figure.value}` }
    }
    for (const words of spelledIn(paragraph)) {
      if (words.formal) yield { ...words, kind: 'amount', key: `${words.currency} ${words.value}` }
    }
    for (const date of datesIn(paragraph))
      yield { ...date, kind: 'date', key: date.ambiguous ? date.text : isoDate(date) }
  }
  const names = namesOf(document)
  const frequent = [...Map.groupBy(names, ({ text }) => text)].filter(([, uses]) => uses.length > 1).slice(0, 200)
  for (const name of names) {
    // A Chinese name may have been read with a word of its sentence in front.
    const text = frequent.find(([known]) => name.text.endsWith(known))?.[0] ?? name.text
    yield { block: name.block, start: name.end - text.length, end: name.end, text, kind: 'name', key: text }
  }
}

/** The document's key facts, amounts, dates and names in order of first mention, with those in conflict first. */
export function collectFacts(document: DocumentSource, options: DocumentCheckOptions): Fact[] {
  const facts = new Map<string, Fact>()
  const byBlock = new Map<string, [Place, Fact][]>()
  const add = ({ kind, key, label, ...at }: Occurrence): Fact => {
    const id = `${kind} ${key}`
    if (!facts.has(id)) {
      const { text } = document.block(at.block)!
      const lead =
        at.start > 14 ? `…${before(text, at.start, 14).replace(/^[A-Za-z]*[\s,，。]*/, '')}` : text.slice(0, at.start)
      const context = (lead + after(text, at.start, 90)).toWellFormed()
      facts.set(id, { kind, label, text: clip(at.text || text), context, places: [], conflicts: [] })
    }
    const fact = facts.get(id)!
    fact.places.push(barePlace(at))
    append(byBlock, at.block, [barePlace(at), fact])
    return fact
  }
  const visible = visibleDocument(document)
  for (const occurrence of occurrencesIn(visible)) add({ ...occurrence, ...visible.placeBack(occurrence) })

  const factAt = (finding: Finding, kind: FactKind): [Place, Fact] => {
    const known = byBlock.get(finding.block)?.find(([place, fact]) => fact.kind === kind && overlaps(place, finding))
    if (known) return known
    // A bare number in a table, an ID number or a listed name becomes a row only by being wrong.
    const at = mention(document.block(finding.block)!, finding.start, finding.end)
    return [
      barePlace(at),
      add({ ...at, kind: /^\w{16,}$/.test(at.text) ? 'key' : kind, key: `in conflict ${at.text}` }),
    ]
  }
  for (const [check, kind] of CONFLICTS) {
    for (const finding of check.run(document, options)) {
      // A listed name inside a longer one is the same place, and must not count as another.
      const [place, fact] = factAt(finding, kind)
      fact.conflicts.push({ reason: finding.reason, places: [place, ...(finding.related ?? [])] })
    }
  }
  return [...facts.values()].toSorted((a, b) => Math.sign(b.conflicts.length) - Math.sign(a.conflicts.length))
}
