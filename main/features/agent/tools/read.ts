import { z } from 'zod'
import type { Margins } from '../../../core/format.ts'
import { headingsOf } from '../../../core/location.ts'
import { requireParagraph } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer, takeWithin } from '../../../service/tools/tool.ts'
import { readDocxJson } from '../docx-json/read.ts'
import { rounded } from '../docx-json/styles.ts'
import { flowOf } from '../flow.ts'
import { documentTool, story } from './tool.ts'

export const POINTS_A_CM = 72 / 2.54

export function inCentimetres(margins: Margins): Margins {
  const sides = Object.entries<number | undefined>({ ...margins })
  return Object.fromEntries(
    sides.flatMap(([side, points]) => (points === undefined ? [] : [[side, rounded(points / POINTS_A_CM)]])),
  )
}

export const readDocument = documentTool({
  access: 'read',
  description:
    'Reads a range of paragraphs as DocxJson, with all edits so far applied. Cell paragraphs count in paraIndex. ' +
    'A long range is cut: then nextParaIndex is where to go on. Use mode "lightweight" unless formatting matters.',
  input: z.object({
    startParaIndex: integer.nullish().describe('From 0'),
    endParaIndex: integer.nullish().describe('Inclusive; -1 or absent is the end'),
    startParaID: integer.nullish().describe('Wins over startParaIndex'),
    endParaID: integer.nullish().describe('Wins over endParaIndex'),
    mode: z.enum(['full', 'lightweight']).default('full'),
    story,
  }),
  run(input, { review, maxTokens }) {
    const [start, end] = [input.startParaID, input.endParaID].map((id) => (id ? requireParagraph(review, id) : null))
    const flow = flowOf(review, (start ?? end)?.story ?? input.story)
    const totalParagraphs = flow.blocks.length
    const first = start ? flow.indexOf(start) : (input.startParaIndex ?? 0)
    const wanted = end ? flow.indexOf(end) : (input.endParaIndex ?? -1)
    const last = !end && wanted === -1 ? totalParagraphs - 1 : Math.min(wanted, totalParagraphs - 1)
    if (first < 0 || (first > last && totalParagraphs > 0)) {
      const advice = `paraIndex runs from 0 to ${totalParagraphs - 1}, and the start must not come after the end.`
      throw refusal('range-invalid', `The range from ${first} to ${wanted} holds no paragraph: ${advice}`)
    }
    const { json, next } = readDocxJson(review, flow, { first, last, maxTokens, withStyles: input.mode === 'full' })
    return {
      totalParagraphs,
      ...(next <= last && { truncated: true, nextParaIndex: next }),
      documentJson: { ...json, meta: { pageMarginsCm: inCentimetres(review.margins()) } },
    }
  },
})

export const readOutline = documentTool({
  access: 'read',
  description:
    'Lists the headings, each with its paraID and paraIndex. Start here in a long document. ' +
    'Where they do not all fit, deeper levels are left out: ask again for a range.',
  input: z.object({ startParaIndex: integer.nullish(), endParaIndex: integer.nullish() }),
  run({ startParaIndex, endParaIndex }, { review, maxTokens }) {
    const flow = flowOf(review, 'body')
    const last = (endParaIndex ?? -1) < 0 ? Infinity : endParaIndex!
    const all = headingsOf(flow.blocks)
      .map(({ block, level, title }) => ({ ...flow.refTo(review.block(block)!), level, title }))
      .filter(({ paraIndex }) => paraIndex >= (startParaIndex ?? 0) && paraIndex <= last)
    const levels = [...new Set(all.map(({ level }) => level))].sort((a, b) => b - a)
    const upTo = (deepest = 0): typeof all => all.filter(({ level }) => level <= deepest)
    const fits = (level: number): boolean => takeWithin(upTo(level), maxTokens).length === upTo(level).length
    const shown = upTo(levels.find(fits) ?? levels.at(-1))
    const headings = takeWithin(shown, maxTokens)
    return {
      headings,
      headingCount: all.length,
      totalParagraphs: flow.blocks.length,
      ...(headings.length < shown.length && { nextParaIndex: shown[headings.length]?.paraIndex }),
    }
  },
})
