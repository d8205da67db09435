import { basename } from 'node:path'
import { touchesLocked, type BlockId } from '../core/block.ts'
import { identityKeys, merge } from '../core/edit/identity.ts'
import { originOf } from '../core/edit/origins.ts'
import { isInEffect } from '../core/edit/others.ts'
import { repeatKey } from '../core/edit/phrase.ts'
import { Review } from '../core/edit/review.ts'
import { asProposed } from '../core/edit/reword.ts'
import type { Decision, Proposal, RejectionReason, Suggestion } from '../core/edit/suggestion.ts'
import { locationsOf, type Location } from '../core/location.ts'
import type { Outcome } from '../core/outcome.ts'
import { inLanguage } from '../core/wording.ts'
import type { WordDocument } from '../docx/document.ts'
import type { IgnoredStore } from '../store/ignored.ts'
import type { ReviewStore } from '../store/review.ts'
import { toCard, type Card } from './cards.ts'
import { Decisions } from './decisions.ts'
import type { Events, ServiceEvent } from './events.ts'
import { Runner } from './runner.ts'

type News = Omit<Events['suggestions'], 'session' | 'canUndo' | 'canRedo'>

export interface SessionParts {
  id: string
  path: string
  sha256: string
  folder: string
  copyPath: string
  document: WordDocument
  store: ReviewStore
  ignored: IgnoredStore
  emit: (event: ServiceEvent) => void
}

/** Keys that come closer together than this are announced as one change. */
const TYPING_PAUSE_MS = 500

/** One open document with its suggestions. Whatever changes is stored before it is announced. */
export class Session {
  readonly id: string
  readonly sha256: string
  /** The original, which is never written. */
  path: string
  /** For whatever else holds this document's text; removed when the document is forgotten. */
  readonly folder: string
  /** The private copy of the bytes that the session was made for. */
  readonly copyPath: string
  readonly document: WordDocument
  readonly review: Review
  readonly decisions: Decisions
  private readonly parts: SessionParts
  private readonly closing = new AbortController()
  private readonly idsByIdentity = new Map<string, number>()
  private readonly outcomesByChecker = new Map<string, Map<BlockId, Outcome>>()
  private readonly runners: Runner[] = []
  private readonly editListeners: (() => void)[] = []
  private cachedLocations?: Location[]
  private lastId = 0
  private isQuiet = false
  private unannounced?: { touched: Suggestion[]; timer: NodeJS.Timeout }

  constructor(parts: SessionParts) {
    this.parts = parts
    this.id = parts.id
    this.sha256 = parts.sha256
    this.path = parts.path
    this.folder = parts.folder
    this.copyPath = parts.copyPath
    this.document = parts.document
    this.review = new Review(parts.document, parts.store.suggestions())
    this.decisions = new Decisions(this.review, (changed, before) => this.publish(changed, before))
    for (const suggestion of [...this.review.suggestions(), ...this.review.others()]) this.register(suggestion)
  }

  get name(): string {
    return basename(this.path)
  }

  /** Aborts when the session closes. */
  get signal(): AbortSignal {
    return this.closing.signal
  }

  /** Stops all work at once, and resolves when it has ended. */
  async close(): Promise<void> {
    this.closing.abort()
    clearTimeout(this.unannounced?.timer)
    await Promise.all(this.runners.map((runner) => runner.idle()))
  }

  /** For one kind of long work, which then ends with the session. */
  runner(onReport?: () => void): Runner {
    const runner = new Runner(this.signal, onReport)
    this.runners.push(runner)
    return runner
  }

  /** Calls back whenever the document comes to read differently. */
  onEdit(listener: () => void): void {
    this.editListeners.push(listener)
  }

  /** By the index of each block. */
  get locations(): readonly Location[] {
    return (this.cachedLocations ??= locationsOf(this.document.blocks))
  }

  card(suggestion: Suggestion): Card {
    return toCard(this.review, this.locations, suggestion)
  }

  private register(suggestion: Suggestion): void {
    this.lastId = Math.max(this.lastId, suggestion.id)
    for (const key of identityKeys(asProposed(suggestion))) this.idsByIdentity.set(key, suggestion.id)
  }

