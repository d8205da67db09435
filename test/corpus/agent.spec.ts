import { readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import { createService } from '../../main/app.ts'
import { openDocument } from '../../main/docx/document.ts'
import { grid, json, paragraph, paragraphsOf, textOf } from '../support/docx-json.ts'
import { checkRedlines } from '../support/redline.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'

test.skip(!hasShared, NO_SHARED)
test.setTimeout(1_200_000)

/** Opens each public file in turn, and gives `visit` the tools as an MCP client has them. */
async function forEachFile(visit: (file: any) => Promise<void>) {
  const service = createService({ home: test.info().outputPath('home') })
  const names = readdirSync(shared('corpus'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.do[ct][xm]$/.test(name),
  )
  const refused: string[] = []
  for (const [number, name] of names.sort().entries()) {
    const [path, out] = [shared('corpus', name), test.info().outputPath(`${number}.docx`)]
    const opened = await service.call('document.open', { path }).catch(() => void refused.push(name))
    if (!opened) continue
    const call = async (tool: string, input: object = {}) =>
      JSON.parse((await service.call('mcp.call', { name: tool, input, options: { out, author: 'Agent' } })).text)
    const read = async (story = 'body', startParaIndex = 0): Promise<any[]> => {
      const { documentJson, nextParaIndex, error } = await call('read_document', { story, startParaIndex })
      expect(error, name).toBeUndefined()
      const page = paragraphsOf(documentJson).map((read) => ({ ...read, styles: documentJson.styles }))
      return nextParaIndex ? [...page, ...(await read(story, nextParaIndex))] : page
    }
    await visit({ service, name, number, path, out, call, read })
    await service.call('document.close', { session: opened.id })
  }
  await service.close()
  console.log(`${names.length - refused.length} of ${names.length} files opened.`)
  expect(refused).toEqual(names.filter((name) => dirname(name) === 'refuse'))
}

test('read_document gives every paragraph of every public file, and sending one back changes nothing', async () => {
  let count = 0
  await forEachFile(async ({ service, name, path, call, read }) => {
    const paragraphs = (
      await Promise.all(['body', 'header', 'footer', 'footnotes', 'endnotes'].map((story) => read(story)))
    ).flat()
    const expected = await service.call('file.text', { file: path })
    // The empty paragraph of a cell that a merge covers is not read.
    const sorted = (texts: string[]) => texts.filter(Boolean).toSorted()
    expect.soft(sorted(paragraphs.map(textOf)), name).toEqual(sorted(expected.map(({ text }: any) => text)))
    for (const sent of paragraphs) {
      const { error, changes } = await call('edit_document', sent)
      if (changes !== 0) expect.soft(error ?? changes, `${name}, paraID ${sent.paraID}`).toBe(0)
    }
    count += paragraphs.length
  })
  console.log(`${count} paragraphs read`)
})

const EDITS: ((target: any, next: any) => [string, object])[] = [
  (target) => [
    'edit_document',
    { paraID: target.paraID, runs: [{ text: `新 ${textOf(target).replace(/\p{L}+/u, 'word')}!` }] },
  ],
  ({ paraID }) => ['edit_document', { paraID, runs: [] }],
  (target) => [
    'edit_document',
    { paraID: target.paraID, runs: [{ text: textOf(target), rStyle: 'rS_1' }], styles: json().styles },
  ],
  ({ paraID }) => ['generate_document', { insertParaID: paraID, document: json(paragraph('New')) }],
  ({ paraID }) => ['generate_document', { insertParaID: paraID, document: json(grid(['a', 'b'])) }],
  ({ paraID }) => ['delete_document', { startParaID: paraID }],
  ({ paraID }, next) => ['delete_document', { startParaID: paraID, endParaID: next.paraID }],
  ({ paraID }) => ['insert_break', { paraID, breakType: 'wdLineBreak' }],
  ({ paraID }) => ['insert_break', { paraID, breakType: 'wdPageBreak' }],
  ({ paraID }) => ['insert_break', { paraID, breakType: 'wdSectionBreakNextPage' }],
  () => ['adjust_document', { pageMarginsCm: { left: 3 } }],
]

const EDITS_A_FILE = 8

/** Where a file lists its header after its page size, against the schema, undoing new margins puts the header first. */
const REORDERED_SECTION = /^FAIL reject: .*has properties "<sectPr><pgSz.*gives properties "<sectPr><headerReference.*$/

test('whatever edits the tools accept can be saved, as a sound redline that reads as the tools did', async () => {
  const saved: any[] = []
  let accepted = 0
  await forEachFile(async ({ name, number, path, out, call, read }) => {
    const log: string[] = []
    const seed = number + Number(process.env.STET_SEED ?? 0) * 1000
    for (const [kind, place] of fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), { seed, numRuns: EDITS_A_FILE })) {
      const paragraphs = await read()
      const at = place % paragraphs.length
      if (paragraphs.length === 0) break
      const [tool, input] = EDITS[kind % EDITS.length]!(paragraphs[at], paragraphs[at + 3] ?? paragraphs.at(-1))
      const { success, code, error } = await call(tool, input)
      expect.soft(code, `${name}: ${error}`).not.toBe('internal')
      if (success) log.push(`${kind % EDITS.length}@${paragraphs[at].paraID}`)
    }
    accepted += log.length
    const label = `${name} after ${log.join(' ')}`
    const { error } = await call('save_copy')
    expect.soft(error, label).toBeUndefined()
    if (error) return
    saved.push({ original: path, revised: out, author: 'Agent', label })
    const inCopy = (await openDocument(readFileSync(out), name)).blocks.filter(({ story }) => story === 'body')
    // Word needs an empty paragraph in some places, such as between two tables, so those are not compared.
    expect
      .soft(inCopy.map(({ text }) => text).filter(Boolean), label)
      .toEqual((await read()).map(textOf).filter(Boolean))
  })
  for (const [i, { verdict }] of (await checkRedlines(saved)).entries()) {
    if (!REORDERED_SECTION.test(verdict)) expect.soft(verdict, saved[i].label).toBe('ok')
    else console.log(`Only the order in a section's properties differs: ${saved[i].label}`)
  }
  // Some edits rightly meet locked text or a table's edge; most must go through.
  expect(accepted).toBeGreaterThan(saved.length * EDITS_A_FILE * 0.75)
  expect(saved.length).toBeGreaterThan(100)
  console.log(`${accepted} edits accepted, and ${saved.length} copies checked`)
})
