import type { Span } from '../../core/block.ts'
import { anchorAt, type Anchor } from '../../core/edit/anchor.ts'
import type { Op } from '../../core/edit/op.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import { inLanguage, type Bilingual } from '../../core/wording.ts'
import type { Expectations } from './expectations.ts'
import type { Paragraph } from './paragraph.ts'
import { PROPERTIES, type Key } from './properties.ts'
import type { Reading } from './roles.ts'
import { ROLE_NAMES, type HouseStyle, type StyledRole } from './style.ts'

/** What each check is handed. */
export interface Context extends Reading {
  /** Absent where the document is held to its own formats. */
  style?: HouseStyle
  expected: Expectations
}

const RULE_PREFIX = 'format-'

export function isHouseStyleRule(source: string): boolean {
  return source.startsWith(RULE_PREFIX)
}

export interface Fault {
  /** Starts with `format-`. */
  rule: string
  /** What is wrong, in words that hold for every fault of its kind. */
  headline: Bilingual
  /** The whole reason, where it says more than the headline. */
  reason?: Bilingual
  /** Absent, the whole paragraph. */
  span?: Span
  /** Absent, it is a remark. */
  fix?: (anchor: Anchor) => Op
}

export function proposalFor({ block }: Paragraph, { rule, headline, reason, span, fix }: Fault): Proposal {
  const { start, end } = span ?? { start: 0, end: block.text.length }
  const anchor = anchorAt(block, { start, end })
  return {
    op: fix?.(anchor) ?? { kind: 'remark', anchor },
    category: 'format',
    source: rule,
    headline,
    reason: reason ?? { en: `${headline.en}.`, zh: `${headline.zh}。` },
    seen: { text: block.text, start, end },
  }
}

/** Chinese text takes a space on each side of a Latin word or a number. */
function spaced(text: string): string {
  return text.replace(/(?<=\p{sc=Han})(?=[A-Za-z\d#])|(?<=[A-Za-z\d])(?=\p{sc=Han})/gu, ' ')
}

export function sourceOf({ style }: Context): Bilingual {
  if (!style) return { en: 'as elsewhere in the document', zh: '与文中其他同类段落不一致' }
  const [en, zh] = [inLanguage(style.name, 'en'), inLanguage(style.name, 'zh')]
  return { en: `as “${en}” asks`, zh: `不符合“${zh}”` }
}

/** Lengths stray by many amounts, so they fold by what they should be. Fonts and sizes fold by what they are, too. */
export function wordedStray(context: Context, role: StyledRole, key: Key, found: string, wanted: string): Fault {
  const { name, rule, describe } = PROPERTIES[key]
  const [who, from, to, source] = [
    ROLE_NAMES[role],
    describe(found, context.script),
    describe(wanted, context.script),
    sourceOf(context),
  ]
  const said = {
    en: `${who.en}: ${name.en} is ${from.en}, not ${to.en}`,
    zh: spaced(`${who.zh}的${name.zh}为${from.zh}，应为${to.zh}`),
  }
  const isLength = rule === 'format-indent' || rule === 'format-spacing'
  return {
    rule,
    headline: isLength
      ? { en: `${who.en}: ${name.en} should be ${to.en}`, zh: spaced(`${who.zh}的${name.zh}应为${to.zh}`) }
      : said,
    reason: { en: `${said.en} ${source.en}.`, zh: `${said.zh}（${source.zh}）。` },
  }
}
