// Databases that releases wrote. Between them they have a row in every table, every group of settings and every kind of op.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { stet } from '../support/cli.ts'
import { startService, tempFolder } from '../support/service.ts'
import { settingsGroups } from './surface.ts'

function rowCounts(home: string, tables?: string[]) {
  const database = new Sqlite(join(home, 'stet.db'))
  const names =
    tables ?? database.prepare<[], string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all()
  const counts = names.map((name) => [name, database.prepare(`SELECT count(*) FROM ${name}`).pluck().get()])
  database.close()
  return Object.fromEntries(counts)
}

function release(name: string, file: string) {
  const folder = join(import.meta.dirname, '../fixtures', name)
  const storedHome = () => {
    const home = tempFolder()
    cpSync(join(folder, 'stet.db'), join(home, 'stet.db'))
    return home
  }
  const openStored = async () => {
    const started = startService({ home: storedHome() })
    const { id: session } = await started.service.call('document.open', { path: join(folder, file) })
    expect(started.events.filter(({ type }) => type === 'notice')).toEqual([])
    const savedText = async () => {
      const out = join(tempFolder(), 'copy.docx')
      await started.service.call('save.copy', { session, out })
      return (await stet(['text', out])).stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).text)
    }
    return { ...started, session, savedText }
  }
  return { storedHome, openStored, shown: JSON.parse(readFileSync(join(folder, 'shown.json'), 'utf8')) }
}

describe('1.0', () => {
  const { storedHome, openStored, shown } = release('1.0-full', 'paper.docx')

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
    const { service, session, savedText } = await openStored()
    const { cards } = await service.call('suggestions.list', { session })
    expect(new Set(cards.map(({ kind }) => kind))).toEqual(
      new Set(['text', 'remark', 'format', 'insert', 'delete', 'margins']),
    )
    expect(cards).toMatchObject(shown.cards)
    expect(await savedText()).toEqual(shown.savedText)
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
})

describe('the second release', () => {
  const { storedHome, openStored, shown } = release('release-2', 'lease.docx')

  test('opening loses no row, and the tables that it added have some', async () => {
    const before = rowCounts(storedHome())
    const added = ['session_files', 'seen_texts', 'thorough_answers', 'thorough_plans', 'check_progress']
    expect(added.map((name) => before[name] > 0)).not.toContain(false)
    const after = rowCounts((await openStored()).home, Object.keys(before))
    expect(Object.keys(before).filter((name) => after[name] < before[name])).toEqual([])
  })

  test('own edits, verdicts, threads and formats keep their state, and save the same text', async () => {
    const { service, session, savedText } = await openStored()
    await service.call('revisions.load', { session })
    const { cards } = await service.call('suggestions.list', { session })
    const kept = cards.filter(({ state, thread }) => state !== 'pending' || thread)
    expect(new Set(kept.map(({ kind }) => kind))).toEqual(
      new Set(['text', 'paragraph', 'paper', 'join', 'insert', 'resolve', 'thread', 'comment']),
    )
    expect(kept).toMatchObject(shown.cards)
    expect(await savedText()).toEqual(shown.savedText)
  })

  test('its settings and an exam’s schedule read as they did', async () => {
    const { service, session } = await openStored()
    expect(await service.call('thorough.settings', {})).toMatchObject({ mirror: 'https://mirror.example' })
    expect(await service.call('exam.progress', { session })).toMatchObject(shown.exam)
  })
})
