import { readdirSync, readFileSync } from 'node:fs'
import type { Block } from '../../main/core/block.ts'
import { noChanges, type Changes } from '../../main/core/edit/changes.ts'
import { Review } from '../../main/core/edit/review.ts'
import type { Proposal } from '../../main/core/edit/suggestion.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { saveCopy } from '../../main/docx/save.ts'
import { checkStyle } from '../../main/features/house-style/check.ts'
import { PRESETS, StyleLibrary } from '../../main/features/house-style/library.ts'
import { readRoles } from '../../main/features/house-style/roles.ts'
import type { StyleChoice } from '../../main/features/house-style/style.ts'
import { randomFrom } from '../docx/random-changes.ts'
import { checkRedlines, type RedlineJob } from '../support/redline.ts'
import { shared } from '../support/shared.ts'

const ROUNDS = 3
const PLANTED_SHARE = 0.06

const check = (document: WordDocument, style: StyleChoice) => [...checkStyle(document, new Review(document), style)]
const blockOf = ({ op }: Proposal) => ('anchor' in op ? op.anchor.block : '')

async function copyOf(document: WordDocument, changes: Changes, marks: 'clean' | 'tracked') {
  return (await saveCopy(document, changes, { author: 'Stet', marks })).bytes
}

/** Chosen without the check's own roles: any paragraph or list item outside a table that ends a sentence. */
function isRunningText({ story, cell, inTextBox, headingLevel, text }: Block) {
  const isLong = text.length >= (/\p{sc=Han}/u.test(text) ? 20 : 60)
  return story === 'body' && !cell && !inTextBox && !headingLevel && isLong && /[。.]\s*$/.test(text)
}

/** Each plants one stray, and gives the rule that should report it. */
const PLANTS: Record<string, (document: WordDocument, block: Block, changes: Changes) => string> = {
  font(_document, { id, text }, { formats }) {
    const format = /\p{sc=Han}/u.test(text) ? { eastAsianFont: '幼圆' } : { font: 'Book Antiqua' }
    formats.push({ block: id, start: 0, end: text.length, format })
    return 'format-font'
  },
  size(document, { id, text, index }, { formats }) {
    const size = (document.textRuns(id).at(-1)!.format.size ?? 10) + (index % 2 ? 2 : -1.5)
    formats.push({ block: id, start: 0, end: text.length, format: { size } })
    return 'format-size'
  },
  indent(document, { id, index }, changes) {
    const { indentLeft = 0, indentFirstLine = 0 } = document.paragraphFormat(id)
    const format = index % 2 ? { indentLeft: indentLeft + 28 } : { indentFirstLine: indentFirstLine > 0 ? 0 : 14 }
    changes.paragraphs!.push({ block: id, format })
    return 'format-indent'
  },
  spacing(document, { id, index }, changes) {
    const { spaceBefore = 0, spaceAfter = 0 } = document.paragraphFormat(id)
    const formats = [{ lineSpacing: 2.5 }, { spaceBefore: spaceBefore + 18 }, { spaceAfter: spaceAfter + 18 }]
    changes.paragraphs!.push({ block: id, format: formats[index % 3]! })
    return 'format-spacing'
  },
}

async function planted(document: WordDocument, name: string, seed: number) {
  const random = randomFrom(seed)
  const pool = document.blocks.filter(isRunningText)
  const chosen = new Set(
    Array.from({ length: Math.ceil(pool.length * PLANTED_SHARE) }, () => pool[random(pool.length)]!),
  )
  const changes: Changes = { ...noChanges(), paragraphs: [] }
  const kinds = Object.keys(PLANTS)
  const plants = [...chosen].map((block, i) => {
    const kind = kinds[(seed + i) % kinds.length]!
    return { block, kind, rule: PLANTS[kind]!(document, block, changes) }
  })
  const copy = await openDocument(await copyOf(document, changes, 'clean'), name)
  const found = check(copy, 'own')
  const roles = readRoles(new Review(copy)).paragraphs
  return plants.map(({ block, kind, rule }) => {
    const isFound = found.some((proposal) => blockOf(proposal) === block.id && proposal.source === rule)
    if (!isFound && process.env.STET_MISSES)
      console.log(
        name,
        block.id,
        kind,
        block.index % 6,
        roles[block.index]!.role,
        block.styleName,
        block.label ?? '',
        block.text.slice(0, 30),
      )
    return { kind, isFound }
  })
}

/** Accepts every fix, and checks the saved copy again. A remark has no fix, so it is not counted. */
async function mended(document: WordDocument, name: string, style: StyleChoice) {
  const fixes = check(document, style).filter(({ op }) => op.kind !== 'remark')
  const review = new Review(
    document,
    fixes.map((fix, i) => ({ ...fix, id: i + 1, decision: 'pending' })),
  )
  const changes = review.withPendingAccepted().changes()
  const revised = await copyOf(document, changes, 'tracked')
  const left = check(await openDocument(revised, name), style).filter(({ op }) => op.kind !== 'remark')
  if (process.env.STET_MISSES)
    for (const fix of left.slice(0, 4)) console.log(name, blockOf(fix), fix.headline?.en, fix.seen.text.slice(0, 30))
  return { fixes: fixes.length, left: left.length, revised }
}

export async function houseStyle(...parts: string[]): Promise<void> {
  const names = readdirSync(shared('real')).filter((name) => name.endsWith('.docx'))
  const files = await Promise.all(
    names.map(async (name) => {
      const original = readFileSync(shared('real', name))
      return { name, original, document: await openDocument(original, name) }
    }),
  )
  const wants = (part: string) => parts.length === 0 || parts.includes(part)

  const plants = []
  for (const [i, { name, document }] of wants('planted') ? files.entries() : [])
    for (let round = 0; round < ROUNDS; round++)
      plants.push(...(await planted(document, name, Number(process.env.STET_SEED ?? 1) * 1000 + i * ROUNDS + round)))
  for (const [kind, group] of plants.length > 0
    ? [...Map.groupBy(plants, (plant) => plant.kind), ['all', plants] as const]
    : [])
    console.log(`Planted, ${kind}: ${group.filter(({ isFound }) => isFound).length} of ${group.length} found`)

  const jobs: RedlineJob[] = []
  for (const id of ['own', ...PRESETS].filter(wants)) {
    const style = await new StyleLibrary('').load(id)
    const results = []
    for (const { name, original, document } of files) {
      results.push(await mended(document, name, style))
      jobs.push({ original, revised: results.at(-1)!.revised, author: 'Stet' })
    }
    const sum = (key: 'fixes' | 'left') => results.reduce((total, result) => total + result[key], 0)
    const clean = results.filter(({ left }) => left === 0).length
    console.log(
      `${id}: ${sum('fixes')} fixes; a second check finds ${sum('left')}, and nothing in ${clean} of ${files.length} files`,
    )
  }
  if (!wants('redline')) return
  const verdicts = (await checkRedlines(jobs)).map(({ verdict }) => verdict)
  console.log(
    `check-redline passes ${verdicts.filter((verdict) => verdict === 'ok').length} of ${jobs.length}`,
    ...verdicts.filter((verdict) => verdict !== 'ok'),
  )
}
