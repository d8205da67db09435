import { touchesLocked } from '../core/block.ts'
import { decidedThread, isThread } from '../core/edit/others.ts'
import type { Review } from '../core/edit/review.ts'
import { asProposed, reworded } from '../core/edit/reword.ts'
import type { Decision, RejectionReason, Suggestion } from '../core/edit/suggestion.ts'
import { StetError } from '../core/errors.ts'

/** What else a step does, outside the suggestions: told true as it is done, and false as it is undone. */
export type SideEffect = (isDone: boolean) => void

/** One undo step. */
interface Step {
  before: Suggestion[]
  after: Suggestion[]
  also?: SideEffect
}

/** A person's decisions, with undo and redo. Each method is one step, however many suggestions it touches. */
export class Decisions {
  private readonly review: Review
  private readonly publish: (changed: Suggestion[], before: Suggestion[]) => void
  private readonly done: Step[] = []
  private undone: Step[] = []

  /** `publish` stores and announces; if it throws, the step is taken back. */
  constructor(review: Review, publish: (changed: Suggestion[], before: Suggestion[]) => void) {
    this.review = review
    this.publish = publish
  }

  get canUndo(): boolean {
    return this.done.length > 0
  }

  get canRedo(): boolean {
    return this.undone.length > 0
  }

  /** `change` returns the new form of a suggestion, or null to leave it. Returns those that changed. */
  step(ids: readonly number[], change: (suggestion: Suggestion) => Suggestion | null): Suggestion[] {
    const step: Step = { before: [], after: [] }
    for (const id of new Set(ids)) {
      const suggestion = this.review.suggestion(id)
      const changed = suggestion && change(suggestion)
      if (!suggestion || !changed) continue
      step.before.push(suggestion)
      step.after.push(changed)
    }
    if (step.after.length === 0) return []
    this.undone = []
    this.done.push(step)
    this.apply(step.after, step.before, () => this.done.pop())
    return step.after
  }

  private apply(next: Suggestion[], previous: Suggestion[], forget: () => void): void {
    this.review.put(next)
    try {
      this.publish(next, previous)
    } catch (error) {
      this.review.put(previous)
      forget()
      throw error
    }
  }

  /** Accepting skips what is outdated; accepting an agent's edit keeps it. */
  decide(ids: readonly number[], decision: Decision, rejectedBecause?: RejectionReason): Suggestion[] {
    return this.step(ids, (suggestion) => {
      if (isThread(suggestion.op)) return decidedThread(suggestion, suggestion.op, decision)
      const decided = { ...suggestion, rejectedBecause, unreviewed: undefined }
      if (decision !== 'accepted') {
        const same = suggestion.decision === decision && suggestion.rejectedBecause === rejectedBecause
        return same ? null : { ...asProposed(decided), decision, acceptedAt: undefined }
      }
      if (this.review.stateOf(suggestion) === 'accepted') return suggestion.unreviewed ? decided : null
      return this.review.accept({ ...decided, heldBack: undefined })
    })
  }

  /** Accepts a suggestion with the person's own replacement. */
  amend(id: number, replacement: string): Suggestion {
    const [amended] = this.step([id], (suggestion) => {
      const { op } = suggestion
      if (!('anchor' in op) || suggestion.decision === 'accepted') return null
      const base = this.review.baseBlock(op.anchor.block)
      if (base && touchesLocked(base, this.review.placeOf(suggestion))) {
        throw new StetError('text-locked', {
          en: 'This text is filled in by Word (a field or a bound control), so it can only take a comment.',
          zh: '这段文字由 Word 自动生成（域或绑定的控件），只能添加批注，不能直接修改。',
        })
      }
      return this.review.accept({ ...reworded(suggestion, replacement), heldBack: undefined })
    })
    if (amended) return amended
    throw new StetError('suggestion-outdated', {
      en: 'This suggestion no longer fits the text. Undo the change that overlaps it first.',
      zh: '这条建议已与当前文本不符。请先撤销与它重叠的修改。',
    })
  }

  /** Gives a suggestion of the step just taken a new op, within that step. False if it is in no such step. */
  revise(id: number, change: Pick<Suggestion, 'op' | 'seen'>): boolean {
    const step = this.done.at(-1)
    const at = step?.after.findIndex((suggestion) => suggestion.id === id) ?? -1
    if (!step || at < 0) return false
    const [was, now] = [step.after[at]!, { ...step.after[at]!, ...change }]
    this.apply([now], [was], () => undefined)
    step.after[at] = now
    step.before[at] = { ...step.before[at]!, ...change }
    this.undone = []
    return true
  }

  /** Undoes the step just taken for good, if this suggestion is all of it. */
  retract(id: number): boolean {
    const { after = [] } = this.done.at(-1) ?? {}
    if (after.length !== 1 || after[0]?.id !== id) return false
    this.undo()
    this.undone = []
    return true
  }

  /** Does `effect`, and makes it part of the step just taken. */
  andAlso(effect: SideEffect): void {
    effect(true)
    this.done.at(-1)!.also = effect
  }

  /** Overrules the gate that held them back. */
  restore(ids: readonly number[]): Suggestion[] {
    return this.step(ids, (suggestion) => (suggestion.heldBack ? { ...suggestion, heldBack: undefined } : null))
  }

  undo(): Suggestion[] {
    return this.move(this.done, this.undone, 'before')
  }

  redo(): Suggestion[] {
    return this.move(this.undone, this.done, 'after')
  }

  private move(from: Step[], to: Step[], side: 'before' | 'after'): Suggestion[] {
    const step = from.pop()
    if (!step) return []
    to.push(step)
    this.apply(step[side], side === 'before' ? step.after : step.before, () => from.push(to.pop()!))
    step.also?.(side === 'after')
    return step[side]
  }
}
