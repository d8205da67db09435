// Fits resources/thorough/LANGUAGE-weights.json: node scripts/run.mjs test/eval/thorough/fit.ts LANGUAGE TEXTS CACHE
// TEXTS holds the corpus, and CACHE keeps the model's answers.
import { hash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Edit } from '../../../main/core/edit/narrow.ts'
import { applyEdit } from '../../../main/core/text/sentences.ts'
import type { Language } from '../../../main/core/wording.ts'
import { modelFolder } from '../../../main/features/thorough/models/folders.ts'
import { GRAMMARS } from '../../../main/features/thorough/reading/load.ts'
import { MOVES, type Evidence, type Move, type Spot } from '../../../main/features/thorough/reading/faults.ts'
import {
  Reader,
  scoreOf,
  type ScannedSentence,
  type Stage,
  type Weights,
} from '../../../main/features/thorough/reading/reader.ts'
import { PROBES, type Probe, type Probes } from '../../../main/features/thorough/reading/scan.ts'
import { resourcePath } from '../../../main/platform/paths.ts'
import { TEST_MODELS } from '../../support/thorough.ts'
import { cachedModel } from './cached-model.ts'
import { examplesOf } from './corpus.ts'
import { fitProbe, fitScorer, type Labelled } from './logistic.ts'
import { seeded } from './plant.ts'

const [language, texts, cache] = process.argv.slice(2) as [Language, string, string]
/** The scorers must see what probes say of text that they were not fitted on. */
const FOLDS = 3
/** Sound places outnumber faults by far, so only this share of them is used. */
const SHARE = 0.15
const LEAST_EXAMPLES = 30

const grammar = await GRAMMARS[language]()
const model = await cachedModel(language, modelFolder(TEST_MODELS, language), cache)
const moves: Weights['moves'] = {}
const readerWith = (probes: Probes) => new Reader(language, grammar, model, { probes, moves })

type Sentence = ScannedSentence & { fixes: Edit[]; fold: number }
const sentences: Sentence[] = []
for (const { text, fixes } of examplesOf(language, texts)) {
  const scanned = await readerWith({} as Probes).scan(text)
  if (scanned) sentences.push({ ...scanned, fixes, fold: sentences.length % FOLDS })
}

const probeOf = ({ start, end, replacement }: Edit): Probe =>
  start === end ? 'missing' : replacement ? 'wrong' : 'surplus'

function probeExamples(probe: Probe) {
  const random = seeded(probe)
  return sentences.flatMap(({ units, scan, fixes, fold }) =>
    units.flatMap(({ start, end, isWord }, at) => {
      const touches = (fix: Edit) =>
        probe === 'missing'
          ? (units[at - 1]?.end ?? 0) <= fix.start && fix.start <= start
          : fix.start < end && start < fix.end
      const isRight = fixes.some((fix) => probeOf(fix) === probe && touches(fix))
      const isKept = isRight || random() < SHARE
      return isKept && (isWord || probe === 'missing') ? { input: scan.states(probe, at), isRight, fold } : []
    }),
  )
}

const corpus = hash('sha1', JSON.stringify([fitProbe.toString(), sentences.map(({ text, fixes }) => [text, fixes])]))

function fitProbes(without?: number): Probes {
  const kept = join(cache, `probes-${corpus}-${without ?? 'all'}.json`)
  if (existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8'))
  const fitted = PROBES.map((probe) => {
    const examples = probeExamples(probe).filter(({ fold }) => fold !== without)
    return [probe, fitProbe(examples, SHARE, seeded(probe))]
  })
  writeFileSync(kept, JSON.stringify(Object.fromEntries(fitted)))
  return Object.fromEntries(fitted)
}

const readers = Array.from({ length: FOLDS }, (_, fold) => readerWith(fitProbes(fold)))

const plain = (text: string) => text.replaceAll('’', "'")
function mends({ text, fixes }: Sentence, edit: Edit) {
  const halves = fixes.flatMap(({ start, end, replacement }) =>
    language === 'zh' && replacement.length > 1 && replacement.length === end - start
      ? replacement.split('').map((character, i) => ({ start: start + i, end: start + i + 1, replacement: character }))
      : [],
  )
  return [...fixes, ...halves].some((fix) => plain(applyEdit(text, fix)) === plain(applyEdit(text, edit)))
}

function needs(sentence: Sentence, { move, at }: Spot) {
  const { text, units, fixes } = sentence
  const start = units[at]?.start ?? text.length
  if (move === 'insert')
    return fixes.some((fix) => fix.start === fix.end && mends(sentence, { ...fix, start, end: start }))
  const { end } = units[at + MOVES[move] - 1]!
  if (move.startsWith('replace')) return fixes.some((fix) => fix.replacement && fix.start <= start && end <= fix.end)
  return mends(sentence, { start: language === 'en' ? start - 1 : start, end, replacement: '' })
}

function fitStage(stage: Stage, examples: (Labelled<Evidence> & { move: Move })[], share = 1) {
  for (const [move, group] of Map.groupBy(examples, (example) => example.move)) {
    const right = group.filter(({ isRight }) => isRight).length
    if (right < LEAST_EXAMPLES) continue
    const scorer = fitScorer(group, share)
    moves[move] = { ...moves[move], [stage]: scorer }
    const above = (cut: number) => {
      const shown = group.filter(({ input }) => scoreOf(scorer, input) >= cut)
      const found = shown.filter(({ isRight }) => isRight).length
      return `${cut}: ${found} and ${Math.round((shown.length - found) / share)}`
    }
    const cuts = (stage === 'suspect' ? [-3.5, -2.6, -2, 0] : [-1.2, 0, 1, 2, 3]).map(above).join(', ')
    console.log(`${stage} ${move}, ${right} faults. Right and wrong above ${cuts}`)
  }
}

const random = seeded('suspects')
const suspectsIn = (sentence: Sentence) => readers[sentence.fold]!.suspects(sentence)
fitStage(
  'suspect',
  sentences.flatMap((sentence) =>
    suspectsIn(sentence)
      .map(({ evidence, ...spot }) => ({ move: spot.move, input: evidence, isRight: needs(sentence, spot) }))
      .filter(({ isRight }) => isRight || random() < SHARE),
  ),
  SHARE,
)

const lists = []
for (const sentence of sentences) {
  const reader = readers[sentence.fold]!
  for (const suspect of reader.likeliest(sentence, suspectsIn(sentence))) {
    lists.push({ sentence, reader, candidates: await reader.candidates(sentence, suspect) })
  }
}
fitStage(
  'shortlist',
  lists.flatMap(({ sentence, candidates }) =>
    candidates.map((each) => ({ move: each.move, input: each.evidence, isRight: mends(sentence, each) })),
  ),
)

const finalists = []
for (const { sentence, reader, candidates } of lists) {
  const [best] = reader.passing('shortlist', candidates)
  if (!best) continue
  const { evidence } = await reader.reread(sentence, best)
  finalists.push({ move: best.move, input: evidence, isRight: mends(sentence, best) })
}
fitStage('verdict', finalists)

const weights: Weights = { moves, probes: fitProbes() }
writeFileSync(resourcePath('thorough', `${language}-weights.json`), `${JSON.stringify(weights)}\n`)
