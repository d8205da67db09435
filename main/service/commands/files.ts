import { basename } from 'node:path'
import { z } from 'zod'
import { changesFromEditList } from '../../core/edit/edit-list.ts'
import { openDocument, type WordDocument } from '../../docx/document.ts'
import { saveCopy } from '../../docx/save.ts'
import { readInputFile } from '../../platform/files.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { decodeText } from '../../platform/text.ts'
import { command } from '../command.ts'
import { checkAuthor } from '../output-names.ts'

const path = z.string().min(1)

async function read(file: string): Promise<WordDocument> {
  return openDocument(await readInputFile(file), basename(file))
}

/** Work on a file with no session: nothing of it is stored. */
export const fileCommands = {
  'file.text': command('person-only', z.object({ file: path }), async ({ file }) =>
    (await read(file)).blocks.map(({ id, part, text, locked }) => {
      return { id, part, text, locked: locked.map(({ start, end }) => [start, end]) }
    }),
  ),

  'file.apply': command(
    'person-only',
    z.object({ file: path, edits: path, out: path, author: z.string().transform(checkAuthor) }),
    async ({ file, edits, out, author }) => {
      await checkOutputs([file, edits], [out])
      const document = await read(file)
      const changes = changesFromEditList(document, decodeText(await readInputFile(edits)))
      const { bytes, receipt, notes } = await saveCopy(document, changes, { author, marks: 'tracked' })
      await writeOutput(out, bytes)
      return { receipt, notes, edits: changes.splices.length }
    },
  ),
}
