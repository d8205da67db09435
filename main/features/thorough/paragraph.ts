import { overlaps, type Block, type Span } from '../../core/block.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { PERSON } from '../../core/edit/origins.ts'
import { proposalFrom, type Finding, type Level, type Proposal, type Suggestion } from '../../core/edit/suggestion.ts'
import { factChange } from '../../core/gates/facts.ts'
import type { Hold } from '../../core/gates/index.ts'
import { reopens } from '../../core/gates/repeats.ts'
import { voiceChange, type Voice } from '../../core/gates/voice.ts'
import type { Outcome } from '../../core/outcome.ts'
import { cutText } from '../../core/text/chunks.ts'
import { inSentence, sentenceEnds } from '../../core/text/sentences.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import { lexicon } from '../../platform/lexicon.ts'
import type { Session } from '../../service/session.ts'
import type { ProseAccess } from '../checks/index.ts'
import type { Habits } from './habits.ts'
import type { AnswerTo, Question } from './reading/questions.ts'
import type { Fix } from './reading/reader.ts'
import { categoryOf, reasonFor } from './reasons.ts'
import { addToTally, cutFor, type Tally } from './strictness.ts'

/** The id of the checker, and the source of its suggestions. */
export const THOROUGH = 'thorough'

export interface Reading {
  session: Session
  level: Level
  prose: ProseAccess
  habits: Habits
  voice: Voice
  tally: Tally
  hasModel(language: Language): boolean
  ask<Asked extends Question>(question: Asked): Promise<AnswerTo<Asked>>
}

type Prose = Exclude<ReturnType<ProseAccess['read']>, Outcome>
type Found = Proposal & { edit: Edit; isSure: boolean }

const LONGEST_SENTENCE: Record<Language, number> = { zh: 120, en: 400 }
/** The most that the rest of the document can add to a score. */
const MOST_SUPPORT = 0.8
/** The quick rules that go by chance, where the model knows better. */
const GUESSING_RULES = ['en-spelling', 'zh-near-word']
const WEIGHED_RULES = ['zh-near-word', 'zh-grammar', 'zh-particle', 'en-wrong-word', 'en-harper']
/** A fix must cost the sentence this much likelihood, as a logarithm, to be taken back. */
const LEAST_GAIN = -4

const NO_MODEL: Record<Language, Bilingual> = {
  zh: { en: 'The model for Chinese is not downloaded.', zh: '尚未下载中文模型。' },
  en: { en: 'The model for English is not downloaded.', zh: '尚未下载英文模型。' },
}
export const NOT_DOWNLOADED = 'not-downloaded'

const LESS_LIKELY = { en: 'The sentence reads worse with this change.', zh: '这样修改后，句子反而不通顺。' }
const BETTER_FIX = { en: 'The context calls for another correction.', zh: '根据上下文，另一种改法更合适。' }

/** A quick rule's fix on which the model has a say. */
export function isWeighed({ source }: Pick<Suggestion, 'source'>): boolean {
  return GUESSING_RULES.includes(source) || WEIGHED_RULES.includes(source)
}

function sentencesIn(text: string, language: Language): Span[] {
  return sentenceEnds(text).flatMap((end, i, ends) => {
    const start = ends[i - 1] ?? 0
    return cutText(text.slice(start, end), LONGEST_SENTENCE[language]).map((piece) => {
      const sentence = text.slice(start + piece.start, start + piece.end)
      const from = start + piece.start + sentence.length - sentence.trimStart().length
      return { start: from, end: from + sentence.trim().length }
    })
  })
}

const moved = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by })
const widened = ({ start, end }: Span, by: number): Span => ({ start: start - by, end: end + by })

/** `fix` counts in the visible text. */
function isExcused(fix: Fix, { visible, unproofed, quoted, setOff }: Prose, { prose }: Reading): boolean {
  const near = fix.start === fix.end ? widened(fix, 1) : fix
  const isIn = (spans: readonly Span[]): boolean => spans.some((span) => overlaps(span, near))
  // Someone else's grammar is not ours to mend, but a typo in a quotation is the typist's.
  const isTypo = categoryOf(fix) === 'spell'
  // The model saw no picture or equation, so it may miss a word where one stands.
  const isByAtom = visible.block.atoms.some(
    ({ at, kind }) => kind !== 'note' && overlaps(widened(fix, 3), { start: at, end: at }),
  )
  const isTerm = isIn(setOff) && !/\p{sc=Han}/u.test(fix.replacement)
  return isIn(unproofed) || (!isTypo && isIn(quoted)) || isTerm || isByAtom || prose.isInDictionary(visible.text, fix)
}

