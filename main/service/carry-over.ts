import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { ORIGINAL, type Place } from '../core/block.ts'
import { anchorAt } from '../core/edit/anchor.ts'
import { carryOwnEdits } from '../core/edit/carry-own.ts'
import { Drafts } from '../core/edit/drafts.ts'
import type { LEFT_BEHIND_CAUSES } from '../core/edit/left-behind.ts'
import { originOf } from '../core/edit/origins.ts'
import { isOwnEdit } from '../core/edit/own.ts'
import { repeatKey } from '../core/edit/phrase.ts'
import { Review } from '../core/edit/review.ts'
import { asProposed, reworded } from '../core/edit/reword.ts'
import type { Proposal, Suggestion } from '../core/edit/suggestion.ts'
import { locationsOf } from '../core/location.ts'
import { openDocument } from '../docx/document.ts'
import { readInputFile, writeFileAtomically } from '../platform/files.ts'
import { IgnoredStore } from '../store/ignored.ts'
import { ReviewStore } from '../store/review.ts'
import { SessionStore } from '../store/sessions.ts'
import { toCard, type Card } from './cards.ts'
import type { Carrying } from './carrier.ts'
import type { Session } from './session.ts'
import type { Workspace } from './workspace.ts'

export interface LeftBehind {
  /** As it stood in the earlier draft. */
  card: Card
  cause: keyof typeof LEFT_BEHIND_CAUSES
  /** Where its text stands now, if it does. */
  place: Place | null
}

export interface CarriedOver {
  decisions: number
  leftBehind: number
}

/** An earlier suggestion, with what was first proposed in it as that reads in the new draft. */
interface Moved {
  earlier: Suggestion
  proposal: Proposal
}

function move(suggestion: Suggestion, old: Review, drafts: Drafts): Proposal | LeftBehind['cause'] {
  const { op, seen, word, related, ...rest } = asProposed(suggestion)
  const { id: _id, decision: _decision, acceptedAt: _at, rejectedBecause: _because, ...description } = rest
  if (!('anchor' in op) || op.anchor.covered.some(({ source }) => source !== ORIGINAL)) return 'not-portable'
  const place = drafts.move(old.placeOf(suggestion))
  if (!place) return 'text-changed'
  const block = drafts.after.block(place.block)!
  const around = word && { start: word.start + place.start - seen.start, end: word.end + place.start - seen.start }
  const isSameWord = around && block.text.slice(around.start, around.end) === seen.text.slice(word.start, word.end)
  return {
    ...description,
    op: { ...op, anchor: anchorAt(block, place) },
    seen: { text: block.text, start: place.start, end: place.end },
    word: isSameWord ? around : undefined,
    related: related?.flatMap((other) => drafts.move(other) ?? []),
  }
}

/** What the other places of a conflict say. */
function rivalTexts({ related = [] }: Proposal, review: Review): string {
  const texts = related.map(({ block, start, end }) => review.baseBlock(block)?.text.slice(start, end) ?? '')
  return JSON.stringify([...new Set(texts)].sort())
}

/** Why an accepted suggestion no longer holds, though its own text is as it was. */
function objection(
  { earlier, proposal }: Moved,
  old: Review,
  session: Session,
  wasLookedFor: boolean,
): LeftBehind['cause'] | null {
  const now = wasLookedFor ? session.twinOf(proposal) : proposal
  if (!now) return 'finding-gone'
  // A rule vouches for what it proposes again, but not for a person's own way of settling a conflict.
  const isVouchedFor = wasLookedFor && !earlier.proposed
  return isVouchedFor || rivalTexts(earlier, old) === rivalTexts(now, session.review) ? null : 'finding-changed'
}

/** As one undo step. Gives those that no longer fit; what the person has decided anew in the meantime stands. */
function decideAgain(session: Session, moved: readonly Moved[]): Moved[] {
  const added = session.propose(
    moved.map(({ proposal }) => proposal),
    { evenIgnored: true },
  )
  const byOp = new Map(added.map((suggestion) => [suggestion.op, suggestion]))
  const byId = new Map(
    moved
      .filter(({ earlier }) => earlier.decision !== 'pending')
      .sort((a, b) => (a.earlier.acceptedAt ?? 0) - (b.earlier.acceptedAt ?? 0))
      .map((each) => [(byOp.get(each.proposal.op) ?? session.twinOf(each.proposal))?.id ?? 0, each]),
  )
  const unfit: Moved[] = []
  session.decisions.step([...byId.keys()], (suggestion) => {
    const each = byId.get(suggestion.id)!
    const { decision, rejectedBecause, proposed, op } = each.earlier
    if (suggestion.decision !== 'pending') return null
    if (decision === 'rejected') return { ...suggestion, decision, rejectedBecause }
    const accepted = session.review.accept(
      proposed && op.kind === 'text' ? reworded(suggestion, op.replacement) : suggestion,
    )
    if (!accepted) unfit.push(each)
    return accepted
  })
  return unfit
}

