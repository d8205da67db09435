import { z } from 'zod'
import { anchorAt } from '../../core/edit/anchor.ts'
import { effectOf } from '../../core/edit/op-table.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import { changedFormat, type ParagraphChange, type TextFormat } from '../../core/format.ts'
import type { WordDocument } from '../../docx/document.ts'
import { sessionFor, type CallContext } from '../../service/tools/caller.ts'
import { paraIdIn, requireParagraph } from '../../service/tools/para-id.ts'
import { refusal } from '../../service/tools/refusal.ts'
import { inDocument, integer, serviceTool, takeWithin, type ServiceTool } from '../../service/tools/tool.ts'
import type { Session } from '../../service/session.ts'
import type { StyleLibrary } from './library.ts'
import { isTextKey, KEYS, PARAGRAPH_PROPERTIES, PROPERTIES, TEXT_PROPERTIES, type Key } from './properties.ts'
import { findFaults } from './run.ts'

const RESTYLED = { en: 'Paragraph format changed', zh: '调整段落格式' }
const MOST_EXAMPLES = 5

function applyAtOnce(session: Session, { caller }: CallContext, changes: Omit<Proposal, 'source'>[]): void {
  const { source, run } = caller
  session.propose(
    changes.map((change) => ({ ...change, source, run, unreviewed: true })),
    { accept: true },
  )
}

/** As in Word, a style takes the place of the paragraph's own size, font and spacing, and leaves emphasis within it. */
function styleChange(document: WordDocument, name: string): { format: ParagraphChange; text: TextFormat } {
  const { styles } = document
  const id = styles.idOf(name)
  if (!id)
    throw refusal(
      'style-missing',
      `The document has no paragraph style "${name}". It has: ${styles.paragraphStyleNames().slice(0, 80).join(', ')}.`,
    )
  const style = styles.style(id)
  const inherited = styles.inheritedFormat(id)
  const format: ParagraphChange = { styleName: style.name, headingLevel: ((style.list.outlineLevel ?? 9) + 1) % 10 }
  for (const key of ['alignment', 'line_spacing', 'space_before', 'space_after'] as const)
    Object.assign(format, PARAGRAPH_PROPERTIES[key].fix(PARAGRAPH_PROPERTIES[key].read(inherited), 0))
  const { font, eastAsianFont, size } = styles.inheritedText(id)
  return {
    format,
    text: Object.fromEntries(Object.entries({ font, eastAsianFont, size }).filter(([, value]) => value)),
  }
}

const value = z.union([z.string(), z.number(), z.boolean()]).nullish()
const reason = z.string().max(2000).nullish().describe('Why, in a few words, for the person who reviews the change')

const formatParagraph = serviceTool({
  access: 'edit',
  description:
    'Gives whole paragraphs another style, or other formatting. Text, numbering, borders and tabs stay, and so does ' +
    'whatever is left out. Lengths carry their unit: "12pt", "0.5in", "2ch" (characters), "0.5 lines". size also ' +
    'takes 小四; line_spacing is a multiple (1.5) or a height ("20pt"); first_line may be "hanging 0.5in".',
  input: inDocument.extend({
    paraIDs: z.array(integer).min(1).max(10_000),
    style: z.string().nullish().describe('The name of a paragraph style that the document has, such as "Heading 2"'),
    format: z.strictObject(Object.fromEntries(KEYS.map((key) => [key, value]))).nullish(),
    reason,
  }),
  run(input, context) {
    const session = sessionFor(context, input.docId)
    const { review, document } = session
    const values = Object.entries(input.format ?? {}).flatMap(([key, given]) => {
      if (given === null || given === undefined) return []
      const { parse, expected } = PROPERTIES[key as Key]
      const parsed = parse(String(given).normalize('NFKC').trim())
      if (parsed === undefined) throw refusal('bad-input', `format.${key} must be ${expected.en}.`)
      return [[key as Key, parsed] as const]
    })
    if (!input.style && values.length === 0)
      throw refusal('bad-input', 'Give a style, or at least one property in format.')
    const blocks = [...new Set(input.paraIDs)].map((id) => requireParagraph(review, id))
    const changes = blocks.map((block): Omit<Proposal, 'source'> => {
      const change: ReturnType<typeof styleChange> = input.style
        ? styleChange(document, input.style)
        : { format: {}, text: {} }
      for (const [key, parsed] of values)
        if (isTextKey(key)) Object.assign(change.text, TEXT_PROPERTIES[key].fix(parsed))
      const size = change.text.size ?? review.textRuns(block.id)[0]?.format.size ?? 10.5
      let { format } = change
      for (const [key, parsed] of values)
        if (!isTextKey(key)) format = changedFormat(format, PARAGRAPH_PROPERTIES[key].fix(parsed, size))
      const whole = { start: 0, end: block.text.length }
      const said = (language: 'en' | 'zh'): string[] => [
        ...(input.style ? [input.style] : []),
        ...values.map(
          ([key, parsed]) =>
            `${PROPERTIES[key].name[language]} ${PROPERTIES[key].describe(parsed, language)[language]}`,
        ),
      ]
      return {
        op: { kind: 'paragraph', anchor: anchorAt(block, whole), format, text: change.text },
        seen: { text: block.text, ...whole },
        category: 'format',
        headline: { en: `Format: ${said('en').join(', ')}`, zh: `格式：${said('zh').join('，')}` },
        reason: input.reason || RESTYLED,
      }
    })
    applyAtOnce(session, context, changes)
    return { success: true, formattedCount: blocks.length, docId: context.documents.idOf(session) }
  },
})

