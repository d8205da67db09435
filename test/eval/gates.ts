// What the gates cost: how many of the corrections that people made would they hold back? No model is needed.
import { Review } from '../../main/core/edit/review.ts'
import { splitEdit } from '../../main/core/edit/split-edit.ts'
import { holdOf } from '../../main/core/gates/index.ts'
import { reviewSettings, voiceOf } from '../../main/features/model-review/settings.ts'
import { lexicon } from '../../main/platform/lexicon.ts'
import { documentOf, p } from '../support/docx.ts'
import { sentencesOf } from './model.ts'

export async function evaluateGates(args: string[]) {
  const half = args.includes('tune') ? 'tune' : 'report'
  console.log(
    `| Set (the ${half} half) | Corrections | Let through | Held by facts | Held by voice |\n|---|---|---|---|---|`,
  )
  for (const set of ['en', 'zh-spelling', 'zh-grammar']) {
    const sentences = sentencesOf(set, { half, sentences: Infinity })
    const review = new Review(await documentOf(...sentences.map(({ text }) => p(text))))
    const gates = { review, lexicon: lexicon(), voice: voiceOf(reviewSettings.schema.parse({})), allowRewrites: false }
    const holds = review.blocks().flatMap((block, i) => {
      const { id, text } = block
      return splitEdit(text, { start: 0, end: text.length, replacement: sentences[i]!.corrections[0]! }).map((edit) => {
        const hold = holdOf(block, { ...edit, block: id, category: 'grammar', reason: '', source: 'model' }, gates)
        const marked = `${text.slice(0, edit.start).slice(-12)}[${text.slice(edit.start, edit.end)}|${edit.replacement}]${text.slice(edit.end, edit.end + 12)}`
        if (hold && args.includes('--list')) console.error(marked, JSON.stringify(hold.reason))
        return hold?.gate
      })
    })
    const counts = [undefined, 'facts', 'voice'].map((gate) => holds.filter((held) => held === gate).length)
    console.log(`| ${[set, holds.length, ...counts].join(' | ')} |`)
  }
}
