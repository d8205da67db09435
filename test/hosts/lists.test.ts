import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stet } from '../support/cli.ts'
import { docx } from '../support/docx.ts'
import { tempFile, tempFolder } from '../support/service.ts'

test('stet review takes lists of old and of blind names', { timeout: 120_000 }, async () => {
  const report = join(tempFolder(), 'report.json')
  const file = tempFile('bid.docx', docx('青屿数联将为临川水务提供服务。'))
  const lists = [
    '--old-names',
    tempFile('old.txt', Buffer.from('\ufeff临川水务\r\n', 'utf16le')),
    '--blind-names',
    tempFile('blind.csv', '甲乙,青屿数联'),
  ]
  expect(await stet(['review', file, '--offline', '--report', report, ...lists])).toMatchObject({ status: 0 })
  expect(JSON.parse(readFileSync(report, 'utf8')).suggestions).toMatchObject([
    { source: 'blind-bid', original: '青屿数联', replacement: null },
    { source: 'leftover-names', original: '临川水务', replacement: null },
  ])
})

test('a list with no names does not pass for a search that found none', async () => {
  const args = [
    'review',
    tempFile('bid.docx', docx('All is well.')),
    '--offline',
    '--old-names',
    tempFile('old.txt', '\n'),
  ]
  expect(await stet(args)).toMatchObject({ status: 0, stderr: expect.stringContaining('old.txt lists no names') })
})
