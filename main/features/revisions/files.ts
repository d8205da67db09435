import { basename } from 'node:path'
import { z } from 'zod'
import { noChanges } from '../../core/edit/changes.ts'
import { StetError } from '../../core/errors.ts'
import { placeOfRevision } from '../../core/revision.ts'
import type { Place } from '../../core/block.ts'
import { openDocument, type WordDocument } from '../../docx/document.ts'
import { revisionsOf } from '../../docx/revisions/index.ts'
import { threadsOf } from '../../docx/revisions/threads.ts'
import { saveCopy } from '../../docx/save.ts'
import { readInputFile } from '../../platform/files.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { command } from '../../service/command.ts'
import { describeRevision } from './describe.ts'

const ofFile = z.object({ file: z.string().min(1), by: z.string().optional() })

async function read(file: string): Promise<WordDocument> {
  return openDocument(await readInputFile(file), basename(file))
}

const plain = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase()

/** A name as it is written wins over one that differs only in case or spacing. A name that nobody has is a mistake. */
function byAuthor<Item extends { author: string }>(items: readonly Item[], name: string | undefined): readonly Item[] {
  if (name === undefined) return items
  const exact = items.filter(({ author }) => author === name)
  const found = exact.length > 0 ? exact : items.filter(({ author }) => plain(author) === plain(name))
  if (found.length > 0) return found
  const authors = [...new Set(items.map(({ author }) => `“${author}”`))]
  throw new StetError('no-such-author', {
    en: `Nothing in the file is by “${name}”. ${authors.length > 0 ? `Its authors are ${authors.join(', ')}.` : 'It has no tracked changes.'}`,
    zh: `文件中没有“${name}”的修订。${authors.length > 0 ? `现有作者：${authors.join('、')}。` : '该文件不含任何修订。'}`,
  })
}

const placed = (place: Place | undefined): { paragraph: string | null; start: number; end: number } => ({
  paragraph: place?.block ?? null,
  start: place?.start ?? 0,
  end: place?.end ?? 0,
})

/** Work on a file with no session: nothing of it is stored. */
export const fileCommands = {
  'file.revisions': command('person-only', ofFile, async ({ file, by }) => {
    const document = await read(file)
    const revisions = revisionsOf(document).map((revision) => {
      const { id, kind, author, date = null, part, deleted, inserted, properties } = revision
      const description = describeRevision(revision).en
      return {
        type: 'revision',
        id,
        kind,
        author,
        date,
        part,
        ...placed(placeOfRevision(revision)),
        deleted,
        inserted,
        description,
        properties,
      }
    })
    const comments = threadsOf(document).flatMap((thread) =>
      [thread, ...thread.replies].map(({ id, author, date = null, text }) => {
        const parent = id === thread.id ? null : thread.id
        return {
          type: 'comment',
          id,
          kind: 'comment',
          author,
          date,
          ...placed(thread.place),
          text,
          parent,
          resolved: thread.resolved,
        }
      }),
    )
    return byAuthor([...revisions, ...comments], by)
  }),

  'file.settle': command(
    'person-only',
    ofFile.extend({ verdict: z.enum(['accept', 'reject']), out: z.string().min(1) }),
    async ({ file, by, verdict, out }) => {
      await checkOutputs([file], [out])
      const document = await read(file)
      const all = revisionsOf(document)
      const verdicts = byAuthor(all, by).map(({ part, mark }) => ({ part, mark, verdict }))
      const { bytes, receipt } = await saveCopy(
        document,
        { ...noChanges(), verdicts },
        { author: '', marks: 'tracked' },
      )
      await writeOutput(out, bytes)
      return { receipt, settled: verdicts.length, others: all.length - verdicts.length }
    },
  ),
}
