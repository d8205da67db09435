import type { Block, BlockId, Story } from './block.ts'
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
const LONGEST_TYPED_HEADING = 60

/** Paragraphs in a heading style; in a file with none, the chapters that were typed as such. */
export function headingsOf(blocks: readonly Block[]): Heading[] {
  const body = blocks.filter((block) => block.story === 'body' && !block.inTextBox && block.text.trim() !== '')
  const styled = body.some((block) => block.headingLevel)
  const typedLevel = ({ text, cell }: Block): number =>
    cell || text.length > LONGEST_TYPED_HEADING || /\t\d+$|[。；;]$/.test(text) ? 0 : typedHeadingLevel(text)
  return body.flatMap((block) => {
    const level = styled ? block.headingLevel : typedLevel(block)
    if (!level) return []
    const title = [block.label, block.text].filter(Boolean).join(' ').replace(/\s+/g, ' ').trim().slice(0, 200)
    return [{ block: block.id, index: block.index, level, title }]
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
    const location: Location = { story: 'body', heading, clause: titles.has(block.id) ? undefined : clause }
    inBody.set(block.id, location)
    return location
  })
}
