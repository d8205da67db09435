import type { Span } from '../../../core/block.ts'
import type { Edit } from '../../../core/edit/narrow.ts'
import { applyEdit } from '../../../core/text/sentences.ts'
import type { Language } from '../../../core/wording.ts'
import {
  likelihoodOf,
  MOVES,
  type Evidence,
  type Fault,
  type Grammar,
  type Move,
  type Option,
  type Spot,
} from './faults.ts'
import type { MaskedModel } from './model.ts'
import { guessHidden, logOddsOf, PROBES, Scan, type Guesses, type Probe, type Probes } from './scan.ts'
import { unitsOf } from './units.ts'

/** Each stage costs a pass of the model more than the last, and sees only what the last let through. */
export const STAGES = ['suspect', 'shortlist', 'verdict'] as const
export type Stage = (typeof STAGES)[number]

/** A logistic model: a weight for each name of the evidence, and `bias`. */
export type Scorer = Record<string, number>

export interface Weights {
  probes: Probes
  moves: Partial<Record<Move, Partial<Record<Stage, Scorer>>>>
}

/** A fix for a sentence, in its offsets. */
export interface Fix extends Edit {
  fault: Fault
  word: Span
  /** What would be the document's own way of writing, if the document had it often. */
  habit: Span
  /** The log-odds that it is right, in text as faulty as that of the fit. */
  score: number
}

export interface Suspect extends Spot {
  evidence: Evidence
}

export type Candidate = Option & Spot

export interface ScannedSentence {
  text: string
  units: Scan['units']
  scan: Scan
  /** Passes with units hidden, by place and count. Several moves may ask for the same. */
  hidden: Map<string, Guesses[]>
}

/** The least log-odds that each stage lets through. */
const LEAST: Record<Stage, number> = { suspect: -2.6, shortlist: -1.2, verdict: -0.5 }
/** A place that neither the model nor a probe doubts this much is not worth weighing at all. */
const [LEAST_OWN, LEAST_SIGN] = [-0.01, -5.5]
/** The most log-odds that one pass can vouch for. */
const MOST_HUNCH = 4
/** Even a sentence of nonsense gets no more second looks than one for so many units, and one more. */
const UNITS_A_SUSPECT = 8

export function scoreOf(scorer: Scorer | undefined, evidence: Evidence): number {
  if (!scorer) return -Infinity
  let score = scorer.bias!
  for (const name in evidence) score += (scorer[name] ?? 0) * Number(evidence[name])
  return score
}

