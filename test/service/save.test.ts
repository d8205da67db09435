import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { openDocument } from '../../main/docx/document.ts'
import { fileError } from '../../main/platform/files.ts'
import { docx, heading, p } from '../support/docx.ts'
import { fixes } from '../support/findings.ts'
import { startService } from '../support/service.ts'

async function reviewed(name = 'deal.docx') {
  const { service, open } = startService()
  const session = await open(docx(heading(1, 'Terms'), p('We recieve it.'), p('An opne door.'), p('A colour.')), name)
  session.propose([
    ...fixes(session, 'recieve', 'receive'),
    ...fixes(session, 'opne', '=open'),
    ...fixes(session, 'colour', 'color'),
  ])
  session.decide([1], 'accepted')
  session.decide([3], 'rejected')
  const folder = dirname(session.path)
  const save = async (options: object) => {
    const { path } = await service.call('save.copy', { session: session.id, out: join(folder, 'out.docx'), ...options })
    const copy = await openDocument(readFileSync(path), 'out.docx')
    return {
      text: copy.blocks
        .slice(1)
        .map(({ text }) => text)
        .join(' '),
      marks: copy
        .existingMarks()
        .map(({ kind, author }) => `${kind} ${author}`)
        .sort(),
    }
  }
  return { service, session, folder, save }
}

test('a copy holds the accepted changes, or all that are not rejected', async () => {
  const { save } = await reviewed()
  expect(await save({})).toEqual({
    text: 'We receive it. An opne door. A colour.',
    marks: ['comment Stet', 'deletion Stet', 'insertion Stet'],
  })
  expect((await save({ include: 'undecided' })).text).toBe('We receive it. An =open door. A colour.')
})

test('a copy can go out under a name of its own, with no reasons, or with no marks at all', async () => {
  const { save } = await reviewed()
  expect((await save({ author: 'Counsel', comments: false })).marks).toEqual(['deletion Counsel', 'insertion Counsel'])
  expect(await save({ marks: 'clean' })).toEqual({ text: 'We receive it. An opne door. A colour.', marks: [] })
})

test.each([
  ['a symbolic link', symlinkSync],
  ['a hard link', linkSync],
])('the original is not written through %s', async (_kind, makeLink) => {
  const { session, folder, save } = await reviewed()
  const bytes = readFileSync(session.path)
  makeLink(session.path, join(folder, 'alias.docx'))
  await expect(save({ out: join(folder, 'alias.docx') })).rejects.toMatchObject({ code: 'would-overwrite-original' })
  expect(readFileSync(session.path).equals(bytes)).toBe(true)
})

test('a write that fails leaves nothing behind, and the next one works', async () => {
  const { folder, save } = await reviewed()
  mkdirSync(join(folder, 'taken.docx'))
  await expect(save({ out: join(folder, 'taken.docx') })).rejects.toThrow(/Cannot write .*taken\.docx/)
  expect(readdirSync(folder).sort()).toEqual(['deal.docx', 'taken.docx'])
  expect((await save({})).text).toContain('receive')
})

test.each([
  ['ENOSPC', /disk is full/],
  ['EBUSY', /Close it in Word/],
])('%s is put in plain words', (code, words) => {
  expect(fileError('write', 'copy.docx', { code }).message).toMatch(words)
})

test('a default name keeps the extension and replaces no file', async () => {
  const { service, session, folder } = await reviewed('macros.docm')
  const name = async (language: 'en' | 'zh') =>
    basename(await service.call('save.defaultName', { session: session.id, kind: 'tracked', language }))
  expect(await name('zh')).toBe('macros_修订版.docm')
  writeFileSync(join(folder, 'macros_reviewed.docm'), '')
  expect(await name('en')).toBe('macros_reviewed (2).docm')
})

test('the errata table gives place, change, reason and state, and no formula', async () => {
  const { service, session, folder } = await reviewed()
  const { path } = await service.call('save.errata', { session: session.id, out: join(folder, 'errata.csv') })
  const rows = readFileSync(path, 'utf8').replaceAll('"', '').trim().split('\r\n')
  expect(rows.slice(1, 3)).toEqual([
    '1,Terms,recieve,receive,A typo.,Accepted,We recieve it.',
    "2,Terms,opne,'=open,A typo.,Open,An opne door.",
  ])
})

test('an errata table names a deletion, and ends by saying what is not checked', async () => {
  const { service, session, folder } = await reviewed()
  session.propose(fixes(session, ' door', ''))
  const lastRow = async () => {
    const { path, rows } = await service.call('save.errata', { session: session.id, out: join(folder, 'errata.csv') })
    expect(rows).toBe(4)
    expect(readFileSync(path, 'utf8')).toContain('(delete)')
    return readFileSync(path, 'utf8').trim().split('\r\n').at(-1)
  }
  expect(await lastRow()).toContain('Paragraphs not fully checked: 4.')
  session.record(
    'built-in',
    session.document.blocks.map(({ id }) => id),
    { state: 'checked' },
  )
  expect(await lastRow()).toContain('colour')
})

test('a report of a document that nothing has read is not complete', async () => {
  const { service, session } = await reviewed()
  expect(await service.call('save.report', { session: session.id })).toMatchObject({
    complete: false,
    unchecked: ['body:0', 'body:1', 'body:2', 'body:3'],
  })
})
