// A database that release 1.0 wrote, with a row in every table, every group of settings and every kind of op.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { stet } from '../support/cli.ts'
import { startService, tempFolder } from '../support/service.ts'
import { settingsGroups } from './surface.ts'

const RELEASE = join(import.meta.dirname, '../fixtures/1.0-full')
const shown = JSON.parse(readFileSync(join(RELEASE, 'shown.json'), 'utf8'))

function storedHome() {
  const home = tempFolder()
  cpSync(join(RELEASE, 'stet.db'), join(home, 'stet.db'))
  return home
}

function rowCounts(home: string, tables?: string[]) {
  const database = new Sqlite(join(home, 'stet.db'))
  const names =
    tables ?? database.prepare<[], string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all()
  const counts = names.map((name) => [name, database.prepare(`SELECT count(*) FROM ${name}`).pluck().get()])
  database.close()
  return Object.fromEntries(counts)
}

async function openStored() {
  const started = startService({ home: storedHome() })
  const { id: session } = await started.service.call('document.open', { path: join(RELEASE, 'paper.docx') })
  expect(started.events.filter(({ type }) => type === 'notice')).toEqual([])
  return { ...started, session }
}

test('no table is empty, and opening loses no row', async () => {
  const before = rowCounts(storedHome())
  expect(Object.values(before)).toHaveLength(17)
  expect(Object.values(before)).not.toContain(0)
  expect(rowCounts((await openStored()).home, Object.keys(before))).toEqual(before)
})

test('every group of settings reads as it was written', async () => {
  const database = new Sqlite(join(storedHome(), 'stet.db'))
  const rows = database.prepare<[], [string, string]>('SELECT name, value FROM settings').raw().all()
  database.close()
  const groups = await settingsGroups(await openStored())
  expect(rows.map(([name]) => name).sort()).toEqual(Object.keys(groups).sort())
  expect(groups).toMatchObject(Object.fromEntries(rows.map(([name, value]) => [name, JSON.parse(value)])))
})

test('every kind of op keeps its decision, and saves the same text', async () => {
  const { service, session } = await openStored()
  const { cards } = await service.call('suggestions.list', { session })
  expect(new Set(cards.map(({ kind }) => kind))).toEqual(
    new Set(['text', 'remark', 'format', 'insert', 'delete', 'margins']),
  )
  expect(cards).toMatchObject(shown.cards)
  const out = join(tempFolder(), 'copy.docx')
  await service.call('save.copy', { session, out })
  const lines = (await stet(['text', out])).stdout.trimEnd().split('\n')
  expect(lines.map((line) => JSON.parse(line).text)).toEqual(shown.savedText)
})

test('providers, reviews, chats, tests, exams and traces read as they did', async () => {
  const { service, session } = await openStored()
  expect({
    providers: (await service.call('providers.list', {})).providers,
    ignored: await service.call('ignored.list', { session }),
    review: await service.call('review.state', { session }),
    chat: await service.call('chat.read', { session, chat: 'first' }),
    testsFile: (await service.call('tests.view', { session })).path,
    questions: (await service.call('exam.bank', { session })).questions.map(({ id, content, answer, tags }) => ({
      id,
      content,
      answer,
      tags,
    })),
    exam: await service.call('exam.progress', { session }),
    traces: await service.call('traces.list', { limit: 100 }),
  }).toMatchObject(shown.features)
})
