import { execFile } from 'node:child_process'
import { globSync, readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { compareFiles } from '../../main/docx/compare/index.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { revisionsOf, settledCopy } from '../../main/docx/revisions/index.ts'
import { editedCopy, seeded } from '../support/edited-copy.ts'
import { tempFile, tempFolder } from '../support/service.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'

const LARGEST = 25_000
const fileAt = (path: string) => ({ name: basename(path), bytes: readFileSync(path) })

/** Runs the independent checker on many triples in one process. */
const CHECK_ALL = `
import runpy, sys
tool, *files = sys.argv[1:]
main = runpy.run_path(tool)['main']
for i in range(0, len(files), 3):
    sys.argv = [tool, *files[i:i + 3], '--author', 'Them']
    main()`

test(
  'the public pairs pass the independent check, and mark little more than the least',
  { timeout: 180_000 },
  async ({ skip }) => {
    skip(!hasShared, NO_SHARED)
    const listed = readFileSync(shared('compare/pairs.tsv'), 'utf8').trim().split(/\r?\n/).slice(1)
    const pairs = [
      ...listed.map((line) => line.split('\t').map((name) => shared('compare', name))),
      ...globSync(shared('compare/real/*-old.docx')).map((old) => [old, old.replace(/old\.docx$/, 'new.docx')]),
    ]
    const folder = tempFolder()
    const triples: string[] = []
    for (const [i, [old, now]] of pairs.entries())
      triples.push(
        old!,
        now!,
        tempFile(`${i}.docx`, (await compareFiles(fileAt(old!), fileAt(now!), 'Them')).bytes, folder),
      )
    const { stdout } = await promisify(execFile)('python3', [
      '-c',
      CHECK_ALL,
      shared('tools/check-compare'),
      ...triples,
    ])
    expect(stdout).not.toContain('FAIL')
    const counts = [...stdout.matchAll(/ok: (\d+) marked, (\d+) least/g)]
    const total = (column: number) => counts.reduce((sum, count) => sum + Number(count[column]), 0)
    expect(counts).toHaveLength(63)
    expect(total(1) / total(2)).toBeLessThan(1.15)
  },
)

const bodyOf = (document: WordDocument) =>
  document.blocks
    .filter(({ story, text }) => story === 'body' && text !== '')
    .map(({ id, text, label }) => [text, label, document.textRuns(id)])

test(
  'a corpus file and a randomly edited copy are what the redline settles to',
  { timeout: 180_000 },
  async ({ skip }) => {
    skip(!hasShared, NO_SHARED)
    const paths = globSync(shared('corpus/*/*.docx')).filter(
      (path) => !path.includes('refuse') && statSync(path).size < LARGEST,
    )
    let marked = 0
    for (const [seed, path] of paths.sort().entries()) {
      const bytes = await settledCopy(await openDocument(readFileSync(path), path), 'accept')
      const drafts = [bytes, await editedCopy(bytes, seed + 1, 8)].map((draft) => ({ name: path, bytes: draft }))
      const [old, now] = seed % 2 ? drafts : drafts.toReversed()
      const { redline } = await compareFiles(old!, now!, 'Them')
      for (const [verdict, draft] of [
        ['reject', old!],
        ['accept', now!],
      ] as const) {
        const [got, wanted] = await Promise.all(
          [await settledCopy(redline, verdict), draft.bytes].map((file) => openDocument(file, path)),
        )
        expect(bodyOf(got!), `${verdict} ${path}`).toEqual(bodyOf(wanted!))
      }
      // Any mix of verdicts leaves a file that opens, with nothing pending.
      const random = seeded(seed)
      const mixed = await settledCopy(redline, () => (random(2) ? 'accept' : 'reject'))
      expect(revisionsOf(await openDocument(mixed, path)), path).toEqual([])
      marked += revisionsOf(redline).length
    }
    expect(marked).toBeGreaterThan(paths.length)
  },
)
