import type { Block, BlockId, Story } from './block.ts'
import { clauseHeadings } from './clause-headings.ts'
import { HEADING_NUMERAL, typedHeadingLevel } from './text/headings.ts'

export interface Heading {
  block: BlockId
  index: number
  level: number
  /** With its number. */
  title: string
}

/** Where a paragraph stands, as a reader would cite it. */
export interface Location {
  story: Story
  heading?: string
  /** Its own number under those above it: "12.3(b)". */
  clause?: string
}

const TYPED_CLAUSE = new RegExp(
  `^\\s*(第${HEADING_NUMERAL}条|\\d{1,3}(?:\\.\\d{1,3}){2,}|\\d{1,2}\\.\\d{1,2}(?=\\s+[^\\sa-z%]|\\t))`,
)

/**
 * Paragraphs in a heading style, and the numbered titles that have none. Without `clauses`, those are only the typed
 * chapters of a file that has no styled heading.
 */
export function headingsOf(blocks: readonly Block[], { clauses = true } = {}): Heading[] {
  const body = blocks.filter((block) => block.story === 'body' && !block.inTextBox && block.text.trim() !== '')
  const styled = body.some((block) => block.headingLevel)
  const unstyled = clauseHeadings(body)
  return body.flatMap((block) => {
    const clause = unstyled.get(block)
    const level = block.headingLevel ?? (clauses ? clause?.level : clause && !styled && typedHeadingLevel(block.text))
    if (!level) return []
    const title = [block.label, clause?.title ?? block.text].filter(Boolean).join(' ')
    return [{ block: block.id, index: block.index, level, title: title.replace(/\s+/g, ' ').trim().slice(0, 200) }]
  })
}

/** One location for each block, by its index. */
export function locationsOf(blocks: readonly Block[]): Location[] {
  const titles = new Map(headingsOf(blocks).map(({ block, title }) => [block, title]))
  const clausesByList = new Map<string, string[]>()
  let heading: string | undefined

  const clauseOf = ({ label, list, text }: Block): string | undefined => {
    if (!label || !/[\p{L}\p{N}]/u.test(label) || label === 'o') return TYPED_CLAUSE.exec(text)?.[1]
    const own = label.replace(/[.、．\s]+$/, '')
    if (!list) return own
    const path = (clausesByList.get(list.id) ?? []).slice(0, list.level)
    const parent = path.findLast(Boolean) ?? ''
    const selfContained = /\d\.\d/.test(own)
    path[list.level] = selfContained ? own : parent + (parent && !/^[(（]/.test(own) ? ' ' : '') + own
    clausesByList.set(list.id, path)
    return path[list.level]
  }

  const inBody = new Map<BlockId | undefined, Location>()
  return blocks.map((block) => {
    // A note is cited by the place of its mark.
    if (block.story !== 'body') return { ...inBody.get(block.owner), story: block.story }
    heading = titles.get(block.id) ?? heading
    const clause = clauseOf(block)
    const isOnlyTitle = titles.has(block.id) && (block.headingLevel || heading!.length >= block.text.trim().length)
    const location: Location = { story: 'body', heading, clause: isOnlyTitle ? undefined : clause }
    inBody.set(block.id, location)
    return location
  })
}