const styleInput = inDocument.extend({
  style: z
    .string()
    .nullish()
    .describe(
      "own (the default: the document's prevailing formats), gb9704, thesis-zh, apa, or the name of a style that the user keeps",
    ),
  yaml: z
    .string()
    .max(100_000)
    .nullish()
    .describe('In place of style: "roles: {body: {size: 小四, first_line: 2ch}, heading1: {bold: true}}"'),
})

function kindsOf({ review }: Session, found: readonly Proposal[], maxTokens: number): object[] {
  const kinds = [...Map.groupBy(found, ({ headline }) => headline?.en)].map(([finding, group]) => ({
    finding,
    rule: group[0]!.source,
    count: group.length,
    hasFix: effectOf(group[0]!.op) !== 'none',
    paraIDs: group
      .slice(0, MOST_EXAMPLES)
      .flatMap(({ op }) => paraIdIn(review, review.placeOf({ id: 0, op }).block) ?? []),
  }))
  return takeWithin(kinds, maxTokens)
}

export function houseStyleTools(library: StyleLibrary): Record<string, ServiceTool> {
  const faults = async (
    input: z.output<typeof styleInput>,
    session: Session,
    { caller }: CallContext,
  ): Promise<Proposal[]> =>
    (
      await Array.fromAsync(
        findFaults(
          session,
          await (input.yaml ? library.parse(input.yaml, 'yaml') : library.named(input.style || 'own')),
          caller.signal,
        ),
      )
    ).flat()
  return {
    format_paragraph: formatParagraph,
    check_house_style: serviceTool({
      access: 'read',
      description:
        'Checks fonts, sizes, indents, spacing, headings, margins and references against a house style. Changes nothing.',
      input: styleInput,
      async run(input, context) {
        const session = sessionFor(context, input.docId)
        const found = await faults(input, session, context)
        return { total: found.length, kinds: kindsOf(session, found, context.caller.maxTokens) }
      },
    }),
    apply_house_style: serviceTool({
      access: 'edit',
      description:
        'Mends all that check_house_style finds, as tracked changes of formatting. What has no fix is returned as "left".',
      input: styleInput.extend({
        rules: z.array(z.string()).nullish().describe('Only these rules, such as format-size'),
      }),
      async run(input, context) {
        const session = sessionFor(context, input.docId)
        const found = await faults(input, session, context)
        const isMended = ({ op, source }: Proposal): boolean =>
          effectOf(op) !== 'none' && (!input.rules?.length || input.rules.includes(source))
        const [mended, left] = [found.filter(isMended), found.filter((fault) => !isMended(fault))]
        const share = context.caller.maxTokens / 2
        const answer = { success: true, mended: kindsOf(session, mended, share), left: kindsOf(session, left, share) }
        applyAtOnce(session, context, mended)
        return answer
      },
    }),
  }
}
