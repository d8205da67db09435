import { tokensOf } from '../edit/split-edit.ts'
import { negatesByPrefix, READERS } from '../gates/facts.ts'
import { patternOf, surplus, type Lexicon } from '../gates/lexicon.ts'
import { HEADING_NUMERAL } from '../text/headings.ts'
import type { Bilingual } from '../wording.ts'

/** `key` is equal for two ways of writing one value. */
interface Stated {
  key: string
  text: string
}

export interface PassageFacts extends Record<'amount' | 'date' | 'name', Stated[]> {
  /** The key fact that the passage speaks of, such as the warranty period. */
  label?: Bilingual
}

export interface Knowledge {
  lexicon: Lexicon
  factsOf(passage: string): PassageFacts
}

/** From the gravest. */
export const FACT_KINDS = ['amount', 'negation', 'qualifier', 'date', 'name', 'number', 'opposite'] as const

export interface FactChange {
  kind: (typeof FACT_KINDS)[number]
  from: string
  to: string
}

/** A change of text, with the rest of its sentence. */
export interface Passage {
  before: string
  deleted: string
  inserted: string
  after: string
}

const MOST_NAMED = 3
const PARTY =
  /[甲乙丙丁]方|[买卖]方|(?:[发承分]包|[出承]租|[委受]托|[招投]标|采购|债[权务])人|供应商|\b(?:Party [A-D]|(?:Buy|Sell|Suppli|Custom|Employ|Purchas|Provid|Lend|Borrow)er|Licens(?:or|ee)|Less(?:or|ee)|Landlord|Tenant|Contractor|Client|Company|Vendor|Consultant|Employee)\b/g
/** The number of a clause or an item. A figure that a unit follows is none. */
const TYPED_NUMBER = new RegExp(
  `^\\s*(?:第${HEADING_NUMERAL}[章节条款]|[(（]?(?:${HEADING_NUMERAL}|[a-z]|[ivx]+)(?:[)）、]|\\.(?!\\d))|\\d{1,2}(?:\\.\\d{1,2})+\\.?)(?=\\s*(?:\\p{Lu}\\p{Ll}|(?![万亿千百元倍年个天日米吨小公])\\p{sc=Han})|(?<=[)）])\\s*\\p{L})`,
  'u',
)

const sides = ({ before, deleted, inserted, after }: Passage): [string, string] => [
  before + deleted + after,
  before + inserted + after,
]
const stated = (texts: readonly string[] | null): Stated[] =>
  (texts ?? []).map((text) => ({ key: text.toLowerCase(), text }))

/** Every fact that the change adds, drops or alters, the gravest first. */
export function factChanges(passage: Passage, { lexicon, factsOf }: Knowledge): FactChange[] {
  const [old, now] = sides(passage).map((text): Record<FactChange['kind'], Stated[]> => {
    const { amount, date, name } = factsOf(text)
    const rest = [...amount, ...date].reduce((left, fact) => left.replace(fact.text, ' '), text)
    const read = Object.fromEntries(
      READERS.map(([kind, reader]) => [kind, reader(kind === 'number' ? rest : text, lexicon)]),
    )
    const opposite = stated(text.toLowerCase().match(patternOf(lexicon.opposites)))
    return {
      ...(read as Record<(typeof READERS)[number][0], Stated[]>),
      amount,
      date,
      name: [...name, ...stated(text.match(PARTY))],
      opposite,
    }
  })
  const changes = FACT_KINDS.flatMap((kind): FactChange[] => {
    const only = (a: Stated[], b: Stated[]): string[] => [
      ...new Set(surplus(a, b, ({ key }) => key).map(({ text }) => text)),
    ]
    const [lost, gained] = [only(old![kind], now![kind]), only(now![kind], old![kind])]
    const isSwap = (): boolean =>
      lexicon.opposites.some((set) => [lost, gained].every((words) => words.some((word) => set.includes(word))))
    if (kind === 'opposite' ? !isSwap() : lost.length + gained.length === 0) return []
    const [from = '', to = ''] = [lost, gained].map(
      (texts) => texts.slice(0, MOST_NAMED).join(', ') + (texts.length > MOST_NAMED ? '…' : ''),
    )
    return [{ kind, from, to }]
  })
  const [from, to] = [passage.deleted.trim(), passage.inserted.trim()]
  if (negatesByPrefix(from, to, lexicon)) changes.unshift({ kind: 'negation', from, to })
  // A month is also one of a set of opposites.
  return changes.filter(({ kind }, i) => kind !== 'opposite' || i === 0)
}

/** Whether the change only gives the paragraph another typed number. */
export function renumbers(passage: Passage): boolean {
  const [old, now] = sides(passage)
  return (
    [old, now].every((text) => TYPED_NUMBER.test(text)) &&
    old !== now &&
    old.replace(TYPED_NUMBER, '') === now.replace(TYPED_NUMBER, '')
  )
}

/** What alone a change alters, where that is no word. */
export function triviality(passage: Passage): 'spacing' | 'punctuation' | undefined {
  if (passage.deleted === passage.inserted) return undefined
  const [old, now] = sides(passage)
  if (old.replace(/\s/g, '') === now.replace(/\s/g, '')) return 'spacing'
  const words = (text: string): string =>
    tokensOf(text.normalize('NFKC'))
      .filter((token) => !/^(?![%‰&§])[\p{P}\s]$/u.test(token))
      .join('')
      .replaceAll('’', "'")
  return words(old) === words(now) ? 'punctuation' : undefined
}
