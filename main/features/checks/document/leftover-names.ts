import { distance } from 'fastest-levenshtein'
import { overlaps } from '../../../core/block.ts'
import type { DocumentSource } from '../../../core/document.ts'
import { SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { factConflicts } from './key-facts.ts'
import { definitionsOf } from './parse/definitions.ts'
import { cellContext } from './parse/grids.ts'
import { namedOutsideText } from './parse/hiding-places.ts'
import { bareNames, namesOf, type Name } from './parse/names.ts'
import { mentionsPast, paragraphById, type Paragraph } from './parse/paragraphs.ts'
import { countsOf } from './parse/rivals.ts'
import { essence, fold, matched, matches, patternOfNames, sentenceBefore } from './parse/text.ts'

/** Rare names are compared with this many of the most frequent, which keeps the time linear. */
const FREQUENT_NAMES = 60
/** What tells siblings apart: 一期 and 二期, 第一医院 and 第三医院, "Fund II" and "Fund III". */
const SIBLING_MARKS = new RegExp(
  `[第${SMALL_NUMERALS}甲乙丙丁东南西北\\d分总子]|\\b(?:[A-Z]|[IVX]+|North|South|East|West|UK|US|EU|HK)\\b`,
  'g',
)

function isAboutThePast(document: DocumentSource, { block, section, text }: Paragraph, offset: number): boolean {
  const sentence = sentenceBefore(text, offset)
  if (section.past || mentionsPast(sentence) || /曾|先后|原名|\b(?:previously|formerly)\b/.test(sentence)) return true
  return mentionsPast(cellContext(document, block.id)?.grid.lead ?? '')
}

/** Every place is shown. In a section on past projects the name may belong, so there it is not ranked first. */
function* listed(document: DocumentSource, oldNames: readonly string[]): Generator<Fault> {
  const pattern = patternOfNames(oldNames)
  if (!pattern || document.blocks.length === 0) return
  for (const block of document.blocks) {
    for (const match of matches(fold(block.text), pattern)) {
      const at = matched(block, match)
      if (paragraphById(document).get(block.id)?.section.past) {
        const reason = {
          en: `“${at.text}” is on your list of old clients and projects. It may belong here, among past projects.`,
          zh: `“${at.text}”在旧客户和旧项目名单中。此处是业绩介绍，请确认是否保留。`,
        }
        yield { at, reason, important: false }
        continue
      }
      const reason = {
        en: `“${at.text}” is on your list of old clients and projects.`,
        zh: `“${at.text}”在旧客户和旧项目名单中，可能是沿用旧文件时漏改的。`,
      }
      yield { at, reason }
    }
  }
  for (const { at, where } of namedOutsideText(document, pattern)) {
    yield {
      at,
      reason: {
        en: `An old client or project is still named in ${where.en}.`,
        zh: `以下位置仍有旧客户或旧项目的名称：${where.zh}。`,
      },
    }
  }
}

/** The end of `rare` that is a near miss of `usual`. A Chinese name may have words of its sentence in front. */
function nearMiss(rare: string, usual: string, hasEnding: boolean): string | null {
  if (/^[A-Z]/.test(usual)) {
    const tail = rare.split(' ').slice(-usual.split(' ').length).join(' ')
    const gap = distance(essence(tail), essence(usual))
    // Without "Ltd" or the like, another ending makes another word: Office and Officer.
    const stem = (name: string): string => essence(hasEnding ? name : name.replace(/e?[dr]?s?\b/g, ''))
    const isInflected = stem(tail) === stem(usual)
    return gap > 0 && !isInflected && gap <= (hasEnding && essence(usual).length >= 14 ? 2 : 1) ? tail : null
  }
  if (usual.length < 6) return null
  const tails = [0, 1, -1, 2, -2].map((extra) => rare.slice(-usual.length - extra))
  const tail = tails
    .filter((candidate) => candidate.length === usual.length || candidate[0] === usual[0])
    .toSorted((a, b) => distance(a, usual) - distance(b, usual))[0]
  const gap = tail ? distance(tail, usual) : 0
  const isElsewhere = /^..[省市县区]/.test(usual) && tail?.slice(2) === usual.slice(2)
  if (!tail || gap === 0 || gap > (usual.length >= 8 || isElsewhere ? 2 : 1)) return null
  const plain = (name: string): string => name.replace(/[省市]|股份|责任|集团|人民/g, '')
  if (plain(tail) === plain(usual)) return null
  // 教育局 and 财政局 of one city are two bodies; one bureau in two cities is a leftover.
  const place = /^.+?[省市县区]/.exec(usual)?.[0]
  const samePlace = place !== undefined && tail.startsWith(place)
  if (samePlace && (usual.endsWith('局') || (gap > 1 && !usual.endsWith('公司')))) return null
  const differsInPlace = tail.slice(-usual.length + 4) === usual.slice(4)
  return gap > 1 && (/银行|大学|学院/.test(usual) || (usual.endsWith('委员会') && !differsInPlace)) ? null : tail
}

function areSiblings(a: string, b: string): boolean {
  const stem = (name: string): string => essence(name.replace(SIBLING_MARKS, ''))
  return stem(a) === stem(b)
}

function* nearNames(document: DocumentSource): Generator<Fault> {
  const names = [...namesOf(document), ...bareNames(document)].filter(
    ({ paragraph, start }) => !isAboutThePast(document, paragraph, start),
  )
  const groups = [...Map.groupBy(names, ({ text }) => text).values()].toSorted((a, b) => b.length - a.length)
  const frequent = groups.filter((group) => group.length >= 2).slice(0, FREQUENT_NAMES)
  const declared = new Set(definitionsOf(document).flatMap(({ text, meaning }) => [text, meaning]))
  const reported = Map.groupBy(
    factConflicts(document).flatMap(({ at, related }) => [at, ...related!]),
    ({ block }) => block,
  )
  const blocksOf = new Map(frequent.map((group) => [group, new Set(group.map(({ block }) => block))]))
  const starts = new Set<string>()
  for (const rare of groups) {
    const [first] = rare as [Name]
    if (rare.length > 3 || reported.get(first.block)?.some((place) => overlaps(place, first))) continue
    const isKnown = frequent.some(
      ([name], i) => frequent[i] !== rare && (first.text.endsWith(name!.text) || name!.text.endsWith(first.text)),
    )
    if (isKnown || declared.has(first.text)) continue
    for (const usual of frequent) {
      const [{ text, ending }] = usual as [Name]
      if (usual.length < rare.length * (ending ? 2 : 3) || ending !== first.ending) continue
      const tail = nearMiss(first.text, text, ending !== '')
      if (!tail || areSiblings(tail, text) || (usual.length < 3 && distance(tail, text) > 1 && !/^[A-Z]/.test(text)))
        continue
      // Names that are listed side by side are meant to differ.
      if (
        rare.some(
          ({ block, paragraph }) => blocksOf.get(usual)!.has(block) && isListedWith(paragraph.text, first.text, text),
        )
      )
        continue
      const odd = rare.map((name) => ({ ...name, start: name.end - tail.length, text: tail }))
      // A project's name often begins with its owner's.
      const start = `${first.block} ${odd[0]!.start}`
      if (starts.has(start)) break
      starts.add(start)
      const counts = countsOf(usual, odd)
      yield {
        at: odd[0]!,
        related: [...odd.slice(1), ...usual],
        reason: { en: `Two nearly equal names: ${counts.en}`, zh: `两个名称十分相近，请核对：${counts.zh}` },
      }
      break
    }
  }
}

function isListedWith(text: string, a: string, b: string): boolean {
  return ['、', '和', '与', '及', ', ', ' and '].some(
    (link) => text.includes(a + link + b) || text.includes(b + link + a),
  )
}

export const leftoverNames = defineCheck({
  id: 'leftover-names',
  title: { en: 'Leftover names', zh: '残留名称' },
  category: 'consistency',
  important: true,
  findInAllText: (document, { oldNames }) => listed(document, oldNames),
  find: nearNames,
})
