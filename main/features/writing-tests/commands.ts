import { z } from 'zod'
import { languageOf } from '../../core/wording.ts'
import { modelChoiceSchema } from '../../llm/choice.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { readResource } from '../../platform/paths.ts'
import { command, inSession } from '../../service/command.ts'
import { toJunit, toPlainReport } from './formats.ts'
import type { HouseStyles } from '../house-style/index.ts'
import { formatJudge } from './formatting.ts'
import { readManuscript, readTests } from './inputs.ts'
import type { LiveTests } from './live.ts'
import type { Repeatability } from './results.ts'
import { OFFLINE, repeatTest, runTests, Verdicts } from './run.ts'
import type { Reviewers } from './with-model.ts'

export const PACKS = ['abstract', 'tender', 'contract'] as const

const path = z.string().min(1)
const language = z.enum(['en', 'zh'])
const times = z.int().min(2).max(50)
const starter = z.object({ pack: z.enum(PACKS), language })

const packText = ({ pack, language: chosen }: z.infer<typeof starter>): string =>
  readResource('writing-tests', `${pack}.${chosen}.yaml`)

/** `known` lasts as long as the service, so that watching a file sends again only what changed. */
export const writingTestCommands = (
  liveTestsOf: (session: string) => LiveTests,
  reviewers: Reviewers,
  styles: HouseStyles,
  known: Verdicts,
) => ({
  /** A file with no session. */
  'tests.runOnFile': command(
    'person-only',
    z.object({
      file: path,
      tests: path,
      model: modelChoiceSchema.nullable(),
      offline: z.boolean(),
      repeat: times.optional(),
      junit: path.optional(),
      language,
    }),
    async ({ file, junit, model, repeat, ...input }) => {
      const tests = await readTests(input.tests)
      const included = new Set<string>()
      const paragraphs = await readManuscript(file, included)
      await checkOutputs([file, input.tests, ...included], [junit])
      const options = input.offline ? { reviewer: OFFLINE } : reviewers.optionsFor(model)
      const report = await runTests(tests, paragraphs, {
        ...options,
        known,
        formatting: formatJudge(styles, { path: file }),
      })
      const repeats: (Repeatability & { name: string })[] = []
      for (const test of tests)
        if (repeat && model && test.review)
          repeats.push({ name: test.name, ...(await repeatTest(test, repeat, paragraphs, options)) })
      if (junit) await writeOutput(junit, toJunit(report, file, input.language))
      return { report: toPlainReport(report, input.language), repeats, included: [...included] }
    },
  ),

  'tests.check': command(
    'read',
    inSession.extend({ yaml: z.string().optional(), offline: z.boolean().default(false) }),
    ({ session, yaml, offline }) => liveTestsOf(session).check(yaml, offline),
  ),

  'tests.view': command('person-only', inSession, async ({ session }) => {
    const live = liveTestsOf(session)
    await live.refresh()
    return live.view
  }),

  'tests.setFile': command('person-only', inSession.extend({ path: path.nullable() }), (input) =>
    liveTestsOf(input.session).setFile(input.path),
  ),

  'tests.starter': command('person-only', starter, packText),

  /** In the language of the document. */
  'tests.createFile': command(
    'person-only',
    inSession.extend({ path, pack: starter.shape.pack }),
    async (input, workspace) => {
      const session = workspace.session(input.session)
      const opening = session.document.blocks.slice(0, 200).map(({ text }) => text)
      await checkOutputs([session.path], [input.path])
      await writeOutput(input.path, packText({ ...input, language: languageOf(opening.join('\n')) ?? 'en' }))
      await liveTestsOf(input.session).setFile(input.path)
    },
  ),

  /** With a model, every reviewer test is judged afresh. */
  'tests.run': command(
    'person-only',
    inSession.extend({ model: modelChoiceSchema.nullable() }),
    ({ session, model }) => {
      const live = liveTestsOf(session)
      return model ? live.review(model, { afresh: true }) : live.refresh({ asked: true })
    },
  ),

  'tests.keepReviewing': command('person-only', inSession.extend({ on: z.boolean() }), ({ session, on }) =>
    liveTestsOf(session).keepReviewing(on),
  ),

  'tests.repeat': command(
    'person-only',
    inSession.extend({ name: z.string(), times, model: modelChoiceSchema }),
    (input) => liveTestsOf(input.session).repeat(input.name, input.times, input.model),
  ),

  'tests.stop': command('person-only', inSession, ({ session }) => liveTestsOf(session).stop()),
})
