import type { DocumentSource } from '../../../core/document.ts'
import type { Fault } from './check.ts'
import { definitionsOf } from './parse/definitions.ts'
import { bodyOf, liesUnder, type Paragraph } from './parse/paragraphs.ts'
import { countsOf, folded } from './parse/rivals.ts'
import { after, append, before, endOf, isQuoted, matched, matches, sentenceBefore, type Mention } from './parse/text.ts'

interface Use extends Mention {
  paragraph: Paragraph
}

/** Model-written: words that one document would not use for two different parties or things without saying so. */
const SYNONYMS = `Corporation/Company/Association/Society/Organization/Organisation
  Supplier/Vendor/Seller/Contractor/Provider/Consultant Customer/Client/Buyer/Purchaser Landlord/Lessor Tenant/Lessee
  Employee/Executive Agreement/Contract Goods/Products
  买方/需方/购货方/买受人 卖方/供方/供货方/出卖人 发包人/发包方 承包人/承包方 出租人/出租方 承租人/承租方 采购人/招标人 本合同/本协议`
  .split(/\s+/)
  .map((group) => group.split('/'))
const [ENGLISH, CHINESE] = [/^[A-Z]/, /^[^A-Z]/].map((script) =>
  SYNONYMS.flat()
    .filter((name) => script.test(name))
    .join('|'),
)
/** 提供方案 and 购买方式 name no party. */
const NAME = new RegExp(
  `(?<=\\b(?:[Tt]he|[Tt]his) )(?:${ENGLISH})\\b(?![ -][A-Z]| of | dated | between )|(?<![提所购买按文样版基成])(?:${CHINESE}|[甲乙]方)(?![案式法面向针员书])`,
  'g',
)
const ROLE = /^(?:[买卖供需]方|(?:[发承]包|[出承]租)[人方])$/
const BOUND = /^(?:应|须|有权|负责|不得|承担|同意|保证)/
/** The usual name must be this many times as frequent, and stand within `REACH` paragraphs. */
const DOMINANCE = 4
const REACH = 20

/** 甲方（买方）：… and "Supplier: …" say who is meant. */
function introduces({ paragraph: { text }, start, end }: Use): boolean {
  return /^[”"]?\s*(?:[:：(（)）/]|$)/.test(after(text, end)) || /[(（/“"]$/.test(before(text, start))
}

function renamed(usual: readonly Use[], odd: readonly Use[]): Fault[] {
  // A form or an agreement inside a larger file has parties of its own.
  const isAmongUsual = ({ paragraph: { block, section }, text }: Use): boolean =>
    !liesUnder(section, new RegExp(text.replace('本', ''), 'i')) &&
    usual.some(
      ({ paragraph }) =>
        paragraph.section.annex === section.annex && Math.abs(paragraph.block.index - block.index) <= REACH,
    )
  if (odd.length === 0 || odd.length > 20 || usual.length < odd.length * DOMINANCE || !odd.every(isAmongUsual))
    return []
  // "The Supplier and the Contractor" are two.
  const standsBeside = ({ paragraph: { text }, start, end }: Use): boolean =>
    new RegExp(`${usual[0]!.text}(?:[和与及或、]|,? (?:and|or) the )$`).test(before(text, start)) ||
    new RegExp(`^(?:[和与及或、]|,? (?:and|or) the )${usual[0]!.text}`).test(after(text, end))
  if (odd.some(standsBeside)) return []
  const counts = countsOf(usual, odd)
  return folded([...odd, ...usual], {
    en: `One party or thing seems to have two names: ${counts.en}`,
    zh: `同一对象似乎有两种称呼：${counts.zh}`,
  })
}

/** A party or a thing that goes by a second name, which nothing introduces. */
export function* secondNames(document: DocumentSource): Generator<Fault> {
  const uses = new Map<string, Use[]>()
  for (const paragraph of bodyOf(document)) {
    for (const match of matches(paragraph.text, NAME)) {
      // A law has its own words for the parties.
      if (/法》|条例》/.test(sentenceBefore(paragraph.text, match.index))) continue
      if (!isQuoted(paragraph.text, match.index) || /^[”"]/.test(after(paragraph.text, endOf(match))))
        append(uses, match[0], { ...matched(paragraph.block, match), paragraph })
    }
  }
  const definitions = definitionsOf(document)
  const isStranger = (name: string): boolean =>
    // "The Company" may be short for a defined "Holding Company".
    !definitions.some(({ text }) => text.replace(/s$/, '').endsWith(name.replace(/s$/, ''))) &&
    !uses.get(name)?.some(introduces)
  const reported = new Set<string>()
  for (const group of SYNONYMS) {
    const [usual, ...others] = group
      .filter((name) => uses.has(name))
      .toSorted((a, b) => uses.get(b)!.length - uses.get(a)!.length)
    for (const name of others.filter(isStranger)) {
      const faults = renamed(uses.get(usual!)!, uses.get(name)!)
      if (faults.length > 0) reported.add(name)
      yield* faults
    }
  }
  const parties = [...(uses.get('甲方') ?? []), ...(uses.get('乙方') ?? [])]
  for (const [name, odd] of uses) {
    if (!ROLE.test(name) || reported.has(name) || !isStranger(name) || renamed(parties, odd).length === 0) continue
    if (odd.some(({ paragraph, end }) => BOUND.test(after(paragraph.text, end))))
      yield* folded(odd, {
        en: `The parties are called 甲方 and 乙方, but here one is “${name}”.`,
        zh: `其他各处称“甲方”“乙方”，此处却称“${name}”。`,
      })
  }
}
