import { Review } from '../../core/edit/review.ts'
import type { WordDocument } from '../../docx/document.ts'
import type { Carrier } from '../../service/carrier.ts'
import type { Workspace } from '../../service/workspace.ts'
import { ReviewStore } from '../../store/review.ts'
import { Bank, LATEST, storeOf, type BankStore } from './bank.ts'
import { placeOf } from './parser/parse.ts'
import { readNumbering } from './parser/syntax.ts'
import { figuresIn, type Question } from './question.ts'
import { linesOf } from './scan/ledger.ts'

/** Adding a question renumbers those after it, and their figures. */
const withoutNumbers = (text: string): string => text.slice(readNumbering(text)?.length).replace(/⟦\d+⟧|\s+/g, '')

const wordingOf = ({ content, options }: Question): string => withoutNumbers([content, ...options].join('\0'))

function withFiguresOf<Value>(value: Value, from: number[], to: number[]): Value {
  const renumbered = JSON.stringify(value).replace(/⟦(\d+)⟧/g, (mark, number: string) => {
    const figure = to[from.indexOf(Number(number))]
    return figure ? `⟦${figure}⟧` : mark
  })
  return JSON.parse(renumbered) as Value
}

/** What a model found is found again where its lines still stand, and the rest is left to be scanned. */
function carryScan(earlier: Bank, later: Bank): void {
  const scan = earlier.scan()
  if (!scan || later.scan()) return
  const [before, after] = [earlier, later].map(({ sheet }) => sheet.lines.map(({ text }) => text)) as [
    string[],
    string[],
  ]
  const starts = Map.groupBy(after.keys(), (line) => withoutNumbers(after[line]!))
  const figuresOn = (lines: string[]): number[] => [...lines.join('').matchAll(/⟦(\d+)⟧/g)].map(([, n]) => Number(n))
  const taken = new Set<number>()
  for (const question of earlier.store.all('question').values()) {
    const lines = linesOf(question).map((line) => before[line]!)
    const isCopy = (start: number): boolean =>
      !taken.has(start) && lines.every((text, at) => withoutNumbers(after[start + at] ?? '') === withoutNumbers(text))
    const first = starts.get(withoutNumbers(lines[0]!))?.find(isCopy)
    if (first === undefined) continue
    const place = placeOf(later.sheet, first, first + lines.length - 1)
    const moved = withFiguresOf(question, figuresOn(lines), figuresOn(after.slice(first, first + lines.length)))
    later.store.put('question', place.id, {
      ...moved,
      ...place,
      number: readNumbering(after[first]!)?.number ?? question.number,
    })
    for (const line of linesOf(place)) taken.add(line)
  }
  const open = later.parsed.unread.filter((line) => !taken.has(line))
  later.store.put('scan', LATEST, {
    ...scan,
    shape: later.shape,
    scope: 'rest',
    total: open.length + taken.size,
    open,
    failed: [],
  })
}

/** Each earlier question with its later self. The next draft may have our fixes in it, or may not. */
function pairsOf(earlier: Bank, later: Bank): Map<string, [Question, Question]> {
  const pairs = new Map<string, [Question, Question]>()
  const taken = new Set<string>()
  const [before, after] = [earlier, later].map((bank) => [bank.found(), bank.unedited().found()])
  for (const olds of before!) {
    for (const news of after!) {
      const alike = Map.groupBy(news, wordingOf)
      for (const old of olds.filter(({ id }) => !pairs.has(id))) {
        const twin = alike.get(wordingOf(old))?.find(({ id }) => !taken.has(id))
        if (!twin) continue
        pairs.set(old.id, [old, twin])
        taken.add(twin.id)
      }
    }
  }
  return pairs
}

function carryBank(earlier: Bank, later: Bank): void {
  carryScan(earlier, later)
  const pairs = pairsOf(earlier, later)
  const [from, to] = [earlier.store, later.store]
  // A question that has gone keeps its mark in a past exam, under an id that no later one can have.
  const idOf = (id: string): string => pairs.get(id)?.[1].id ?? `gone:${id}`
  const rekeyed = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).map(([id, value]) => [idOf(id), value]))

  // Work that was already done in the later draft stays.
  const [corrections, progress] = [to.all('correction'), to.progress()]
  for (const [id, correction] of earlier.corrections()) {
    const [old, twin] = pairs.get(id) ?? []
    if (old && twin && !corrections.has(twin.id))
      to.put('correction', twin.id, withFiguresOf(correction, figuresIn(old), figuresIn(twin)))
  }
  for (const [id, made] of Object.entries(from.progress()))
    if (pairs.has(id) && !progress[idOf(id)]) to.saveProgress(idOf(id), made)
  for (const mock of from.all('mock').values()) {
    const { questions, responses, marks } = mock
    to.put('mock', mock.id, {
      ...mock,
      questions: questions.map(idOf),
      responses: rekeyed(responses),
      marks: rekeyed(marks),
    })
  }
  const position = from.all('position').get(LATEST)
  if (position && to.all('position').size === 0) to.put('position', LATEST, idOf(position))
}

function workIn(store: BankStore): number {
  const records = (['correction', 'mock', 'question'] as const).map((kind) => store.all(kind).size)
  return records.reduce((sum, size) => sum + size, Object.keys(store.progress()).length)
}

/** Edits, progress and past exams follow the questions whose wording has not changed. */
export function examCarrier(workspace: Workspace, bankOf: (session: string) => Bank): Carrier {
  return {
    count: (session) => workIn(storeOf(workspace, session)),
    carry({ from, session, drafts }) {
      const store = storeOf(workspace, from)
      if (workIn(store) === 0) return
      const document = drafts.before as WordDocument
      const earlier = new Bank(
        store,
        document,
        new Review(document, new ReviewStore(workspace.database, from).suggestions()),
      )
      store.atomically(() => carryBank(earlier, bankOf(session.id)))
      workspace.emit({ type: 'exam-carried', session: session.id })
    },
  }
}
