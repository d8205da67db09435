// Scores one endpoint on the labelled sentences, by the plain method and by Stet's. Both ask the same question and,
// with --answers, read the very same replies, so the difference is the work of the gates and the verifier alone.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command, Option } from 'commander'
import { Review } from '../../main/core/edit/review.ts'
import type { Proposal } from '../../main/core/edit/suggestion.ts'
import { pack } from '../../main/core/text/chunks.ts'
import { cacheKey, planReview, weightOf, type Cache } from '../../main/features/model-review/proofread/plan.ts'
import { Reader } from '../../main/features/model-review/proofread/reader.ts'
import {
  proofreadingPass,
  proofreadingQuestion,
  reportedSchema,
} from '../../main/features/model-review/proofread/request.ts'
import { reviewSettings, voiceOf } from '../../main/features/model-review/settings.ts'
import { createModel } from '../../main/llm/model.ts'
import type { Model } from '../../main/llm/types.ts'
import { lexicon } from '../../main/platform/lexicon.ts'
import { documentOf, p } from '../support/docx.ts'
import { readSet, score, type Sentence, type Shown } from './score.ts'

const program = new Command('npm run eval --')
  .requiredOption('--base-url <URL>', 'an OpenAI-compatible endpoint; its key comes from STET_API_KEY')
  .requiredOption('--model <NAME>')
  .option('--set <NAME...>', 'the sets to score', ['en', 'zh-spelling', 'zh-grammar'])
  .addOption(
    new Option('--half <HALF>', 'tune on one, report on the other').choices(['tune', 'report']).default('report'),
  )
  .option('--sentences <N>', 'at most this many of each set', Number, Infinity)
  .option('--batch <N>', 'characters to a request', Number, 2000)
  .option('--concurrency <N>', 'requests at once', Number, 4)
  .option('--max-tokens <N>', 'the longest answer', Number)
  .option('--votes <N>', 'also score voting among this many samples', Number, 1)
  .option('--no-verify', 'leave the verifier out')
  .option('--answers <FOLDER>', 'keeps each reply, so that a second run is free')
  .option('--list', 'print each of Stet’s suggestions, with the gate that held it back')
type Options = {
  baseUrl: string
  model: string
  set: string[]
  half: 'tune' | 'report'
  sentences: number
  batch: number
  concurrency: number
  maxTokens?: number
  votes: number
  verify: boolean
  answers?: string
  list?: boolean
}

