import { Review } from '../../core/edit/review.ts'
import type { WordDocument } from '../../docx/document.ts'
import { usualCaptionPlace } from './captions.ts'
import { prevailing } from './expectations.ts'
import { pagesOf } from './page.ts'
import { isProse, type Paragraph } from './paragraph.ts'
import { isDull, isIndent, isTextKey, KEYS, PARAGRAPH_PROPERTIES, TEXT_PROPERTIES, type Key } from './properties.ts'
import { usualReferenceStyle } from './references.ts'
import { readRoles } from './roles.ts'
import { STYLED_ROLES, type HouseStyle, type Rules, type StyledRole } from './style.ts'

/** Where a template has no text in a role, its style of this name still says how the role looks. */
const STYLE_OF_ROLE: Partial<Record<StyledRole, string>> = {
  body: 'Normal',
  heading1: 'heading 1',
  heading2: 'heading 2',
  heading3: 'heading 3',
  caption: 'caption',
  note: 'footnote text',
}
const FONTS: Key[] = ['size', 'east_asian_font', 'font']

function keysOf(role: StyledRole): Key[] {
  if (role === 'table') return FONTS
  if (role === 'list') return [...FONTS, 'color', 'line_spacing']
  return /^(?:title|heading|caption)/.test(role) ? KEYS : KEYS.filter((key) => key !== 'bold' && key !== 'italic')
}

/** A template explains itself in colour, and its short lines are labels. Neither shows how the text should look. */
function typical(peers: readonly Paragraph[], role: StyledRole): readonly Paragraph[] {
  const tests =
    role === 'body'
      ? [({ look }: Paragraph) => isDull(look.color ?? '#000000'), isProse]
      : [({ block }: Paragraph) => !!block.headingLevel]
  return tests.reduce((kept, test) => (kept.some(test) ? kept.filter(test) : kept), peers)
}

function rulesFrom(role: StyledRole, valueOf: (key: Key) => string | undefined): Rules {
  return Object.fromEntries(
    keysOf(role).flatMap((key) => [valueOf(key)].flatMap((value) => (value ? [[key, [value]]] : []))),
  )
}

/** What a template, or any well-kept document, does with each role and with the page. */
export function learnStyle(document: WordDocument, name: string): HouseStyle {
  const review = new Review(document)
  const { paragraphs, flow, script } = readRoles(review)
  const byRole = Map.groupBy(paragraphs, ({ role }) => role)
  const roles: HouseStyle['roles'] = {}
  for (const role of STYLED_ROLES) {
    const peers = typical(byRole.get(role) ?? [], role)
    const styleId = document.styles.idOf(STYLE_OF_ROLE[role] ?? '')
    if (peers.length > 0) {
      // An automatic number brings an indent of its own.
      const unlisted = peers.filter(({ block }) => !block.list)
      roles[role] = rulesFrom(role, (key) => prevailing(isIndent(key) ? unlisted : peers, key, 0.5))
    } else if (styleId && STYLE_OF_ROLE[role]) {
      const [text, format] = [document.styles.inheritedText(styleId), document.styles.inheritedFormat(styleId)]
      const isSpoken = (key: Key): boolean => key !== 'east_asian_font' || script === 'zh' || !byRole.has('body')
      roles[role] = rulesFrom(role, (key) =>
        !isSpoken(key)
          ? undefined
          : isTextKey(key)
            ? TEXT_PROPERTIES[key].read(text)
            : PARAGRAPH_PROPERTIES[key].read(format),
      )
    }
  }
  const [page] = pagesOf(document, review)
  return {
    name,
    roles,
    paper: page?.paper,
    margins: Object.fromEntries(
      Object.entries({ ...page?.margins }).map(([side, points]) => [side, [Math.abs(points)]]),
    ),
    captions: { figure: usualCaptionPlace(flow, 'figure'), table: usualCaptionPlace(flow, 'table') },
    references: usualReferenceStyle(flow),
    unstyledHeadings: flow.some(({ block }) => block.headingLevel) ? false : undefined,
  }
}