/** Log-likelihoods crowd at zero, where the differences that matter are; this spreads them out. */
function surprise(likelihood: number): number {
  return Math.log(1e-4 - likelihood)
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** Finds the faults of one language's sentences. */
export class Reader {
  private readonly language: Language
  private readonly grammar: Grammar
  private readonly model: MaskedModel
  private readonly weights: Weights

  constructor(language: Language, grammar: Grammar, model: MaskedModel, weights: Weights) {
    this.language = language
    this.grammar = grammar
    this.model = model
    this.weights = weights
  }

  async read(text: string): Promise<Fix[]> {
    const sentence = await this.scan(text)
    if (!sentence) return []
    const found: (Candidate & { score: number })[] = []
    for (const suspect of this.likeliest(sentence, this.suspects(sentence))) {
      if (suspect.score < LEAST.suspect + this.grammar.thrift) continue
      const [best] = this.passing('shortlist', await this.candidates(sentence, suspect))
      if (best && best.score >= LEAST.shortlist + this.grammar.thrift)
        found.push(...this.passing('verdict', [await this.reread(sentence, best)]))
    }
    found.push(...(await this.confirmedHunches(sentence)))
    // Fixes side by side are rival accounts of one fault.
    const kept: typeof found = []
    for (const fix of found.sort((a, b) => b.score - a.score)) {
      const touches = ({ at, move }: Spot): boolean =>
        at <= fix.at + MOVES[fix.move] + 1 && fix.at <= at + MOVES[move] + 1
      if (!kept.some(touches)) kept.push(fix)
    }
    return kept.map(({ start, end, replacement, fault, word, score, at, move, evidence, doubt = 0 }) => {
      const { units } = sentence
      const reach = this.language === 'zh' && move !== 'insert' ? 1 : 0
      const [first, last] = [units[Math.max(0, at - 1 - reach)]!, units[at + MOVES[move] + reach] ?? units.at(-1)!]
      const habit = evidence.mayBeTerm ? word : { start: first.start, end: last.end }
      return { start, end, replacement, fault, word, habit, score: Math.round((score - doubt) * 100) / 100 }
    })
  }

  private async confirmedHunches(sentence: ScannedSentence): Promise<(Candidate & { score: number })[]> {
    const confirmed: (Candidate & { score: number })[] = []
    for (const { at, option, evenLead } of this.grammar.hunches(sentence, (i) => sentence.scan.guesses(i))) {
      const [hidden] = await this.hide(sentence, at, 1)
      const meant = likelihoodOf(hidden!, option.pieces[0]!)
      // Where the model expects neither word, its preference says little.
      const score = Math.min(MOST_HUNCH, meant - hidden!.own - evenLead) + Math.min(0, meant + 1.5)
      if (score >= LEAST.verdict) confirmed.push({ ...option, move: 'replace', at, score })
    }
    return confirmed
  }

  /** How much likelier an edit makes the words that it touches and their neighbours, as a logarithm. */
  async weigh(text: string, edit: Edit): Promise<number> {
    const written = { start: edit.start, end: edit.start + edit.replacement.length }
    return (await this.likelihood(applyEdit(text, edit), written)) - (await this.likelihood(text, edit))
  }

  private async likelihood(text: string, { start, end }: Span): Promise<number> {
    const units = unitsOf(text, this.language)
    const first = Math.max(
      0,
      units.findLastIndex((unit) => unit.end <= start),
    )
    let total = 0
    for (let at = first; at < units.length && (units[at - 1]?.start ?? -1) < end; at++) {
      total += (await guessHidden(this.model, units, { at, count: 1 }, this.grammar.reach))[0]!.own
    }
    return total
  }

  /** Undefined where there is too little to go by. */
  async scan(text: string): Promise<ScannedSentence | undefined> {
    const units = unitsOf(text, this.language)
    if (units.filter(({ isWord }) => isWord).length < this.grammar.leastWords) return undefined
    return { text, units, hidden: new Map(), scan: await Scan.of(this.model, units, (at) => units[at]!.isWord) }
  }

  /** Those that a stage lets through, best first. */
  passing<Item extends Suspect>(stage: Stage, items: Item[]): (Item & { score: number })[] {
    return items
      .map((item) => ({ ...item, score: scoreOf(this.weights.moves[item.move]?.[stage], item.evidence) }))
      .filter(({ score }) => score >= LEAST[stage])
      .sort((a, b) => b.score - a.score)
      .map((item) => ({ ...item, evidence: { ...item.evidence, [stage]: item.score } }))
  }

  likeliest({ units }: ScannedSentence, suspects: Suspect[]): (Suspect & { score: number })[] {
    return this.passing('suspect', suspects).slice(0, 1 + Math.ceil(units.length / UNITS_A_SUSPECT))
  }

  private async hide({ units, hidden }: ScannedSentence, at: number, count: number): Promise<Guesses[]> {
    const key = `${at} ${count}`
    if (!hidden.has(key)) hidden.set(key, await guessHidden(this.model, units, { at, count }, this.grammar.reach))
    return hidden.get(key)!
  }

  /** What each probe says of each unit. Past either end, and of marks and names, it sees no fault. */
  private signsIn(scan: Scan): (probe: Probe, at: number) => number {
    const { units } = scan
    const signs = PROBES.map((probe) =>
      Array.from({ length: units.length + 1 }, (_, at) =>
        probe === 'missing' || units[at]?.isWord ? logOddsOf(this.weights.probes[probe], scan.states(probe, at)) : -9,
      ),
    )
    return (probe, at) => Math.max(-9, signs[PROBES.indexOf(probe)]![at] ?? -9)
  }

  /** Every move that can be made in a sentence, with what the first pass says of it. */
  suspects(sentence: ScannedSentence): Suspect[] {
    const { units, scan } = sentence
    const sign = this.signsIn(scan)
    const guesses: Guesses[] = []
    const guessesAt = (at: number): Guesses => (guesses[at] ??= scan.guesses(at))
    return (Object.keys(MOVES) as Move[]).flatMap((move) =>
      Array.from({ length: units.length + 1 }, (_, at): Suspect | [] => {
        const [next, last] = [at + MOVES[move], Math.max(at, at + MOVES[move] - 1)]
        const isOdd =
          scan.own(at) < LEAST_OWN || PROBES.some((probe) => Math.max(sign(probe, at), sign(probe, last)) > LEAST_SIGN)
        const particular = isOdd && next <= units.length && this.grammar.suspicion(sentence, { move, at }, guessesAt)
        if (!particular) return []
        const evidence: Evidence = {
          ...particular,
          own: Math.max(-12, scan.own(at) + (last > at ? scan.own(last) : 0)),
          surprise: surprise(scan.own(at)),
          surpriseBefore: surprise(scan.own(at - 1)),
          surpriseAfter: surprise(scan.own(last + 1)),
          ...(last > at && { surpriseSecond: surprise(scan.own(last)) }),
        }
        for (const probe of PROBES) {
          evidence[probe] = sign(probe, at)
          evidence[`${probe}Before`] = sign(probe, at - 1)
          evidence[`${probe}After`] = sign(probe, last + 1)
          if (last > at) evidence[`${probe}Second`] = sign(probe, last)
        }
        return { move, at, evidence }
      }).flat(),
    )
  }

  /** The ways to mend a suspect, from a pass in which it is hidden. */
  async candidates(sentence: ScannedSentence, { move, at, evidence }: Suspect): Promise<Candidate[]> {
    const { units, scan } = sentence
    const count = MOVES[move]
    const hidden = await this.hide(sentence, at, count)
    const seen = units.slice(at, at + count).map((_, i) => scan.guesses(at + i))
    const best = sum(hidden.map(({ likelihoods }) => likelihoods.values().next().value!))
    const own = count > 0 ? sum(hidden.map((each) => each.own)) : 0
    return this.grammar.options(sentence, { move, at }, hidden, seen).map((option) => {
      const likelihood = (pass: Guesses[]): number => sum(pass.map((each, i) => likelihoodOf(each, option.pieces[i]!)))
      const ofMeant = option.pieces.length > 0 && {
        meantHidden: likelihood(hidden),
        meantSurprise: surprise(likelihood(hidden)),
        meantSeen: likelihood(seen),
      }
      const ofWritten = { ownHidden: Math.max(-16, own), ownHiddenSurprise: surprise(own), bestHidden: best }
      const isSplit = count > 0 && this.model.encode(units[at]!.piece).length > 1
      return { ...option, move, at, evidence: { ...evidence, ...option.evidence, ...ofMeant, ...ofWritten, isSplit } }
    })
  }

  /** Reads the words around a candidate as it would leave them. A true fix leaves nothing there to suspect. */
  async reread({ text }: ScannedSentence, candidate: Candidate): Promise<Candidate> {
    const { at, move, pieces } = candidate
    const from = Math.max(0, at - this.grammar.reach)
    const [first, next] = [at - from, at - from + pieces.length]
    const units = unitsOf(applyEdit(text, candidate), this.language).slice(from, from + next + this.grammar.reach)
    const isNear = (i: number): boolean => i >= first - 2 && i < next + 2
    const scan = await Scan.of(this.model, units, (i) => isNear(i) && units[i]!.isWord)
    const sign = this.signsIn(scan)
    const near = [...units.keys()].filter(isNear)
    const evidence: Evidence = {
      ...candidate.evidence,
      thenSurpriseBefore: surprise(scan.own(first - 1)),
      thenSurpriseAfter: surprise(scan.own(next)),
      thenSurpriseNear: surprise(sum(near.map((i) => scan.own(i)))),
      ...(next > first && { thenSurprise: surprise(scan.own(first)) }),
    }
    for (const probe of PROBES) {
      evidence[`then-${probe}`] = sign(probe, first)
      evidence[`then-${probe}-near`] = Math.max(...near.map((i) => sign(probe, i)))
    }
    return { ...candidate, move, evidence }
  }
}