/** Alternate lines make the halves. The corpora take turns, so that a short run draws on all of them alike. */
export function sentencesOf(set: string, { half, sentences }: Pick<Options, 'half' | 'sentences'>): Sentence[] {
  const ours = readSet(set).filter((_, i) => i % 2 === Number(half === 'report'))
  return [...Map.groupBy(ours, ({ source }) => source.split('-')[0]).values()]
    .flatMap((corpus) => corpus.map((sentence, turn) => ({ sentence, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, sentences)
    .map(({ sentence }) => sentence)
}

/** Samples that vote send the same request again, so they are told apart by their turn. */
function replaying(folder: string, votes: number): typeof fetch {
  const turns = new Map<string, number>()
  mkdirSync(folder, { recursive: true })
  return async (url, init) => {
    const request = cacheKey(init?.body)
    const turn = turns.get(request) ?? 0
    turns.set(request, turn + 1)
    const file = join(folder, `${request}-${turn % votes}.json`)
    if (!existsSync(file)) {
      const response = await fetch(url, init)
      if (!response.ok || !init?.body) return response
      writeFileSync(file, await response.text())
    }
    return new Response(readFileSync(file), { headers: { 'content-type': 'application/json' } })
  }
}

function modelFor({ baseUrl, model, concurrency, maxTokens, answers }: Options, votes = 1): Model {
  const fetch = answers ? replaying(answers, votes) : undefined
  const apiKey = process.env.STET_API_KEY
  return createModel({ baseUrl, model, apiKey, concurrency, fetch, timeoutSeconds: 1800, parameters: { maxTokens } })
}

/** One prompt, one answer, no-ops dropped. A quote stands where it first occurs; one that is not there is not counted. */
async function plainMethod(sentences: Sentence[], options: Options) {
  const model = modelFor(options)
  const shown = new Map<string, Shown>()
  let unread = 0
  const ask = async (batch: Sentence[]) => {
    const answer = await model.ask(proofreadingQuestion(proofreadingPass('editor', ''), batch))
    if (!answer.ok && answer.failure.remedy === 'stop') throw new Error(answer.failure.message.en)
    if (!answer.ok) unread += batch.length
    const errors = (answer.ok ? answer.value.errors : []).flatMap((item) => reportedSchema.safeParse(item).data ?? [])
    for (const { para_index, original, suggestion: replacement } of errors) {
      const paragraphText = batch[para_index]?.text ?? ''
      const start = paragraphText.indexOf(original)
      const found = { paragraphText, start, end: start + original.length, original, replacement }
      if (original && start >= 0 && replacement !== original) shown.set(JSON.stringify(found), found)
    }
  }
  await Promise.all(pack(sentences, options.batch, weightOf).map(ask))
  return { shown: [...shown.values()], unread }
}

async function stetsMethod(sentences: Sentence[], options: Options, { verify = false, votes = 1 }) {
  const review = new Review(await documentOf(...sentences.map(({ text }) => p(text))))
  const answers = new Map<string, any>()
  const cache: Cache = {
    read: (key) => answers.get(key),
    write: (entries) => entries.forEach(([key, value]) => answers.set(key, value)),
  }
  const common = { model: modelFor(options, votes), cache, votes, batchCharacters: options.batch }
  const proposals: Proposal[] = []
  let unread = 0
  const reader = new Reader({
    ...common,
    verifier: verify ? modelFor(options) : undefined,
    gates: { review, lexicon: lexicon(), voice: voiceOf(reviewSettings.schema.parse({})) },
    signal: new AbortController().signal,
    dropped: { noOp: 0, invented: 0, invalid: 0 },
    mayAsk: () => true,
    spend: () => {},
    propose: (found) => proposals.push(...found),
    record: (blocks, { state }) => (unread += state === 'failed' ? blocks.length : 0),
    batchEnded: () => {},
  })
  await reader.read(
    await planReview({ ...common, review, blocks: review.blocks(), passes: [proofreadingPass('editor', '')] }),
  )
  const all = proposals.map(({ op, seen: { text, start, end }, heldBack }) => {
    const replacement = op.kind === 'text' ? op.replacement : null
    return { paragraphText: text, start, end, original: text.slice(start, end), replacement, gate: heldBack?.gate }
  })
  if (options.list) for (const suggestion of all) console.error(JSON.stringify({ verify, votes, ...suggestion }))
  return { shown: all.filter(({ gate }) => !gate), unread }
}

export async function evaluateModel(args: string[]) {
  const options = program.parse(args, { from: 'user' }).opts<Options>()
  const { verify, votes } = options
  for (const set of options.set) {
    const sentences = sentencesOf(set, options)
    const methods = {
      Plain: () => plainMethod(sentences, options),
      Gates: () => stetsMethod(sentences, options, {}),
      ...(verify && { 'Gates and verifier': () => stetsMethod(sentences, options, { verify }) }),
      ...(votes > 1 && { [`Gates and ${votes} votes`]: () => stetsMethod(sentences, options, { votes }) }),
    }
    console.log(`\n${options.model} on ${sentences.length} sentences of ${set} (the ${options.half} half)\n`)
    console.log('| Method | True fixes | False alarms | Of them in clean sentences | Precision | Recall | Unread |')
    console.log('|---|---|---|---|---|---|---|')
    for (const [name, method] of Object.entries(methods)) {
      const { shown, unread } = await method()
      const { right, wrong, falseAlarmsPer100Clean, cleanSentences, precision, recall } = score(sentences, shown)
      const inClean = Math.round((falseAlarmsPer100Clean * cleanSentences) / 100)
      console.log(`| ${[name, right, wrong, inClean, precision.toFixed(2), recall.toFixed(2), unread].join(' | ')} |`)
    }
  }
}
