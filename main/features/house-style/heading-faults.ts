import type { Proposal } from '../../core/edit/suggestion.ts'
import type { ParagraphChange, TextFormat } from '../../core/format.ts'
import { proposalFor, type Context, type Fault } from './context.ts'
import { isRestyled, sizeWanted } from './expectations.ts'
import type { Paragraph } from './paragraph.ts'
import { PARAGRAPH_KEYS, PARAGRAPH_PROPERTIES, TEXT_KEYS, TEXT_PROPERTIES, type Key } from './properties.ts'
import { tallyOf } from './tally.ts'
import { valueOf } from './values.ts'

const UNSTYLED: Fault = {
  rule: 'format-heading-style',
  headline: { en: 'Headings have no heading style', zh: '标题未使用标题样式' },
}
const SKIPPED: Fault = {
  rule: 'format-heading-level',
  headline: { en: 'Headings skip a level', zh: '标题层级有跳级' },
}

/** Whether a heading's looks are mended together with its style, and so need no findings of their own. */
export function needsRestyling({ style }: Context, paragraph: Paragraph): boolean {
  return isRestyled(paragraph) && (!!paragraph.block.headingLevel || !style || style.unstyledHeadings === false)
}

/** The style that the headings of each level have, where the file has one. */
function styleNames({ flow }: Context, hasStyle: (name: string) => boolean): (level: number) => string | undefined {
  const byLevel = Map.groupBy(flow, ({ block }) => block.headingLevel)
  const names = Array.from({ length: 10 }, (_, level) => {
    const used = tallyOf(byLevel.get(level)?.map(({ block }) => block.styleName) ?? []).heaviest
    return used ?? (hasStyle(`heading ${level}`) ? `heading ${level}` : undefined)
  })
  return (level) => names[level]
}

/** One change gives a heading its style and the look of its level. Where nothing says how that looks, it keeps its own. */
export function* headingFaults(context: Context, hasStyle: (name: string) => boolean): Generator<Proposal> {
  const styleNameOf = styleNames(context, hasStyle)
  for (const paragraph of context.flow.filter((candidate) => needsRestyling(context, candidate))) {
    const { block, level = 1 } = paragraph
    const size = sizeWanted(context.expected, paragraph)
    const wanted = (key: Key): string | undefined => {
      const [own, allowed] = [valueOf(paragraph, key, size), context.expected(paragraph, key)]
      if (allowed) return own !== undefined && allowed.includes(own) ? own : allowed[0]
      return block.headingLevel ? undefined : own
    }
    const format: ParagraphChange = { styleName: styleNameOf(level), headingLevel: level }
    // A number from the style would stand beside a typed one, and renumber the headings after it.
    if (!block.list) format.unnumbered = true
    const text: TextFormat = {}
    for (const key of PARAGRAPH_KEYS) {
      const value = wanted(key)
      if (value !== undefined) Object.assign(format, PARAGRAPH_PROPERTIES[key].fix(value, size))
    }
    for (const key of TEXT_KEYS) {
      const value = wanted(key)
      if (value !== undefined) Object.assign(text, TEXT_PROPERTIES[key].fix(value))
    }
    const reason = block.headingLevel
      ? {
          en: `This heading has level ${block.headingLevel}, with no level ${block.headingLevel - 1} in order above it. It belongs at level ${level}.`,
          zh: `此处为 ${block.headingLevel} 级标题，但其上缺少一级，应改为 ${level} 级标题。`,
        }
      : {
          en: `This reads as a level ${level} heading but has no heading style, so the outline and the contents list miss it.`,
          zh: `此处看起来是 ${level} 级标题，但未使用标题样式，不会出现在导航窗格和目录中。`,
        }
    yield proposalFor(paragraph, {
      ...(block.headingLevel ? SKIPPED : UNSTYLED),
      reason,
      fix: (anchor) => ({ kind: 'paragraph', anchor, format, text }),
    })
  }
}
