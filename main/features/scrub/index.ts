import { basename } from 'node:path'
import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { TRACE_KINDS, type Trace, type TraceKind } from '../../core/scrub.ts'
import { generalSettings } from '../../core/settings.ts'
import type { Language } from '../../core/wording.ts'
import { openDocument, type WordDocument } from '../../docx/document.ts'
import { revisionsOf } from '../../docx/revisions/index.ts'
import { saveCopy } from '../../docx/save.ts'
import { scrub, tracesIn, type ScrubOptions, type Scrubbed } from '../../docx/scrub/index.ts'
import { readInputFile } from '../../platform/files.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { command, inSession } from '../../service/command.ts'
import { DEFAULT_AUTHOR } from '../../service/output-names.ts'
import { ownName } from '../../service/own-name.ts'
import type { Workspace } from '../../service/workspace.ts'

export interface Found {
  kind: TraceKind
  count: number
  examples: string[]
}

export type ScrubResult = Pick<Scrubbed, 'cautions' | 'receipt'> & { path: string; removed: Found[] }

const MOST_EXAMPLES = 12
const path = z.string().min(1)
const keep = z.array(z.enum(TRACE_KINDS)).default([])
const revisions = z.enum(['accept', 'keep'])
const ofReview = inSession.extend({ language: z.enum(['en', 'zh']).default('en') })

function summarise(traces: readonly Trace[]): Found[] {
  const byKind = Map.groupBy(traces, ({ kind }) => kind)
  return TRACE_KINDS.filter((kind) => byKind.has(kind)).map((kind) => {
    const texts = new Set(
      byKind
        .get(kind)!
        .map(({ text }) => text.slice(0, 160).toWellFormed())
        .filter(Boolean),
    )
    return { kind, count: byKind.get(kind)!.length, examples: [...texts].slice(0, MOST_EXAMPLES) }
  })
}

/** The document with the person's decisions, as a tracked copy with no reasons would have it. */
async function reviewed(workspace: Workspace, id: string, language: Language): Promise<WordDocument> {
  const { document, review, name } = workspace.session(id)
  const author = workspace.settings.read(generalSettings).author.trim() || DEFAULT_AUTHOR[language]
  const { bytes, receipt } = await saveCopy(document, review.changes({ person: ownName(workspace) }), {
    author,
    marks: 'tracked',
  })
  return receipt.changedParts.length === 0 ? document : openDocument(bytes, name)
}

async function saveScrubbed(
  document: WordDocument,
  out: string,
  kept: readonly TraceKind[],
  options: Omit<ScrubOptions, 'remove'>,
): Promise<ScrubResult> {
  const remove = TRACE_KINDS.filter((kind) => !kept.includes(kind))
  const { bytes, traces, cautions, receipt } = await scrub(document, { ...options, remove })
  await writeOutput(out, bytes)
  return { path: out, removed: summarise(traces).filter(({ kind }) => remove.includes(kind)), cautions, receipt }
}

/** `blindNames` gives the names that must not appear in a blind bid, if this is one. */
export function scrubFeature(blindNames: () => string[]) {
  return {
    commands: {
      /** The cautions are those of a copy with everything removed. */
      'scrub.inspect': command('person-only', ofReview, async ({ session, language }, workspace) => {
        const document = await reviewed(workspace, session, language)
        const names = blindNames()
        const { cautions } = await scrub(document, { remove: TRACE_KINDS, revisions: 'accept', names })
        const pending = revisionsOf(document)
        const authors = [...new Set(pending.map(({ author }) => author).filter(Boolean))]
        return {
          found: summarise(tracesIn(document)),
          revisions: pending.length,
          authors,
          cautions,
          names: names.length,
        }
      }),

      'scrub.copy': command(
        'person-only',
        ofReview.extend({ out: path, keep, revisions }),
        async (input, workspace) => {
          await checkOutputs([workspace.session(input.session).path], [input.out])
          const document = await reviewed(workspace, input.session, input.language)
          return saveScrubbed(document, input.out, input.keep, { revisions: input.revisions, names: blindNames() })
        },
      ),

      'file.scrub': command(
        'person-only',
        z.object({
          file: path,
          out: path,
          keep,
          revisions: revisions.optional(),
          names: z.array(z.string()).default([]),
        }),
        async (input) => {
          await checkOutputs([input.file], [input.out])
          const document = await openDocument(await readInputFile(input.file), basename(input.file))
          const pending = revisionsOf(document).length
          if (pending > 0 && !input.revisions)
            throw new StetError('revisions-pending', {
              en: `The file has ${pending} pending tracked ${pending === 1 ? 'change' : 'changes'}. Add --accept to accept all, or --keep-revisions to send them without their authors' names.`,
              zh: `文件中有 ${pending} 处未处理的修订。请用 --accept 全部接受，或用 --keep-revisions 保留（不含作者姓名）。`,
            })
          const names = [...blindNames(), ...input.names].filter((name) => name.trim())
          return saveScrubbed(document, input.out, input.keep, { revisions: input.revisions ?? 'keep', names })
        },
      ),
    },
  }
}
