// The same text and fixes as one paragraph and as many. The report is built, but not written: it repeats the paragraph.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { proposalFrom } from '../../main/core/edit/suggestion.ts'
import { docx } from '../support/docx.ts'
import { withApp } from '../support/measuring.ts'
import { times } from '../support/times.ts'
import { holds, median } from './ratios.ts'

const sentence = (i: number) => `第${i}项工作的会议时间由甲方按排，乙方应当在收到通知后按期到场并提交书面材料。`

/** Seconds of CPU, worker threads included. With `checks` the built-in checks find the fixes; otherwise they are given. */
function cost(paragraphs: string[], checks: boolean) {
  return withApp(async ({ service, workspace }, folder) => {
    const file = join(folder, 'in.docx')
    writeFileSync(file, docx(...paragraphs))
    const before = process.cpuUsage()
    const session = await workspace.open(file)
    if (checks) await service.call('checks.run', { session: session.id, level: 'editor' })
    else {
      const fix = { replacement: '安', category: 'spell', reason: '错别字', source: 'model' } as const
      session.propose(
        session.document.blocks.flatMap((block) =>
          [...block.text.matchAll(/按排/g)].map(({ index }) =>
            proposalFrom(block, { ...fix, block: block.id, start: index, end: index + 1 }),
          ),
        ),
      )
    }
    await service.call('save.report', { session: session.id, include: 'undecided' })
    const ids = session.review.suggestions().map(({ id }) => id)
    session.decide(ids, 'accepted')
    const { edits } = await service.call('save.copy', { session: session.id, out: join(folder, 'out.docx') })
    const { user, system } = process.cpuUsage(before)
    return { seconds: (user + system) / 1e6, edits }
  })
}

export default async function measure() {
  let met = true
  await cost(times(800, sentence), false)
  for (const [fixes, checks] of [
    [800, false],
    [5000, false],
    [800, true],
  ] as const) {
    const sentences = times(fixes, sentence)
    const rounds = []
    for (let i = 0; i < 3; i++) rounds.push([await cost([sentences.join('')], checks), await cost(sentences, checks)])
    const [one, many] = [0, 1].map((shape) => median(rounds.map((round) => round[shape]!.seconds))) as [number, number]
    const name = `${fixes} fixes${checks ? ', found by the checks' : ''}`
    const edits = rounds[0]!.map((result) => result.edits).join(' and ')
    console.log(`${name}: ${one.toFixed(2)} s in one paragraph, ${many.toFixed(2)} s in many (${edits} edits saved)`)
    met = holds(`${name}, one paragraph against many`, one / many, 'at most', 1.5) && met
  }
  return met
}
