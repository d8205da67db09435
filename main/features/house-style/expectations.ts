import { namedHeadingLevel } from '../../core/text/headings.ts'
import { isProse, wraps, type Paragraph } from './paragraph.ts'
import { isIndent, isTextKey, PROPERTIES, type Key } from './properties.ts'
import type { Reading } from './roles.ts'
import { isStyled, type HouseStyle, type Role } from './style.ts'
import { Tally } from './tally.ts'
import { valueOf } from './values.ts'

/** The values that a paragraph may have for a property, the one to set first. Undefined where anything goes. */
export type Expectations = (paragraph: Paragraph, key: Key) => readonly string[] | undefined

/** Styles that say nothing of what a paragraph is for. Text in any other looks different on purpose. */
const GENERAL_STYLE =
  /^(?:normal|standard|default|body|text body|plain text|no spacing|list paragraph|first paragraph|compact|正文|普通|列出段落|列表段落|无间隔|$)/i
const FEWEST_PEERS = 3
/** How much of the text must agree before the rest is said to stray. */
const AGREEMENT = { text: 0.5, layout: 0.6, indent: 0.7, table: 0.85, exception: 0.8 }

export function sizeWanted(expected: Expectations, paragraph: Paragraph): number {
  const sizes = expected(paragraph, 'size')?.map(Number.parseFloat)
  return sizes && !sizes.includes(paragraph.size) ? sizes[0]! : paragraph.size
}

export function isRestyled({ level, block }: Paragraph): boolean {
  return level !== undefined && level !== block.headingLevel
}

function tallied(peers: readonly Paragraph[], key: Key, size: number): { value: string; share: number }[] {
  const tally = new Tally()
  for (const peer of peers) {
    const value = valueOf(peer, key, size)
    // A line counts for less than a paragraph, but a long paragraph no more than another.
    if (value !== undefined)
      tally.add(value, peer.role === 'body' && !isProse(peer) ? (isTextKey(key) ? 0.3 : 0.05) : 1)
  }
  const ranked = tally.ranked((a, b) => PROPERTIES[key].same(a, b, size))
  return ranked.map(({ value, weight }) => ({ value, share: weight / tally.total }))
}

/** The value that most of `peers` have, if more than `agreement` of them do. */
export function prevailing(peers: readonly Paragraph[], key: Key, agreement: number): string | undefined {
  const size = key === 'size' ? 0 : Number.parseFloat(tallied(peers, 'size', 0)[0]?.value ?? '10')
  const [first] = tallied(peers, key, size)
  return first && first.share > agreement ? first.value : undefined
}

function familyOf(paragraph: Paragraph): string {
  const { styleName = '' } = paragraph.block
  return GENERAL_STYLE.test(styleName) || namedHeadingLevel(styleName) || isRestyled(paragraph) ? '' : styleName
}

/** Paragraphs that share this should look alike in a property. Undefined where looks may rightly differ. */
function peerGroup(paragraph: Paragraph, key: Key): string | undefined {
  const { role, block, marker, level } = paragraph
  const group = `${role} ${familyOf(paragraph)}`
  if (key === 'bold' || key === 'italic')
    return level || role === 'caption' ? `${group} ${!!marker} ${paragraph.isChinese}` : undefined
  if (role === 'table') {
    return isTextKey(key) && key !== 'color' ? `${group} ${block.cell?.table} ${block.cell?.row === 0}` : undefined
  }
  // A heading with no number may be the title, or an abstract's in another script.
  if (isTextKey(key)) return level ? `${group} ${!!marker}` : group
  // An abstract's heading is not set like a chapter's, nor a table's caption like a figure's.
  if (level) return `${group} ${marker} ${!!block.list}`
  if (role === 'caption') return `${group} ${(block.label ?? paragraph.text)[0]}`
  if (role !== 'list' || key === 'line_spacing' || key === 'alignment') return group
  return block.list && `${group} ${block.list.id} ${block.list.level}`
}

/** What the document itself does most, for each role. */
export function ownExpectations({ paragraphs }: Reading): Expectations {
  const styled = paragraphs.filter(({ role }) => isStyled(role))
  const found = new Map<Key, Map<string | undefined, string[] | undefined>>()

  function expectedOf(peers: Paragraph[], key: Key, ofBody: string[] | undefined): string[] | undefined {
    const { role } = peers[0]!
    const settled = peers.filter((peer) => !isRestyled(peer))
    // A heading that is given its style takes the look of those that have it, however few they are.
    const showing = (settled.length > 0 ? settled : peers).filter((peer) => valueOf(peer, key, 10) !== undefined)
    const isEnough = showing.length >= FEWEST_PEERS || (settled.length > 0 && settled.length < peers.length)
    const isRunning = role === 'body' || role === 'list'
    const agreement =
      role === 'table'
        ? AGREEMENT.table
        : isTextKey(key) && isRunning
          ? AGREEMENT.text
          : key.startsWith('indent')
            ? AGREEMENT.indent
            : AGREEMENT.layout
    const followsBody = role === 'list' && isTextKey(key) && ofBody
    const value = isEnough ? prevailing(showing, key, followsBody ? AGREEMENT.exception : agreement) : undefined
    const values = [value, followsBody && followsBody[0]].filter((item) => typeof item === 'string')
    return values.length > 0 ? values : undefined
  }

  function groupsOf(key: Key): Map<string | undefined, string[] | undefined> {
    const groups = Map.groupBy(styled, (paragraph) => peerGroup(paragraph, key))
    groups.delete(undefined)
    const body = groups.get('body ')
    const ofBody = body && expectedOf(body, key, undefined)
    return new Map(
      [...groups].map(([name, peers]) => [
        name,
        peers === body ? ofBody : expectedOf(peers, key, name === 'list ' ? ofBody : undefined),
      ]),
    )
  }

  return (paragraph, key) => {
    if (!found.has(key)) found.set(key, groupsOf(key))
    return found.get(key)!.get(peerGroup(paragraph, key))
  }
}

/** What a style asks. Of several values that it allows, a fix sets the one that the document uses most. */
export function statedExpectations({ paragraphs }: Reading, { roles }: HouseStyle): Expectations {
  const byRole = Map.groupBy(paragraphs, ({ role }) => role)
  const found = new Map<string, string[] | undefined>()

  function allowed(role: Role, key: Key): string[] | undefined {
    const followsBody = role === 'list' && !roles.list && (isTextKey(key) || key === 'line_spacing')
    const values = isStyled(role) ? roles[followsBody ? 'body' : role]?.[key] : undefined
    if (!values || values.length === 1) return values
    const used = tallied([...(byRole.get(role) ?? []), ...(byRole.get('body') ?? [])], key, 12)
    const favourite = used.flatMap(({ value }) => values.filter((other) => PROPERTIES[key].same(value, other, 12)))
    return [...new Set([...favourite, ...values])]
  }

  return (paragraph, key) => {
    // A list's own numbering places its items.
    if (paragraph.block.list && isIndent(key)) return undefined
    if (paragraph.role === 'body' && key === 'alignment' && !wraps(paragraph) && !isProse(paragraph)) return undefined
    const name = `${paragraph.role} ${key}`
    if (!found.has(name)) found.set(name, allowed(paragraph.role, key))
    return found.get(name)
  }
}
