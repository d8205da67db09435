import { z } from 'zod'
import type { Hold } from '../../../core/gates/index.ts'
import type { Pass } from '../../../core/pass.ts'
import { sentenceAround } from '../../../core/text/sentences.ts'
import type { Question } from '../../../llm/types.ts'
import { readPrompt } from '../../../platform/prompts.ts'
import type { Candidate } from './findings.ts'
import { listOf } from './request.ts'

const verdictSchema = z.object({
  index: z.int(),
  reason: z.string(),
  text_has_fault: z.boolean(),
  keeps_meaning: z.boolean(),
})
const readVerdict = verdictSchema.extend({ reason: z.string().catch('') })
export type Verdict = Omit<z.infer<typeof verdictSchema>, 'index'>

const answerSchema = z.object({ verdicts: listOf(verdictSchema) })

/** All that the verifier sees of a finding. It never sees the finder's reason for a fix, which would sway it. */
export type Case = { text: string; revised: string } | { text: string; remark: string }

export function caseOf({ block, outgoing, finding }: Candidate): Case {
  const { start, end, replacement, reason } = finding
  if (replacement === null) {
    const context = outgoing.slice(sentenceAround(block.text, { start: start - 300, end: end + 300 }))
    return { text: context, remark: `“${outgoing.slice(finding)}”: ${outgoing.conceal(reason as string)}` }
  }
  const sentence = sentenceAround(block.text, finding)
  const [before, after] = [outgoing.slice({ ...sentence, end: start }), outgoing.slice({ ...sentence, start: end })]
  return { text: outgoing.slice(sentence).trim(), revised: (before + outgoing.conceal(replacement) + after).trim() }
}

export function verifierPrompt({ judgesStyle }: Pass): string {
  const standard = judgesStyle
    ? 'Phrasing that a native writer would not use is a fault; a matter of taste is not.'
    : 'A sentence that could only be worded better has no fault.'
  return readPrompt('review/verify', { standard })
}

export function verifierQuestion(system: string, cases: readonly Case[]): Question<{ verdicts: unknown[] }> {
  return {
    system,
    user: JSON.stringify(cases.map((item, index) => ({ index, ...item }))),
    tool: { name: 'report_verdicts', description: 'Give a verdict on each item.', input: answerSchema },
    defaultTemperature: 0,
  }
}

export function verdictsByIndex(answer: { verdicts: unknown[] }): Map<number, Verdict> {
  return new Map(
    answer.verdicts.flatMap((item) => {
      const { data } = readVerdict.safeParse(item)
      return data ? [[data.index, data] as const] : []
    }),
  )
}

export function holdFor({ text_has_fault, keeps_meaning, reason }: Verdict, { outgoing }: Candidate): Hold | undefined {
  if (text_has_fault && keeps_meaning) return undefined
  const said = outgoing.restore(reason).slice(0, 300).toWellFormed()
  const [en, zh] = text_has_fault
    ? ['The verifier thinks that this changes the meaning.', '复核认为这处修改改变了原意。']
    : ['The verifier sees no fault in the original.', '复核认为原文没有错。']
  return { gate: 'verifier', reason: { en: `${en} ${said}`.trim(), zh: zh + said } }
}