  /** The suggestion that already says the same, in whatever state. */
  twinOf(proposal: Proposal): Suggestion | undefined {
    return identityKeys(this.madeSafe(proposal))
      .map((key) => this.review.suggestion(this.idsByIdentity.get(key) ?? 0))
      .find(Boolean)
  }

  /**
   * Adds proposals and returns the new suggestions. One that is known (even as rejected) or ignored is dropped.
   * With `accept` they take effect at once, as one undo step, and none is dropped.
   */
  propose(proposals: readonly Proposal[], { accept = false, evenIgnored = false } = {}): Suggestion[] {
    if (this.signal.aborted) return []
    const ignored = new Set((evenIgnored ? [] : this.parts.ignored.list(this.id)).map((entry) => entry.repeatKey))
    const added: Suggestion[] = []
    const merged: Suggestion[] = []
    for (const proposal of proposals.map((candidate) => this.madeSafe(candidate))) {
      const twin = accept ? undefined : this.twinOf(proposal)
      if (twin) {
        const combined = twin.decision === 'pending' ? merge(twin, proposal) : null
        if (combined) this.review.put([combined])
        if (combined) merged.push(combined)
      } else if (accept || ignored.size === 0 || !ignored.has(repeatKey(proposal))) {
        const suggestion: Suggestion = { ...proposal, id: this.lastId + 1, decision: 'pending' }
        this.register(suggestion)
        this.review.put([suggestion])
        added.push(suggestion)
      }
    }
    this.publish([...added, ...merged].map(({ id }) => this.review.suggestion(id)!))
    const ids = added.map(({ id }) => id)
    if (accept) this.decisions.step(ids, (suggestion) => this.review.accept(suggestion))
    return ids.map((id) => this.review.suggestion(id)!)
  }

  /** What a person wrote. It takes effect at once, as one undo step, and is left rejected when that is undone. */
  write(proposals: readonly Proposal[]): Suggestion[] {
    const added = proposals.map((proposal): Suggestion => ({ ...proposal, id: ++this.lastId, decision: 'rejected' }))
    this.review.put(added)
    return this.decisions.step(
      added.map(({ id }) => id),
      (suggestion) => this.review.accept(suggestion),
    )
  }

  /** Changes what was just written, within its undo step. False if another step has been taken since. */
  rewrite(id: number, { op, seen }: Proposal): boolean {
    const isVoid = op.kind === 'text' && op.replacement === '' && seen.start === seen.end
    if (!isVoid || !this.decisions.retract(id)) return this.decisions.revise(id, { op, seen })
    this.parts.store.remove([id])
    this.review.remove(this.review.suggestion(id)!)
    if (!this.isQuiet) this.announce({ cards: [], removed: [id], blocks: [], reshaped: false })
    return true
  }

  /** What `work` changes is stored at once, but announced after a pause: the window has drawn it already. */
  quietly<Result>(work: () => Result): Result {
    this.isQuiet = true
    try {
      return work()
    } finally {
      this.isQuiet = false
    }
  }

  /** An edit of text that Word fills in itself would be lost or would break the field, so it becomes a comment. */
  private madeSafe(proposal: Proposal): Proposal {
    const { op, seen, reason } = proposal
    const base = op.kind === 'text' ? this.review.baseBlock(op.anchor.block) : undefined
    if (op.kind !== 'text' || !base || !touchesLocked(base, this.review.placeOf({ id: 0, op }))) return proposal
    const original = seen.text.slice(seen.start, seen.end)
    return {
      ...proposal,
      op: { kind: 'remark', anchor: op.anchor },
      reason: {
        en: `${inLanguage(reason, 'en')} (Suggested: “${original}” → “${op.replacement}”. Word fills in this text itself, so this is a comment, not a change.)`,
        zh: `${inLanguage(reason, 'zh')}（建议将“${original}”改为“${op.replacement}”。此处文字由 Word 自动生成，因此只加批注，不作修改。）`,
      },
    }
  }

  /** Takes back those that nobody has decided on. */
  withdraw(ids: readonly number[]): void {
    const undecided = ids.flatMap((id) => this.review.suggestion(id) ?? []).filter((s) => s.decision === 'pending')
    if (this.signal.aborted || undecided.length === 0) return
    const removed = undecided.map(({ id }) => id)
    this.parts.store.remove(removed)
    for (const suggestion of undecided) this.review.remove(suggestion)
    this.announce({ cards: [], removed, blocks: [], reshaped: false })
  }

