import type { Proposal } from '../../core/edit/suggestion.ts'
import { proposalFor, type Context } from './context.ts'
import type { Paragraph } from './paragraph.ts'
import { isStyled } from './style.ts'

interface Gap {
  before: Paragraph
  empties: Paragraph[]
  after: Paragraph
}

/** So many in a row are spacing in anyone's document. */
const MANY = 3
/** So many before a chapter were meant to start a page. */
const PAGE_FULL = 6
const RARE = 0.08
const RULE = 'format-empty-paragraph'
const HEADLINE = { en: 'Empty paragraphs are used as spacing', zh: '用空段落代替了段间距' }

function gapsIn(flow: readonly Paragraph[]): Gap[] {
  const gaps: Gap[] = []
  let [before, empties]: [Paragraph | undefined, Paragraph[]] = [undefined, []]
  for (const paragraph of flow) {
    const { role, block, format } = paragraph
    if (role === 'empty' && !block.cell && !block.label && !format.endsSection && !format.isSetApart)
      empties.push(paragraph)
    else {
      if (before) gaps.push({ before, empties, after: paragraph })
      ;[before, empties] = [paragraph, []]
    }
  }
  return gaps
}

/** A cover and a signature are laid out with empty lines, and a floating picture lies over them. */
function isPlainText({ role, block }: Paragraph): boolean {
  const floats = block.atoms.some(({ kind }) => kind === 'picture' || kind === 'textbox' || kind === 'object')
  return isStyled(role) && role !== 'title' && !floats
}

export function* emptyParagraphs({ flow, style }: Context): Generator<Proposal> {
  if (style && style.emptyParagraphs !== false) return
  const gaps = gapsIn(flow).filter(({ before, after }) => isPlainText(before) && isPlainText(after))
  const inText = new Set(gaps.filter(({ before, after }) => before.role === 'body' && after.role === 'body'))
  const isRare = [...inText].filter(({ empties }) => empties.length > 0).length < inText.size * RARE
  for (const gap of gaps) {
    const { before, empties, after } = gap
    if (!style && empties.length < MANY && !(isRare && inText.has(gap))) continue
    // A table has no spacing of its own, and two that touch become one.
    const spare = empties.slice(before.block.cell ? 1 : 0)
    if (spare.length === 0) continue
    const startsPage = empties.length >= PAGE_FULL && after.level === 1 && !after.format.pageBreakBefore
    yield proposalFor(spare[0]!, {
      rule: RULE,
      headline: HEADLINE,
      reason: {
        en: `${spare.length === 1 ? 'An empty paragraph is' : `${spare.length} empty paragraphs are`} used as spacing. The gap moves when the text above it changes.`,
        zh: `此处用 ${spare.length} 个空段落代替了段间距，上文一有增删，空白的位置就会变动。`,
      },
      fix: () => ({ kind: 'delete', blocks: spare.map(({ block }) => block.id) }),
    })
    if (!startsPage) continue
    yield proposalFor(after, {
      rule: RULE,
      headline: HEADLINE,
      reason: {
        en: 'Empty paragraphs push this heading to a new page. “Page break before” keeps it there.',
        zh: '此标题靠空段落挤到新的一页，应改用“段前分页”。',
      },
      fix: (anchor) => ({ kind: 'paragraph', anchor, format: { pageBreakBefore: true } }),
    })
  }
}
