import { existsSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { describeOmission, type Omission } from '../../core/compare/omission.ts'
import { StetError } from '../../core/errors.ts'
import type { Verdict } from '../../core/revision.ts'
import type { Language } from '../../core/wording.ts'
import { compareFiles, type Comparison, type NamedFile } from '../../docx/compare/index.ts'
import { readInputFile, writeFileAtomically } from '../../platform/files.ts'
import { lexicon } from '../../platform/lexicon.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { command, inSession } from '../../service/command.ts'
import { checkAuthor, defaultOutput } from '../../service/output-names.ts'
import type { Session } from '../../service/session.ts'
import { sessionFor } from '../../service/tools/caller.ts'
import { paraIdIn } from '../../service/tools/para-id.ts'
import { inDocument, integer, serviceTool, takeWithin } from '../../service/tools/tool.ts'
import type { Workspace } from '../../service/workspace.ts'
import { SessionStore } from '../../store/sessions.ts'
import { differencesIn, type Difference, type Weighing } from './differences.ts'
import { writeTable } from './table.ts'

/** What a redline was made from. It lives in the folder of the redline's session. */
interface Origin {
  old: string
  new: string
  omissions: Omission[]
}

const path = z.string().min(1)
const language = z.enum(['en', 'zh']).default('en')
const originPath = ({ folder }: Session): string => join(folder, 'comparison.json')
const named = async (file: string, name = basename(file)): Promise<NamedFile> => ({
  name,
  bytes: await readInputFile(file),
})

async function originOf(session: Session): Promise<Origin | null> {
  return existsSync(originPath(session)) ? (JSON.parse(await readFile(originPath(session), 'utf8')) as Origin) : null
}

function verdictsIn({ review }: Session): Map<number, Verdict> {
  return new Map(
    review
      .others()
      .flatMap(({ op, decision }) =>
        op.kind === 'resolve' && (decision === 'accepted' || decision === 'rejected')
          ? [[op.revision.id, decision === 'accepted' ? 'accept' : 'reject'] as const]
          : [],
      ),
  )
}

function reportOf({ receipt, omissions }: Comparison, differences: Difference[], worded: Language): object {
  return {
    version: 1,
    receipt,
    differences: differences.map(({ summary, place, ...rest }) => ({
      ...rest,
      summary: summary[worded],
      paragraph: place?.block ?? null,
    })),
    notes: omissions.map((omission) => ({ ...omission, message: describeOmission(omission)[worded] })),
  }
}

export function compareFeature(workspace: Workspace, knowledge: Omit<Weighing, 'lexicon'>) {
  const weighing = (): Weighing => ({ ...knowledge, lexicon: lexicon() })
  const differencesOf = workspace.perSession(({ document }) => differencesIn(document, weighing()))

  /** Stet keeps its own copy of an earlier draft, which the file on disk may have replaced. */
  function earlierDraft(session: string): Promise<NamedFile> {
    const sessions = new SessionStore(workspace.database)
    const earlier = sessions.get(sessions.get(session)?.carryFrom ?? '')
    if (earlier) return named(workspace.copyPathOf(earlier.id), basename(earlier.path))
    throw new StetError('no-earlier-draft', {
      en: 'Stet no longer has the earlier draft.',
      zh: 'Stet 已不再保留较早的版本。',
    })
  }

  const commands = {
    /** Works with no session: nothing of the files is stored. */
    'compare.files': command(
      'person-only',
      z.object({
        old: path,
        new: path,
        out: path,
        report: path.optional(),
        table: path.optional(),
        author: z.string(),
        language,
      }),
      async (input) => {
        await checkOutputs([input.old, input.new], [input.out, input.report, input.table])
        const comparison = await compareFiles(await named(input.old), await named(input.new), checkAuthor(input.author))
        const { omissions } = comparison
        const differences = differencesIn(comparison.redline, weighing())
        await writeOutput(input.out, comparison.bytes)
        if (input.report)
          await writeOutput(
            input.report,
            `${JSON.stringify(reportOf(comparison, differences, input.language), null, 2)}\n`,
          )
        if (input.table) await writeTable(input.table, { differences, omissions }, input.language)
        return { differences, omissions, warnings: comparison.redline.warnings }
      },
    ),

    /** Puts two files in order by when they were last saved. */
    'compare.order': command('person-only', z.object({ paths: z.tuple([path, path]) }), async ({ paths: [a, b] }) => {
      const [first = 0, second = 0] = await Promise.all(
        [a, b].map((file) =>
          stat(file).then(
            ({ mtimeMs }) => mtimeMs,
            () => 0,
          ),
        ),
      )
      return second < first ? { old: b, new: a } : { old: a, new: b }
    }),

    'compare.defaultName': command(
      'person-only',
      z.object({ beside: path, kind: z.enum(['comparison', 'differences']), language }),
      (input) => defaultOutput(input.beside, input.kind, input.language),
    ),

    /** Saves the redline and opens it. `old` is a path, or the session whose earlier draft is meant. */
    'compare.open': command(
      'person-only',
      z.object({ old: z.union([path, inSession]), new: path, out: path, author: z.string() }),
      async (input) => {
        await checkOutputs([input.new, typeof input.old === 'string' ? input.old : undefined], [input.out])
        const old = await (typeof input.old === 'string' ? named(input.old) : earlierDraft(input.old.session))
        const { bytes, omissions } = await compareFiles(old, await named(input.new), checkAuthor(input.author))
        await writeOutput(input.out, bytes)
        const session = await workspace.open(input.out, { background: true })
        // A redline reads like the new draft, but is no later version of it.
        new SessionStore(workspace.database).endCarryOffer(session.id)
        await writeFileAtomically(
          originPath(session),
          JSON.stringify({ old: old.name, new: basename(input.new), omissions } satisfies Origin),
        )
        return session.path
      },
    ),

    'compare.origin': command('read', inSession, ({ session }) => originOf(workspace.session(session))),

    'compare.differences': command('read', inSession, ({ session }) => differencesOf(session)),

    'compare.export': command('person-only', inSession.extend({ out: path, language }), async (input) => {
      const session = workspace.session(input.session)
      await checkOutputs([session.path], [input.out])
      const omissions = (await originOf(session))?.omissions ?? []
      await writeTable(
        input.out,
        { differences: differencesOf(session.id), omissions, verdicts: verdictsIn(session) },
        input.language,
      )
    }),
  }

  const tools = {
    list_differences: serviceTool({
      access: 'read',
      description:
        'Lists how a comparison of two drafts, or any file with tracked changes, differs from its earlier text. Changes of amounts, dates, parties, negations and obligations come first, and trivial ones last.',
      input: inDocument.extend({ offset: integer.nullish().describe('nextOffset of the previous call') }),
      async run({ docId, offset }, context): Promise<object> {
        const session = sessionFor(context, docId)
        const verdicts = verdictsIn(session)
        const all = differencesOf(session.id).map(
          ({ id, importance, summary, before, deleted, inserted, after, place }) => ({
            paraID: place && paraIdIn(session.review, place.block),
            importance,
            summary: summary.en,
            old: before + deleted + after,
            new: before + inserted + after,
            verdict: verdicts.get(id),
          }),
        )
        const from = Math.max(0, offset ?? 0)
        const differences = takeWithin(all.slice(from), context.caller.maxTokens)
        const next = from + differences.length
        const notes = (await originOf(session))?.omissions.map((omission) => describeOmission(omission).en)
        return { differences, total: all.length, notes, ...(next < all.length && { nextOffset: next }) }
      },
    }),
  }
  return { commands, tools }
}

export type Compare = ReturnType<typeof compareFeature>
