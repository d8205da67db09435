import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isProseRule } from '../../main/features/checks/rules.ts'
import { docx, p } from '../support/docx.ts'
import { withApp } from '../support/measuring.ts'
import { readSet, score } from './score.ts'

const TARGETS = { 'zh-spelling': [0.8, 0.15], 'zh-grammar': [0.85, 0.15], en: [0.65, 0.08] }
const MOST_FALSE_ALARMS = 1.5

/** The rules were written with only the first half in view. */
const halfOf = (text: string) => (createHash('sha256').update(text).digest()[0]! % 2 === 0 ? 'seen' : 'held out')

/** What a review at the default level shows for a file of these paragraphs, less the whole-document checks. */
function suggestionsFor(texts: string[]) {
  return withApp(async ({ workspace, features }, folder) => {
    writeFileSync(join(folder, 'set.docx'), docx(...texts.map((text) => p(text))))
    const session = await workspace.open(join(folder, 'set.docx'))
    const { problem } = await features.checks.run(session.id, 'editor')
    if (problem) throw new Error(problem.message.en)
    return session.review
      .suggestions()
      .filter(({ source }) => isProseRule(source))
      .map(({ op, source, seen: { text, start, end } }) => {
        const replacement = op.kind === 'text' ? op.replacement : null
        return { paragraphText: text, start, end, original: text.slice(start, end), replacement, source }
      })
  })
}

export async function evaluateBuiltIn() {
  console.log('| Set | Sentences | Precision | Recall | False alarms per 100 clean | Target |')
  console.log('|---|---|---|---|---|---|')
  for (const [set, [leastPrecision, leastRecall]] of Object.entries(TARGETS)) {
    const sentences = readSet(set)
    // The Chinese sets do not label spacing.
    const suggestions = (await suggestionsFor(sentences.map(({ text }) => text))).filter(
      ({ source }) => source !== 'zh-spacing',
    )
    for (const part of ['all', 'seen', 'held out']) {
      const isIn = (text: string) => part === 'all' || halfOf(text) === part
      const {
        precision,
        recall,
        falseAlarmsPer100Clean: falseAlarms,
      } = score(
        sentences.filter(({ text }) => isIn(text)),
        suggestions.filter(({ paragraphText }) => isIn(paragraphText)),
      )
      const met = precision >= leastPrecision! && recall >= leastRecall! && falseAlarms <= MOST_FALSE_ALARMS
      const target = `${met ? 'met' : 'MISSED'} (${leastPrecision}, ${leastRecall}, ${MOST_FALSE_ALARMS})`
      console.log(
        `| ${[set, part, precision.toFixed(3), recall.toFixed(3), falseAlarms.toFixed(2), target].join(' | ')} |`,
      )
      if (part !== 'seen' && !met) process.exitCode = 1
    }
  }
}

export async function countFalseAlarms(files: string[]) {
  for (const file of files) {
    const sentences = readFileSync(file, 'utf8').split('\n').filter(Boolean)
    const suggestions = await suggestionsFor(sentences)
    for (const { paragraphText: text, start, end, original, replacement, source } of suggestions) {
      const around = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 20)]
      console.log(`${source}: ${around.join(`[${original} → ${replacement}]`)}`)
    }
    const rate = ((100 * suggestions.length) / sentences.length).toFixed(2)
    console.log(`${file}: ${suggestions.length} findings in ${sentences.length} sentences, ${rate} per 100`)
  }
}
