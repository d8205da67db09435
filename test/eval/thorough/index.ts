// `npm run eval -- --thorough` scores the quick and the thorough check together, at the editor level.
// `--real` scores the labelled real documents instead. `--cache FOLDER` keeps the model's answers for the next run.
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import type { Language } from '../../../main/core/wording.ts'
import { isProseRule } from '../../../main/features/checks/rules.ts'
import { readerOf } from '../../../main/features/thorough/reading/load.ts'
import { ReaderProcess } from '../../../main/features/thorough/reading/process.ts'
import type { Reader } from '../../../main/features/thorough/reading/reader.ts'
import type { Report } from '../../../main/service/report.ts'
import { docx, p } from '../../support/docx.ts'
import { withApp, withFolder } from '../../support/measuring.ts'
import { shared } from '../../support/shared.ts'
import { TEST_MODELS } from '../../support/thorough.ts'
import { readSet, score } from '../score.ts'
import { cachedModel } from './cached-model.ts'

/** Precision, recall, and false alarms per 100 clean sentences. */
const TARGETS = { 'zh-spelling': [0.9, 0.55, 2], 'zh-grammar': [0.85, 0.35, 1.5], en: [0.8, 0.2, 1] } as const

/** Runs the same readers in this process, on models that remember. */
export function readThroughCache(cache: string) {
  const readers: Partial<Record<Language, Reader>> = {}
  ReaderProcess.prototype.ask = async ({ language, text, edit }, folder): Promise<any> => {
    const reader = (readers[language] ??= await readerOf(language, await cachedModel(language, folder, cache)))
    return edit ? reader.weigh(text, edit) : reader.read(text)
  }
}

export function reportOn(path: string) {
  process.env.STET_MODELS = TEST_MODELS
  return withApp(async ({ service }, folder) => {
    const { id: session } = await service.call('document.open', { path })
    for (const check of ['checks.run', 'thorough.run'] as const) {
      const { problem } = await service.call(check, { session, level: 'editor' })
      if (problem) throw new Error(problem.message.en)
    }
    const out = join(folder, 'report.json')
    await service.call('save.report', { session, out, language: 'en', include: 'undecided' })
    return JSON.parse(readFileSync(out, 'utf8')) as Report
  })
}

async function evaluateSets(sets: string[], folder: string) {
  console.log('| Set | Precision | Recall | False alarms per 100 clean | Target |\n|---|---|---|---|---|')
  for (const [set, target] of Object.entries(TARGETS).filter(([name]) => sets.length === 0 || sets.includes(name))) {
    const sentences = readSet(set)
    writeFileSync(join(folder, 'set.docx'), docx(...sentences.map(({ text }) => p(text))))
    const report = await reportOn(join(folder, 'set.docx'))
    writeFileSync(join(folder, `${set}.json`), JSON.stringify(report))
    // The Chinese sets label no punctuation.
    const shown = report.suggestions
      .filter(({ source }) => source === 'thorough' || isProseRule(source))
      .filter(({ category }) => set === 'en' || category !== 'punctuation')
    const { precision, recall, falseAlarmsPer100Clean: alarms } = score(sentences, shown)
    const met = precision >= target[0] && recall >= target[1] && alarms <= target[2]
    const figures = [precision.toFixed(3), recall.toFixed(3), alarms.toFixed(2)]
    console.log(`| ${[set, ...figures, `${met ? 'met' : 'MISSED'} (${target.join(', ')})`].join(' | ')} |`)
    if (!met) process.exitCode = 1
  }
}

async function evaluateRealDocuments(folder: string) {
  const rows = readFileSync(shared('real', 'read.jsonl'), 'utf8').trim().split('\n')
  const labelled = rows.map((row) => JSON.parse(row) as { doc: string; paragraph: string })
  const { ask } = ReaderProcess.prototype
  for (const [name, paragraphs] of Map.groupBy(labelled, ({ doc }) => doc)) {
    // Only the labelled paragraphs are scored, so the model is spared the rest.
    const scored = paragraphs.map(({ paragraph }) => paragraph).join('\n')
    ReaderProcess.prototype.ask = async function (question, models): Promise<any> {
      return question.edit || scored.includes(question.text) ? ask.call(this, question, models) : []
    }
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(await reportOn(shared('real', `${name}.docx`))))
  }
  execFileSync(shared('tools', 'score-real'), [folder], { stdio: 'inherit' })
}

export async function evaluateThorough(args: string[]) {
  const options = { real: { type: 'boolean' }, cache: { type: 'string' }, reports: { type: 'string' } } as const
  const { values, positionals: sets } = parseArgs({ args, options, allowPositionals: true })
  if (values.cache) readThroughCache(values.cache)
  if (values.reports) mkdirSync(values.reports, { recursive: true })
  await withFolder((scratch) => {
    const folder = values.reports ?? scratch
    return values.real ? evaluateRealDocuments(folder) : evaluateSets(sets, folder)
  })
}
