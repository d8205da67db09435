import { z } from 'zod'
import type { Place } from '../../core/block.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { splitEdit } from '../../core/edit/split-edit.ts'
import { proposalFrom, type Finding, type Proposal } from '../../core/edit/suggestion.ts'
import { StetError } from '../../core/errors.ts'
import { holdOf, type Gates, type Hold } from '../../core/gates/index.ts'
import type { Voice } from '../../core/gates/voice.ts'
import type { Masker } from '../../core/masking.ts'
import { languageOf, type Language } from '../../core/wording.ts'
import type { Model } from '../../llm/types.ts'
import { lexicon } from '../../platform/lexicon.ts'
import { readPrompt } from '../../platform/prompts.ts'
import type { Session } from '../../service/session.ts'
import { Passage } from './passage.ts'
import { INSTRUCTIONS, LANGUAGE_NAMES, type Task } from './tasks.ts'

export interface Asking {
  /** In the text as it reads now. */
  places: Place[]
  task: Task
  question: string
  /** Of the interface. */
  language: Language
}

export interface Answered {
  /** The suggestions that hold the answer, those that a gate held back last. */
  ids: number[]
  held: number
  answer: string
}

const MOST_CHARACTERS = 6000
const LONGEST_ANSWER = 2000
const NO_REASON = { en: 'The model gave no reason.', zh: '模型未说明理由。' }

const answerSchema = z.object({
  passages: z.array(z.object({ index: z.int(), text: z.string() })).default([]),
  answer: z.string().default(''),
})

/** The other gates compare words, which a translation changes by design. 120万 is 1.2 million, so only digits count. */
function lostFigure(text: string, { start, end, replacement }: Edit): Hold | null {
  const figuresIn = (part: string): string[] => part.normalize('NFKC').match(/\d+(?:[.,]\d+)*/g) ?? []
  const digits = (figure: string): string => figure.replace(/[.,]/g, '').replace(/^0+|0+$/g, '')
  const kept = new Set(figuresIn(replacement).map(digits))
  // A month or a small number may be spelt out.
  const lost = figuresIn(text.slice(start, end)).find((figure) => !(Number(figure) <= 12) && !kept.has(digits(figure)))
  if (!lost) return null
  return { gate: 'facts', reason: { en: `The translation lacks the figure ${lost}.`, zh: `译文中缺少数字 ${lost}。` } }
}

function passagesAt({ review }: Session, places: readonly Place[], masker: Masker | undefined): Passage[] {
  const passages = places.flatMap(({ block: id, start, end }) => {
    const block = review.block(id)
    if (!block?.text.slice(start, end).trim()) return []
    const unseen = review.textRuns(id).filter(({ format }) => format.hidden)
    return new Passage(block, { start, end: Math.min(end, block.text.length) }, unseen, masker)
  })
  const length = passages.reduce((sum, { span }) => sum + span.end - span.start, 0)
  if (length > 0 && length <= MOST_CHARACTERS) return passages
  throw new StetError('selection-size', {
    en: `Select between 1 and ${MOST_CHARACTERS} characters. For more, press Review and choose the selection.`,
    zh: `请选择 1 至 ${MOST_CHARACTERS} 个字符。更长的内容请点击“审阅”并选择所选范围。`,
  })
}

function proposalsFor(
  passage: Passage,
  edits: Edit[],
  task: Task,
  reason: Finding['reason'],
  gates: Gates,
): Proposal[] {
  const { block } = passage
  const parts = task === 'proofread' ? edits.flatMap((edit) => splitEdit(block.text, edit)) : edits
  return parts.map((edit, i) => {
    const finding = { block: block.id, ...edit, category: INSTRUCTIONS[task].category, reason, source: 'model' }
    const heldBack = task === 'translate' ? lostFigure(block.text, edit) : holdOf(block, finding, gates)
    const proposal = proposalFrom(block, finding)
    // Two parts with only a note's mark between them must not outdate each other.
    if (proposal.op.kind === 'text' && (parts[i - 1]?.end === edit.start || parts[i + 1]?.start === edit.end))
      proposal.op.home = gates.review.placeOf({ id: 0, op: proposal.op }).end
    return { ...proposal, heldBack: heldBack ?? undefined }
  })
}

/** Puts one question about a selection to a model, and proposes its answer. */
export async function askAbout(
  session: Session,
  { places, task, question, language }: Asking,
  { model, masker, voice, signal }: { model: Model; masker?: Masker; voice: Voice; signal: AbortSignal },
): Promise<Answered> {
  const passages = passagesAt(session, places, masker)
  const written =
    languageOf(passages.map(({ block, span }) => block.text.slice(span.start, span.end)).join(' ')) ?? language
  const detail = task === 'translate' ? LANGUAGE_NAMES[written === 'zh' ? 'en' : 'zh'] : question
  const reply = await model.ask({
    system: readPrompt('ask', { task: INSTRUCTIONS[task].text(detail), language: LANGUAGE_NAMES[language] }),
    user: JSON.stringify({ passages: passages.map(({ shown }, index) => ({ index, ...shown })) }),
    tool: { name: 'answer', description: 'Returns the changed passages and the answer.', input: answerSchema },
    defaultTemperature: 0,
    signal,
  })
  signal.throwIfAborted()
  if (!reply.ok) throw new StetError(reply.failure.code, reply.failure.message)

  const first = passages[0]!
  const answer = first.restore(reply.value.answer).trim().slice(0, LONGEST_ANSWER).toWellFormed()
  const gates = { review: session.review, lexicon: lexicon(), voice, allowRewrites: task !== 'proofread' }
  const proposals = reply.value.passages.flatMap(({ index, text }) => {
    const edits = passages[index]?.editsFor(text)
    if (edits) return proposalsFor(passages[index]!, edits, task, answer || NO_REASON, gates)
    throw new StetError('answer-unusable', {
      en: 'The model’s answer would lose or move a field, a picture, a note’s mark or masked text, so it was not used.',
      zh: '模型的回答会丢失或移动域、图片、注释标记或已遮蔽的内容，因此未采用。',
    })
  })
  if (proposals.length === 0 && task === 'question' && answer) {
    const remark = { block: first.block.id, ...first.span, replacement: null, reason: answer, source: 'model' }
    proposals.push(proposalFrom(first.block, { ...remark, category: INSTRUCTIONS[task].category }))
  }
  session.propose(proposals, { evenIgnored: true })
  const [held, shown] = [true, false].map((isHeld) =>
    proposals.flatMap((proposal) => session.twinOf(proposal) ?? []).filter(({ heldBack }) => !!heldBack === isHeld),
  )
  return { ids: [...shown!, ...held!].map(({ id }) => id), held: held!.length, answer }
}