function holdOf(block: Block, edit: Finding & Edit, { session, voice }: Reading): Hold | undefined {
  const held = (gate: string, reason: Bilingual | null): Hold | undefined => (reason ? { gate, reason } : undefined)
  // Undoing an accepted fix goes round in circles, but what a person typed may well be a slip.
  const isTypedIn = session.review.suggestionsIn(block.id).some(({ source }) => source === PERSON)
  return (
    held('repeats', isTypedIn ? null : reopens(session.review, block, edit)) ??
    held('facts', factChange(block.text, edit, lexicon())) ??
    // A provider drops 的 and 了 by taste; here one is reported only where it breaks the sentence.
    held('voice', voiceChange(block.text, edit, { ...voice, keepParticles: false }, lexicon()))
  )
}

async function findIn(block: Block, prose: Prose, language: Language, reading: Reading): Promise<Found[]> {
  const { visible } = prose
  const found: Found[] = []
  for (const span of sentencesIn(visible.text, language)) {
    const text = visible.text.slice(span.start, span.end)
    const fixes = text ? await reading.ask({ language, text }) : []
    addToTally(reading.tally, language, text, fixes)
    for (const local of fixes) {
      const cut = cutFor(local, language, reading.level, reading.tally)
      const isSure = local.score + MOST_SUPPORT >= cut && local.score + reading.habits.supportFor(text, local) >= cut
      const fix = { ...local, ...moved(local, span.start), word: moved(local.word, span.start) }
      const { start, end, replacement } = fix
      const edit = (isSure || fix.fault === 'misspelt') && visible.editBack({ start, end, replacement })
      if (!edit || isExcused(fix, prose, reading)) continue
      const description = {
        category: categoryOf(fix),
        reason: reasonFor(text, local),
        word: visible.spanBack(fix.word),
      }
      const finding = { block: block.id, ...edit, ...description, source: THOROUGH }
      const heldBack = holdOf(block, finding, reading)
      found.push({ ...proposalFrom(block, finding), ...(heldBack && { heldBack }), edit, isSure })
    }
  }
  return found
}

/** The undecided fixes that quick rules made for this very text. */
function quickFixesIn(block: Block, { review }: Session): { suggestion: Suggestion; edit: Edit }[] {
  return review.suggestionsIn(block.id).flatMap((suggestion) => {
    const { op, seen, source } = suggestion
    const isOpen = /^(?:zh|en)-/.test(source) && seen.text === block.text && review.stateOf(suggestion) === 'pending'
    return isOpen && op.kind === 'text'
      ? { suggestion, edit: { start: seen.start, end: seen.end, replacement: op.replacement } }
      : []
  })
}

function holdBack(session: Session, { id, decision: _decision, ...proposal }: Suggestion, reason: Bilingual): void {
  if (session.review.suggestion(id)?.decision !== 'pending') return
  session.withdraw([id])
  session.propose([{ ...proposal, heldBack: { gate: 'context', reason } }])
}

/** Settles between the model's fixes and the quick rules', so that one fault gets one fix. Returns the model's that stand. */
async function reconcile(block: Block, language: Language, found: Found[], reading: Reading): Promise<Found[]> {
  const { session } = reading
  const outranked = new Set<Found>()
  for (const { suggestion, edit } of quickFixesIn(block, session)) {
    const rival = found.find((own) => !own.heldBack && overlaps(widened(own.edit, 1), edit))
    if (rival && session.twinOf(rival)?.id === suggestion.id) continue
    if (rival && GUESSING_RULES.includes(suggestion.source) && (rival.isSure || overlaps(rival.edit, edit))) {
      rival.isSure = true
      holdBack(session, suggestion, BETTER_FIX)
    } else if (
      WEIGHED_RULES.includes(suggestion.source) &&
      (await reading.ask({ language, ...inSentence(block.text, edit) })) < LEAST_GAIN
    ) {
      holdBack(session, suggestion, LESS_LIKELY)
    } else if (rival) outranked.add(rival)
  }
  const replacesHeld = ({ edit }: Found): boolean =>
    session.review
      .suggestionsIn(block.id)
      .some(({ heldBack, seen }) => heldBack?.gate === 'context' && seen.text === block.text && overlaps(seen, edit))
  return found.filter((own) => (own.isSure || replacesHeld(own)) && !outranked.has(own))
}

/** Reads one paragraph as it stands, and brings its suggestions into line with what the model says of it. */
export async function readParagraph(block: Block, reading: Reading): Promise<Outcome> {
  const { session } = reading
  const prose = reading.prose.read(block)
  if ('state' in prose) return prose
  const { language } = prose
  if (language && !reading.hasModel(language))
    return { state: 'skipped', code: NOT_DOWNLOADED, message: NO_MODEL[language] }

  const found = language ? await reconcile(block, language, await findIn(block, prose, language, reading), reading) : []
  const proposals = found.map(({ edit: _edit, isSure: _isSure, ...proposal }) => proposal)
  const foundAgain = new Set(proposals.map((proposal) => session.twinOf(proposal)?.id))
  const earlier = session.review
    .suggestionsIn(block.id)
    .filter(({ id, source }) => source === THOROUGH && !foundAgain.has(id))
  session.withdraw(earlier.map(({ id }) => id))
  if (proposals.length > 0) session.propose(proposals)
  return { state: 'checked' }
}
