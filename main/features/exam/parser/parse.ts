import type { Block } from '../../../core/block.ts'
import { evidentDoubts, type Question } from '../question.ts'
import { tellingEmphasis } from './choice.ts'
import type { Draft } from './draft.ts'
import { groupLines } from './grouping.ts'
import { interpret } from './interpret.ts'
import { marked, type Emphasis } from './marked-text.ts'
import type { Evidence } from './parts.ts'
import type { Sheet } from './sheet.ts'
import { hasBracketedAnswer } from './stem.ts'
import { readHeading, splitFields } from './syntax.ts'
import { EXAM_WORDS, isAsking } from './vocabulary.ts'

export interface Parsed {
  questions: Question[]
  /** Lines that are neither in a question nor a heading, key or passage. */
  unread: number[]
}

/** Where a question stands: its id, paragraphs and lines. */
export function placeOf({ lines }: Sheet, first: number, last: number): Pick<Question, 'id' | 'source' | 'lines'> {
  const source = [...new Set(lines.slice(first, last + 1).flatMap((line) => line.blocks))]
  let start = first
  while (lines[start - 1]?.blocks[0] === source[0]) start--
  return { id: first === start ? source[0]! : `${source[0]}+${first - start}`, source, lines: [first, last] }
}

export function canDraw(sheet: Sheet): (figure: number) => boolean {
  return (figure) => sheet.figure(figure).kind !== 'opaque'
}

function markingHabit(drafts: Draft[]): Emphasis | undefined {
  const used = drafts.flatMap(({ options }) => (options.length > 1 && tellingEmphasis(options)) || [])
  const [commonest] = [...Map.groupBy(used, (emphasis) => emphasis).values()].sort((a, b) => b.length - a.length)
  return commonest?.[0]
}

/** A numbered item with no answer is a question only in the company of others: a contract has blanks and lists too. */
function admitted(sheet: Sheet, evidence: Evidence[]): Evidence[] {
  const shareOf = (...kinds: Evidence[]): number =>
    evidence.filter((one) => kinds.includes(one)).length / evidence.length
  const saysSo = sheet.lines.slice(0, 5).some(({ text }) => text.length < 60 && EXAM_WORDS.test(text))
  if (saysSo || shareOf('sure') >= 0.3) return ['sure', 'asks', 'shaped']
  if (shareOf('sure', 'asks') < 0.5 || evidence.length < 2) return ['sure']
  return ['sure', 'asks', 'shaped']
}

/** A paper is often followed by its worked solutions, which repeat each question. The copy with the answer is kept. */
function withoutBlankCopies(questions: Question[], keyTitles: number[]): Question[] {
  const keyOf = ({ number, type, content, options }: Question): string =>
    [number, type, content.replace(/[\s\p{P}]/gu, '').slice(0, 6), options].join()
  const answered = Map.groupBy(
    questions.filter(({ answer, number }) => answer !== null && number !== null),
    keyOf,
  )
  return questions.filter((question) => {
    const title = question.answer === null ? keyTitles.find((line) => line > question.lines[1]) : undefined
    return title === undefined || !answered.get(keyOf(question))?.some(({ lines }) => lines[0] > title)
  })
}

/** Finds the questions of a document without a model. */
export function parseQuestions(sheet: Sheet): Parsed {
  const { drafts, understood } = groupLines(sheet.lines)
  const keyTitles = [...understood].filter((line) => readHeading(sheet.lines[line]!)?.kind === 'key')
  const habit = markingHabit(drafts)
  const readings = drafts
    .map((draft) => ({ draft, ...interpret(draft, habit) }))
    .filter(
      ({ draft, evidence }) =>
        evidence === 'sure' || draft.section.heading?.kind !== 'instructions' || draft.options.length > 1,
    )
  const kinds = admitted(
    sheet,
    readings.map(({ evidence }) => evidence),
  )
  const questions = readings
    .filter(({ evidence }, at) => kinds.includes(evidence) || (kinds.length > 1 && isBetweenQuestions(readings, at)))
    .map(({ draft, question, doubts }): Question => {
      for (let line = draft.first; line <= draft.last; line++) understood.add(line)
      const place = placeOf(sheet, draft.first, draft.last)
      return {
        ...question,
        ...place,
        id: draft.isGap ? `${place.id}#${draft.numbering!.number}` : place.id,
        number: draft.numbering?.number ?? null,
        foundBy: 'parser',
        answerSource: question.answer === null ? null : 'document',
        doubts: [...new Set([...doubts, ...evidentDoubts(question, canDraw(sheet))])],
      }
    })
  return {
    questions: withoutBlankCopies(questions, keyTitles),
    unread: [...sheet.lines.keys()].filter((line) => !understood.has(line)),
  }
}

/** Whether an item carries on the count from a question to a question, though nothing else shows that it is one. */
function isBetweenQuestions(readings: { draft: Draft; evidence: Evidence }[], at: number): boolean {
  const number = readings[at]!.draft.numbering?.number
  const isNeighbour = (step: number): boolean =>
    readings[at + step]?.evidence === 'sure' && readings[at + step]!.draft.numbering?.number === number! + step
  return readings[at]!.draft.stem.length > 0 && isNeighbour(-1) && isNeighbour(1)
}

const GLANCE = 300

/** A glance at the first paragraphs, cheap enough for every document that is opened. */
export function looksLikeBank(blocks: readonly Block[]): boolean {
  const lines = blocks
    .slice(0, GLANCE)
    .flatMap(({ label, text }) => `${label ?? ''}${text.slice(0, 2000)}`.split('\n', 50))
  const isTelling = (line: string, at: number): boolean =>
    hasBracketedAnswer(line) ||
    splitFields(marked(line)).fields.some(({ name }) => name === 'answer') ||
    (/^\s*A[.．、)]/.test(line) && isAsking(lines[at - 1] ?? ''))
  return lines.filter(isTelling).length >= 3
}