function carryOutcomes(workspace: Workspace, { from, session, drafts }: Carrying): void {
  const store = new ReviewStore(workspace.database, from)
  for (const checker of workspace.checkers.filter(({ carriesOver }) => carriesOver)) {
    const settled = [...store.outcomes(checker.id)].filter(
      ([id, { state }]) => state !== 'failed' && drafts.isUnchanged(id),
    )
    for (const alike of Map.groupBy(settled, ([, outcome]) => JSON.stringify(outcome)).values()) {
      const blocks = alike.map(([id]) => drafts.pairs.get(id)!.id)
      session.record(checker.id, blocks, alike[0]![1])
    }
  }
}

/**
 * Brings an earlier draft's decisions into a session. With `results`, the model's undecided findings and its coverage
 * come too, for paragraphs that have not changed, and so does whatever the features carry. Until all is done, the
 * offer stands.
 */
export async function carryOver(workspace: Workspace, session: Session, results: boolean): Promise<CarriedOver> {
  const sessions = new SessionStore(workspace.database)
  const from = sessions.get(session.id)?.carryFrom
  if (!from) return { decisions: 0, leftBehind: 0 }
  const source = await openDocument(await readInputFile(workspace.copyPathOf(from)), session.name)
  const old = new Review(source, new ReviewStore(workspace.database, from).suggestions())
  const drafts = new Drafts(source, session.document)
  const typed = carryOwnEdits(old, drafts)
  const decided = old
    .suggestions()
    .filter((suggestion) => !isOwnEdit(suggestion) && !typed.absorbed.has(suggestion))
    .filter((suggestion) => ['accepted', 'rejected'].includes(old.stateOf(suggestion)))
  const open = old
    .suggestions()
    .filter(({ decision, ...s }) => results && decision === 'pending' && originOf(s).isCostly)
    .filter((suggestion) => drafts.isUnchanged(old.placeOf(suggestion).block))

  const sources = new Set(decided.filter(({ decision }) => decision === 'accepted').map((each) => each.source))
  const looked = await Promise.all(workspace.carriers.flatMap((each) => each.findAgain?.(session, sources) ?? []))
  const lookedFor = new Set(looked.flat())
  // Throws if the document was closed in the meantime.
  workspace.session(session.id)
  const ignored = new IgnoredStore(workspace.database)
  for (const entry of ignored.list(from)) if (entry.session) ignored.add({ ...entry, session: session.id })
  const silenced = new Set(ignored.list(session.id).map((entry) => entry.repeatKey))

  const locations = locationsOf(source.blocks)
  const leftBehind: LeftBehind[] = []
  const leave = (earlier: Suggestion, cause: LeftBehind['cause']): void => {
    const card = toCard(old, locations, earlier)
    if (earlier.decision !== 'pending') leftBehind.push({ card, cause, place: drafts.move(card.place) })
  }
  const moved: Moved[] = []
  for (const earlier of [...decided, ...open]) {
    const proposal = move(earlier, old, drafts)
    if (typeof proposal === 'string') {
      leave(earlier, proposal)
      continue
    }
    const isSilenced = silenced.size > 0 && silenced.has(repeatKey(proposal))
    const cause =
      earlier.decision === 'accepted' &&
      objection({ earlier, proposal }, old, session, lookedFor.has(earlier.source) && !isSilenced)
    if (cause) leave(earlier, cause)
    else if (earlier.decision !== 'pending' || !isSilenced) moved.push({ earlier, proposal })
  }
  for (const { earlier } of decideAgain(session, moved)) leave(earlier, 'overlaps')
  session.write(typed.proposals)
  for (const earlier of typed.lost) leave(earlier, 'text-changed')

  if (results) {
    carryOutcomes(workspace, { from, session, drafts })
    for (const carrier of workspace.carriers) await carrier.carry?.({ from, session, drafts })
  }
  leftBehind.sort((a, b) => a.card.index - b.card.index || a.card.place.start - b.card.place.start)
  if (leftBehind.length > 0) await writeFileAtomically(listPath(session), JSON.stringify(leftBehind))
  sessions.endCarryOffer(session.id)
  return { decisions: decided.length + typed.absorbed.size - leftBehind.length, leftBehind: leftBehind.length }
}

function listPath({ folder }: Session): string {
  return join(folder, 'left-behind.json')
}

/** What the last carry-over left behind, until the person dismisses the list. */
export async function leftBehindIn(session: Session): Promise<LeftBehind[]> {
  return JSON.parse(await readFile(listPath(session), 'utf8').catch(() => '[]')) as LeftBehind[]
}

export function dismissLeftBehind(session: Session): Promise<void> {
  return rm(listPath(session), { force: true })
}
