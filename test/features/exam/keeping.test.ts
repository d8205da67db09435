import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { proposalFrom } from '../../../main/core/edit/suggestion.ts'
import { storeOf } from '../../../main/features/exam/bank.ts'
import { afterAttempt, afterOverruling, isDue } from '../../../main/features/exam/progress.ts'
import { docx, p, picture, type Content } from '../../support/docx.ts'
import { startService, tempFolder, tempModelServer } from '../../support/service.ts'
import { oddBank, scanner } from './scanner.ts'

const DAY = 86_400_000
const numbered = (first: number) => [
  `${first}. Which is the lagrest?`,
  'A. Ant  B. Whale',
  p(`${first + 1}. This is blue. `, picture('Sky'), ' (T)'),
]

async function openBank(...content: Content[]) {
  const started = startService()
  let session = await started.open(docx(...content))
  const call = (name: string, input = {}): Promise<any> =>
    started.service.call(name as any, { session: session.id, ...input })
  const questions = async (): Promise<any[]> => (await call('exam.bank')).questions
  return {
    ...started,
    call,
    questions,
    session,
    edit: async (at: number, patch: object) => {
      const question = (await questions())[at]
      await call('exam.correct', { question: question.id, text: { ...question, ...patch } })
    },
    async nextDraft(...later: Content[]) {
      writeFileSync(session.path, docx(...later))
      session = await started.workspace.open(session.path)
      expect((await call('document.info')).earlier).not.toBeNull()
      await call('document.carryOver')
    },
    acceptFix() {
      const block = session.document.blocks[0]!
      const start = block.text.indexOf('lagrest')
      const fix = {
        block: block.id,
        start,
        end: start + 7,
        replacement: 'largest',
        category: 'spell',
        reason: '',
        source: 'model',
      } as const
      session.propose([proposalFrom(block, fix)], { accept: true })
    },
  }
}

test('edits, wrong answers and past exams follow their questions into a draft with one more', async () => {
  const { call, edit, questions, nextDraft } = await openBank(...numbered(1))
  await edit(0, { answer: 'B', tags: ['animals'] })
  await edit(1, { explanation: 'See ⟦1⟧.' })
  const ids = (await questions()).map(({ id }) => id)
  const { id: mock } = await call('exam.startMock', { questions: ids, minutes: 5 })
  await call('exam.respondInMock', { mock, question: ids[1], response: ['错'] })
  await call('exam.finishMock', { mock })

  await nextDraft(p('1. Grass is red. ', picture('Grass'), ' (F)'), ...numbered(2))
  const later = await questions()
  expect(later).toMatchObject([{ isCorrected: false }, { answer: 'B', tags: ['animals'] }, { explanation: 'See ⟦2⟧.' }])
  const { progress, mocks } = await call('exam.progress')
  expect(progress).toEqual({ [later[2].id]: expect.objectContaining({ mistakes: 1, lastCorrect: false }) })
  expect(mocks).toMatchObject([{ questions: [later[1].id, later[2].id], responses: { [later[2].id]: ['错'] } }])
})

test('what a model found follows too, and only the new text is left to scan', async () => {
  const server = await tempModelServer(scanner())
  const { call, questions, nextDraft } = await openBank(...oddBank(3))
  await call('exam.scan', { model: { baseUrl: server.url, model: 'mock' } })
  await call('exam.scanEnded')
  await nextDraft('A new first line', ...oddBank(3))
  expect([(await questions()).length, (await call('exam.bank')).scan.left]).toEqual([3, 1])
})

test('a question with a new tag still takes the fixes that are accepted in it', async () => {
  const { edit, questions, acceptFix } = await openBank(...numbered(1))
  await edit(0, { tags: ['animals'] })
  acceptFix()
  expect((await questions())[0]).toMatchObject({ content: 'Which is the largest?', tags: ['animals'] })
})

test('so does one that release 1.0 stored as a whole copy', async () => {
  const { workspace, session, questions, acceptFix } = await openBank(...numbered(1))
  const { id, type, content, options, answer, difficulty, explanation } = (await questions())[0]
  storeOf(workspace, session.id).put('correction', id, {
    type,
    content,
    options,
    answer,
    difficulty,
    explanation,
    tags: ['old'],
  })
  acceptFix()
  expect((await questions())[0]).toMatchObject({ content: 'Which is the largest?', tags: ['old'] })
})

test('overruling a mark changes it without counting another attempt, and a double click starts one exam', async () => {
  const { call, questions } = await openBank(...numbered(1))
  const { id: question } = (await questions())[1]
  await call('exam.answer', { question, response: ['错'] })
  await call('exam.mark', { question, correct: true, overrules: true })
  await Promise.all([1, 2].map(() => call('exam.startMock', { questions: [question], minutes: 5 })))
  const { progress, mocks } = await call('exam.progress')
  expect([progress, mocks.length]).toEqual([{ [question]: { attempts: 1, mistakes: 0, lastCorrect: true } }, 1])
})

test('a missed question comes back at growing intervals, and one never missed does not', () => {
  let progress = afterAttempt(undefined, false, DAY)
  expect([isDue(progress, DAY + 1000), isDue(progress, 3 * DAY)]).toEqual([false, true])
  const gaps = [1, 2, 3].map(() => {
    const now = progress.schedule!.due
    progress = afterAttempt(progress, true, now)
    return progress.schedule!.due - now
  })
  expect(gaps[0]! < gaps[1]! && gaps[1]! < gaps[2]!).toBe(true)
  const { due, last_review: at } = progress.schedule!
  expect(afterOverruling(progress, false, at!).schedule!.due).toBeLessThan(due)
  expect(isDue(afterAttempt(undefined, true, 0), 999 * DAY)).toBe(false)
  expect(isDue({ attempts: 1, mistakes: 1, lastCorrect: false }, 0)).toBe(true)
})

test('a table keeps values as they are, or says what it loses', async () => {
  const { call } = await openBank('1. Pick one.', 'A. -5', 'B. 1/2', 'C. 007', 'Answer: A', ...numbered(2))
  const exported = async (name: string) => {
    const path = join(tempFolder(), name)
    const { notes } = await call('exam.export', { path, language: 'en' })
    return { bytes: readFileSync(path), notes: notes.map(({ en }: any) => en) }
  }
  const csv = await exported('a.csv')
  expect(String(csv.bytes)).toMatch(/,-5,1\/2,007,[^]*,True,/)
  expect(csv.notes).toEqual([expect.stringContaining('pictures'), expect.stringContaining('such as 1/2')])
  const xlsx = await exported('a.xlsx')
  const sheets = (await JSZip.loadAsync(xlsx.bytes)).file(/sharedStrings|sheet1.xml$/)
  expect((await Promise.all(sheets.map((sheet) => sheet.async('string')))).join()).toMatch(/<t[^>]*>007<\/t>/)
  expect(xlsx.notes).toHaveLength(1)
})