  decide(ids: readonly number[], decision: Decision, rejectedBecause?: RejectionReason): Suggestion[] {
    return this.decisions.decide(ids, decision, rejectedBecause)
  }

  /** Undoes what these runs, rounds or turns changed, as one step. An agent's edits end rejected, others pending. */
  rollBack(runs: string | readonly string[]): Suggestion[] {
    const wanted = new Set([runs].flat())
    const ids = this.review
      .suggestions()
      .filter(({ run, decision }) => run !== undefined && wanted.has(run) && decision === 'accepted')
      .map(({ id }) => id)
    return this.decisions.step(ids, (suggestion) => ({
      ...asProposed(suggestion),
      decision: originOf(suggestion).editsAtOnce ? 'rejected' : 'pending',
      acceptedAt: undefined,
      unreviewed: undefined,
    }))
  }

  private publish(changed: readonly Suggestion[], before: readonly Suggestion[] = []): void {
    if (changed.length === 0) return
    this.parts.store.save(changed)
    if (!this.isQuiet) {
      this.announceTyping()
      return this.announceChange(changed, before)
    }
    clearTimeout(this.unannounced?.timer)
    const touched = [...(this.unannounced?.touched ?? []), ...changed]
    this.unannounced = { touched, timer: setTimeout(() => this.announceTyping(), TYPING_PAUSE_MS) }
  }

  private announceTyping(): void {
    const { touched = [], timer } = this.unannounced ?? {}
    clearTimeout(timer)
    this.unannounced = undefined
    const ids = [...new Set(touched.map(({ id }) => id))]
    const removed = ids.filter((id) => !this.review.suggestion(id))
    const current = ids.flatMap((id) => this.review.suggestion(id) ?? [])
    if (ids.length > 0) this.announceChange(current, touched, { removed, drawn: true })
  }

  private announceChange(changed: readonly Suggestion[], before: readonly Suggestion[], more?: Partial<News>): void {
    const ops = [...changed, ...before].filter(isInEffect).map(({ op }) => op)
    const blocks = [...new Set(ops.flatMap((op) => ('anchor' in op ? op.anchor.block : [])))]
    const reshaped = ops.some((op) => !('anchor' in op))
    // An edit can outdate its neighbours, or revive them.
    const revised = ops.flatMap((op) => (op.kind === 'resolve' ? op.revision.places.map(({ block }) => block) : []))
    const neighbours = [...blocks, ...new Set(revised), ...ops.flatMap((op) => ('blocks' in op ? op.blocks : []))]
    const onNewBlocks = ops.some((op) => op.kind === 'insert')
      ? this.review.suggestions().filter(({ op }) => 'anchor' in op && !this.document.block(op.anchor.block))
      : []
    const affected = new Set([...changed, ...onNewBlocks, ...neighbours.flatMap((id) => this.review.suggestionsIn(id))])
    this.announce({
      cards: [...affected].map((suggestion) => this.card(suggestion)),
      removed: [],
      blocks,
      reshaped,
      ...more,
    })
  }

  private announce(news: News): void {
    const { canUndo, canRedo } = this.decisions
    if (news.blocks.length > 0 || news.reshaped) for (const listener of this.editListeners) listener()
    this.parts.emit({ type: 'suggestions', session: this.id, ...news, canUndo, canRedo })
  }

  outcomes(checker: string): ReadonlyMap<BlockId, Outcome> {
    return this.ownOutcomes(checker)
  }

  private ownOutcomes(checker: string): Map<BlockId, Outcome> {
    const outcomes = this.outcomesByChecker.get(checker) ?? this.parts.store.outcomes(checker)
    this.outcomesByChecker.set(checker, outcomes)
    return outcomes
  }

  /** Null marks the blocks as not read. Propose a batch's findings first, so that a crash loses none. */
  record(checker: string, blocks: readonly BlockId[], outcome: Outcome | null): void {
    if (this.signal.aborted || blocks.length === 0) return
    this.parts.store.record(checker, blocks, outcome)
    const outcomes = this.ownOutcomes(checker)
    for (const id of blocks) {
      if (outcome) outcomes.set(id, outcome)
      else outcomes.delete(id)
    }
    this.parts.emit({ type: 'coverage', session: this.id })
  }
}
