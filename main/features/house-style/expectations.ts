import { namedHeadingLevel } from '../../core/text/headings.ts'
import { isProse, wraps, type Paragraph } from './paragraph.ts'
import { isIndent, isTextKey, PROPERTIES, type Key } from './properties.ts'
import type { Reading } from './roles.ts'
import { isStyled, type HouseStyle, type Role } from './style.ts'
import { Tally, tallyOf } from './tally.ts'
import { valueOf } from './values.ts'

/** The values that a paragraph may have for a property, the one to set first. Undefined where anything goes. */
export type Expectations = (paragraph: Paragraph, key: Key) => readonly string[] | undefined

/** Styles that say nothing of what a paragraph is for. Text in any other looks different on purpose. */
const GENERAL_STYLE =
  /^(?:normal|standard|default|body|text body|plain text|no spacing|list paragraph|first paragraph|compact|正文|普通|列出段落|列表段落|无间隔|$)/i
const FEWEST_PEERS = 3
const FEWEST_KIN = 5
const RARE = 0.02
/** How much of the text must agree before the rest is said to stray. */
const AGREEMENT = { text: 0.5, layout: 0.6, indent: 0.8, strict: 0.85 }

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

/** Those of a paragraph's wider kind, among whom several looks may be in use. */
function kinGroup({ role, block, marker }: Paragraph, key: Key): string | undefined {
  if (role !== 'body' && role !== 'list') return undefined
  if (key === 'bold' || key === 'italic') return undefined
  return role === 'list' && isIndent(key) ? `${role} ${block.list?.level} ${marker}` : isIndent(key) ? role : 'text'
}

/** What most peers do, if enough of them agree. A list may also follow the body text. */
function agreedAmong(peers: readonly Paragraph[], key: Key, ofBody?: string[]): string[] | undefined {
  const { role } = peers[0]!
  const settled = peers.filter((peer) => !isRestyled(peer))
  const showing = (settled.length > 0 ? settled : peers).filter((peer) => valueOf(peer, key, 10) !== undefined)
  // A heading that is given its style takes the look of those that have it, however few they are.
  const isEnough = showing.length >= FEWEST_PEERS || (settled.length > 0 && settled.length < peers.length)
  const followed = isTextKey(key) ? ofBody?.[0] : undefined
  const agreement =
    role === 'table' || followed
      ? AGREEMENT.strict
      : isTextKey(key) && (role === 'body' || role === 'list')
        ? AGREEMENT.text
        : AGREEMENT[key.startsWith('indent') ? 'indent' : 'layout']
  const values = [isEnough ? prevailing(showing, key, agreement) : undefined, followed].filter(
    (value) => value !== undefined,
  )
  return values.length > 0 ? values : undefined
}

/** Where no look prevails, one that a single paragraph has among many that repeat still strays. It takes its neighbour's. */
function loners(kin: readonly Paragraph[], key: Key): [Paragraph, string[]][] {
  const showing = kin.filter((paragraph) => valueOf(paragraph, key, paragraph.size) !== undefined)
  const values = showing.map((paragraph) => valueOf(paragraph, key, paragraph.size)!)
  const same = (a: string, b: string): boolean => PROPERTIES[key].same(a, b, 12)
  const rare = Math.max(1, values.length * RARE)
  const lone = tallyOf(values)
    .ranked(same)
    .filter(({ weight }) => weight <= rare)
  if (values.length < FEWEST_KIN || lone.reduce((sum, { weight }) => sum + weight, 0) > values.length / 4) return []
  const strays = new Set([...new Set(values)].filter((value) => lone.some((other) => same(other.value, value))))
  const found: [Paragraph, string[]][] = []
  let usual = values.find((value) => !strays.has(value))!
  values.forEach((value, i) => {
    const isShared = [i - 1, i + 1].some(
      (near) => values[near] === value && Math.abs(showing[near]!.position - showing[i]!.position) <= 2,
    )
    if (!strays.has(value)) usual = value
    else if (!isShared && isProse(showing[i]!)) found.push([showing[i]!, [usual]])
  })
  return found
}

/** What the document itself does most, for each role. */
export function ownExpectations({ paragraphs }: Reading): Expectations {
  const styled = paragraphs.filter(({ role }) => isStyled(role))
  const found = new Map<Key, (string[] | undefined)[]>()

  /** By the position of each paragraph. */
  function expectedOf(key: Key): (string[] | undefined)[] {
    const expected = Array<string[] | undefined>(paragraphs.length)
    const groups = Map.groupBy(styled, (paragraph) => peerGroup(paragraph, key))
    groups.delete(undefined)
    const body = groups.get('body ')
    const ofBody = body && agreedAmong(body, key)
    for (const [name, peers] of groups) {
      const values = peers === body ? ofBody : agreedAmong(peers, key, name === 'list ' ? ofBody : undefined)
      for (const { position } of peers) expected[position] = values
    }
    for (const [name, kin] of Map.groupBy(styled, (paragraph) => kinGroup(paragraph, key))) {
      const isOpen = (paragraph: Paragraph): boolean => !expected[paragraph.position] && !familyOf(paragraph)
      for (const [paragraph, values] of name && kin.some(isOpen) ? loners(kin, key) : [])
        if (isOpen(paragraph)) expected[paragraph.position] = values
    }
    return expected
  }

  return (paragraph, key) => (found.get(key) ?? found.set(key, expectedOf(key)).get(key)!)[paragraph.position]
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
