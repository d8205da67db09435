import { extname, parse } from 'node:path'
import { z } from 'zod'
import { modelChoiceSchema } from '../../llm/choice.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { command, inSession } from '../../service/command.ts'
import type { Models } from '../providers/index.ts'
import { LATEST, storeOf, type Bank } from './bank.ts'
import { questionTextSchema } from './correction.ts'
import { EXPORT_FORMATS, exportQuestions } from './export.ts'
import { shownFigure } from './figure.ts'
import { isCorrect } from './marking.ts'
import { markByModel } from './model-marking.ts'
import { looksLikeBank } from './parser/parse.ts'
import { finishMock, recordVerdict, respondInMock, startMock } from './practice.ts'
import { Scans } from './scans.ts'

const onQuestion = inSession.extend({ question: z.string() })
const withResponse = onQuestion.extend({ response: z.array(z.string().max(100_000)).max(100) })
const scanRequest = inSession.extend({
  model: modelChoiceSchema,
  scope: z.enum(['rest', 'all']).default('rest'),
  restart: z.boolean().default(false),
})
/** False leaves out what an earlier model scan found. */
const withScan = z.boolean().default(true)

export const examCommands = (
  bankOf: (session: string) => Bank,
  scansOf: (session: string) => Scans,
  models: Models,
) => ({
  'exam.bank': command('read', inSession.extend({ withScan }), ({ session, withScan }) =>
    bankOf(session).view({ withScan, isRunning: scansOf(session).runner.isRunning }),
  ),

  'exam.looksLikeBank': command('read', inSession, ({ session }, workspace) => {
    const { blocks, unread } = workspace.session(session).document
    return unread.embeddedChunks > 0 ? bankOf(session).parsed.questions.length > 2 : looksLikeBank(blocks)
  }),

  'exam.figure': command('read', inSession.extend({ number: z.int() }), ({ session, number }) =>
    shownFigure(bankOf(session).sheet, number),
  ),

  'exam.planScan': command('person-only', scanRequest, ({ session, ...request }) =>
    scansOf(session).plan(bankOf(session), request),
  ),

  'exam.scan': command('person-only', scanRequest, ({ session, ...request }) =>
    scansOf(session).start(bankOf(session), request),
  ),

  'exam.scanEnded': command('person-only', inSession, ({ session }) => scansOf(session).runner.idle()),

  'exam.stopScan': command('person-only', inSession, ({ session }) => scansOf(session).stop()),

  /** Null says that it is no question. */
  'exam.correct': command(
    'person-only',
    onQuestion.extend({ text: questionTextSchema.nullable() }),
    ({ session, question, text }) => bankOf(session).correct(question, text),
  ),

  /** Drops one question's correction or, with none named, brings back the removed ones. */
  'exam.restore': command('person-only', onQuestion.partial({ question: true }), ({ session, question }, workspace) => {
    const store = storeOf(workspace, session)
    for (const [id, text] of store.all('correction'))
      if (question ? id === question : text === null) store.delete('correction', id)
  }),

  /** An exam whose time ran out while nobody looked is handed in first. */
  'exam.progress': command('person-only', inSession, ({ session }, workspace) => {
    const store = storeOf(workspace, session)
    for (const { id, deadline, finishedAt } of store.all('mock').values())
      if (finishedAt === null && deadline <= Date.now()) finishMock(bankOf(session), id)
    return {
      progress: store.progress(),
      mocks: [...store.all('mock').values()],
      position: store.all('position').get(LATEST),
    }
  }),

  /** Gives null, and records nothing, where only the learner or a model can judge. */
  'exam.answer': command('person-only', withResponse, ({ session, question, response }) => {
    const bank = bankOf(session)
    const correct = isCorrect(bank.question(question), response)
    if (correct !== null) bank.store.recordAttempt(question, correct)
    return correct
  }),

  'exam.mark': command(
    'person-only',
    onQuestion.extend({ correct: z.boolean(), mock: z.string().optional(), overrules: z.boolean().optional() }),
    ({ session, ...verdict }, workspace) => recordVerdict(storeOf(workspace, session), verdict),
  ),

  /** Where practice in order goes on from. */
  'exam.reached': command('person-only', onQuestion, ({ session, question }, workspace) =>
    storeOf(workspace, session).put('position', LATEST, question),
  ),

  'exam.askModelToMark': command(
    'person-only',
    withResponse.extend({ model: modelChoiceSchema }),
    async ({ session, question, response, model }, workspace) =>
      markByModel(
        await models.create(model, session),
        bankOf(session).question(question),
        response.join('\n'),
        workspace.session(session).signal,
      ),
  ),

  'exam.startMock': command(
    'person-only',
    inSession.extend({ questions: z.array(z.string()).min(1), minutes: z.number().positive().max(1440) }),
    ({ session, questions, minutes }, workspace) => startMock(storeOf(workspace, session), questions, minutes),
  ),

  'exam.respondInMock': command(
    'person-only',
    withResponse.extend({ mock: z.string() }),
    ({ session, mock, question, response }, workspace) =>
      respondInMock(storeOf(workspace, session), mock, question, response),
  ),

  'exam.finishMock': command('person-only', inSession.extend({ mock: z.string() }), ({ session, mock }) =>
    finishMock(bankOf(session), mock),
  ),

  'exam.resetProgress': command('person-only', inSession, ({ session }, workspace) => {
    const store = storeOf(workspace, session)
    store.clearProgress()
    store.delete('mock')
    store.delete('position')
  }),

  /** With no format, the name's extension chooses one; any other gives JSON. */
  'exam.export': command(
    'person-only',
    inSession.extend({
      path: z.string().min(1),
      format: z.enum(EXPORT_FORMATS).optional(),
      language: z.enum(['en', 'zh']),
      withScan,
    }),
    async ({ session: id, path, format: wanted, language, withScan }, workspace) => {
      const session = workspace.session(id)
      const bank = bankOf(id)
      const extension = extname(path).slice(1).toLowerCase().replace(/^htm$/, 'html')
      const format = wanted ?? EXPORT_FORMATS.find((known) => known === extension) ?? 'json'
      const { questions } = bank.view({ withScan })
      await checkOutputs([session.path], [path])
      const title = parse(session.name).name
      const { data, notes } = await exportQuestions(format, { questions, sheet: bank.sheet, title, language })
      await writeOutput(path, data)
      return { notes }
    },
  ),
})
