import { z } from 'zod'
import { touchesLocked, type Block } from '../../../core/block.ts'
import { anchorAt } from '../../../core/edit/anchor.ts'
import { groupFormats } from '../../../core/edit/replayed-format.ts'
import type { FormattedSpan, TextFormat } from '../../../core/format.ts'
import { factChange } from '../../../core/gates/facts.ts'
import { lexicon } from '../../../platform/lexicon.ts'
import { requireParagraph } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer } from '../../../service/tools/tool.ts'
import { runSchema, stylesSchema, type RunJson } from '../docx-json/schema.ts'
import { formatDifference, StyleSheet, type Style } from '../docx-json/styles.ts'
import { checkCharacters, lineBreakInText } from '../docx-json/write.ts'
import { diffParagraph, type Hunk } from '../text-diff.ts'
import { documentTool, reason, type Change } from './tool.ts'

const REFORMATTED = { en: 'Formatting changed', zh: '调整格式' }

/** The style that the caller asked for at each offset of the new text, if any. */
type WantedStyles = (Style<'rS'> | undefined)[]

function checkRuns(block: Block, runs: readonly RunJson[]): void {
  const count = (text: string): number => text.split('\n').length - 1
  const embeddedBreaks = runs.reduce((sum, { text }) => sum + (text === '\n' ? 0 : count(text ?? '')), 0)
  if (embeddedBreaks > count(block.text)) throw lineBreakInText('runs')
  runs.forEach(({ text, url, formula, formulaError }, i) => {
    checkCharacters(text ?? '', `runs[${i}]`)
    if (typeof text === 'string' || url || formula || formulaError) return
    throw refusal('document-invalid', `runs[${i}] has no text. Send [] to empty the paragraph.`)
  })
  const held = (kind: string): number => block.atoms.filter((atom) => atom.kind === kind).length
  if (runs.filter((run) => run.url).length > held('picture')) {
    throw refusal('document-invalid', 'edit_document keeps pictures but cannot add one. Use generate_document.')
  }
  if (runs.some((run) => run.formula) || runs.filter((run) => run.formulaError).length > held('equation')) {
    throw refusal('document-invalid', 'edit_document keeps equations but cannot write one. Use generate_document.')
  }
}

function withWhatStays({ text, locked }: Block, runs: RunJson[]): RunJson[] {
  if (runs.length === 0) return locked.map(({ start, end }) => ({ text: text.slice(start, end) }))
  // A paragraph that is only a break is where insert_break says to go on, so writing in it keeps the break.
  return text === '\n' && !runs.some((run) => run.text?.includes('\n')) ? [{ text }, ...runs] : runs
}

function formatAt(textRuns: readonly FormattedSpan[], offset: number): TextFormat {
  return (textRuns.find(({ end }) => offset < end) ?? textRuns.at(-1))?.format ?? {}
}

/** New text carries its own formatting where that is of one kind, so that it makes one card and not two. */
function formatOfHunk(hunk: Hunk, textRuns: readonly FormattedSpan[], wanted: WantedStyles): TextFormat | undefined {
  const [style, ...others] = new Set(wanted.slice(hunk.from, hunk.from + hunk.replacement.length))
  if (!style || others.length > 0) return undefined
  const format = formatDifference(formatAt(textRuns, hunk.start === hunk.end ? hunk.start - 1 : hunk.start), style)
  return Object.keys(format).length > 0 ? format : undefined
}

function formatsToLay(block: Block, textRuns: readonly FormattedSpan[], wanted: WantedStyles): FormattedSpan[] {
  const differences = wanted.map((style, at) =>
    style && !touchesLocked(block, { start: at, end: at + 1 }) ? formatDifference(formatAt(textRuns, at), style) : {},
  )
  return groupFormats(differences, 0, differences.length).filter(({ format }) => Object.keys(format).length > 0)
}

export const editDocument = documentTool({
  access: 'edit',
  description:
    "Replaces one paragraph's whole content and keeps its paragraph style. Send the full new text: only what " +
    'differs is marked. Leave rStyle out to keep the formatting. [] empties it. Pictures, notes and links stay, ' +
    'and each text that a read lists under "locked" must be kept as it is.',
  input: z.object({ paraID: integer, runs: z.array(runSchema), styles: stylesSchema.nullish(), reason }),
  run(input, context) {
    const { review } = context
    const block = requireParagraph(review, input.paraID)
    checkRuns(block, input.runs)
    const sheet = new StyleSheet(input.styles ?? {})
    const runs = withWhatStays(block, input.runs)
    const text = runs.map((run) => run.text ?? '').join('')
    const wanted: WantedStyles = runs.flatMap((run) => {
      const style = run.rStyle ? sheet.get('rS', run.rStyle) : undefined
      return Array.from({ length: run.text?.length ?? 0 }, () => style)
    })

    const textRuns = review.textRuns(block.id)
    const reworded = context.apply(
      diffParagraph(block, text).map((hunk): Change => {
        const { start, end, replacement } = hunk
        const format = formatOfHunk(hunk, textRuns, wanted)
        return {
          op: { kind: 'text', anchor: anchorAt(block, hunk), replacement, ...(format && { format }) },
          seen: { text: block.text, start, end },
          category: 'style',
          reason: input.reason ?? '',
          changesFact: factChange(block.text, hunk, lexicon()) ?? undefined,
        }
      }),
    )
    const edited = requireParagraph(review, input.paraID)
    const reformatted = context.apply(
      formatsToLay(edited, review.textRuns(block.id), wanted).map(({ format, ...span }) => ({
        op: { kind: 'format', anchor: anchorAt(edited, span), format },
        seen: { text: edited.text, ...span },
        category: 'format',
        reason: input.reason || REFORMATTED,
      })),
    )
    return { success: true, paraID: input.paraID, text: edited.text, changes: reworded.length + reformatted.length }
  },
})
