import { phraseOf } from '../../../core/edit/phrase.ts'
import type { RejectionReason, Suggestion } from '../../../core/edit/suggestion.ts'
import type { Masker } from '../../../core/masking.ts'
import { Outgoing } from '../../../core/outgoing.ts'
import type { Pass } from '../../../core/pass.ts'
import { readPrompt } from '../../../platform/prompts.ts'

const TRAITS = {
  logic: { category: 'logic' },
  terminology: { category: 'terminology' },
  structure: { category: 'grammar' },
  grammar: { judgesStyle: false },
  style: { category: 'style' },
  formatting: { category: 'format', readsFormatting: true },
} satisfies Record<string, Partial<Pass>>

export type Dimension = keyof typeof TRAITS
export const DIMENSIONS = Object.keys(TRAITS) as Dimension[]

const CLASSES: Record<RejectionReason | 'unexplained', string> = {
  'not-an-error': 'The original was right',
  'changes-meaning': 'It changed the meaning',
  'changes-voice': 'It changed the author’s voice',
  'misreads-source': 'It misread the text',
  unexplained: 'No reason given',
}
const EXAMPLES_PER_CLASS = 6
const LONGEST_EXAMPLE = 60

/** The latest rejections of each class, so that the summary stays small however many there are. */
export function summarizeRejections(rejected: readonly Suggestion[], masker?: Masker): string {
  const example = (suggestion: Suggestion): string => {
    const { seen, op } = suggestion
    const outgoing = new Outgoing({ text: seen.text, atoms: [] }, masker)
    const phrase = phraseOf(suggestion)
    // The word around a change may hold part of a secret, which only its paragraph can tell.
    const [from, to] =
      phrase && outgoing.text === seen.text
        ? [phrase.from, phrase.to]
        : [outgoing.slice(seen), op.kind === 'text' ? op.replacement : undefined]
    const shown = (text: string): string =>
      JSON.stringify(new Outgoing({ text, atoms: [] }, masker).text.slice(0, LONGEST_EXAMPLE))
    if (to === undefined) return `a remark on ${shown(from)}`
    return from.includes('⟦') ? `a change to ${shown(from)}` : `${shown(from)} → ${shown(to)}`
  }
  const classes = Map.groupBy(rejected, ({ rejectedBecause }) => rejectedBecause ?? ('unexplained' as const))
  const lines = [...classes].map(([because, group]) => {
    const examples = new Set(group.slice(-EXAMPLES_PER_CLASS).map(example))
    return `- ${CLASSES[because]} (${group.length}): ${[...examples].join('; ')}`
  })
  return lines.length > 0 ? ['The author rejected these suggestions. Make none like them.', ...lines].join('\n') : ''
}

export function dimensionPass(dimension: Dimension, tag: { run: string; round: number }, rejections: string): Pass {
  const focus = readPrompt(`review/dimension-${dimension}`)
  return {
    system: readPrompt('review/deep', { round: String(tag.round), dimension: focus, rejections }),
    tag: { ...tag, dimension },
    judgesStyle: true,
    allowsRemarks: true,
    ...TRAITS[dimension],
  }
}
