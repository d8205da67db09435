import { basename } from 'node:path'
import { z } from 'zod'
import { editsOf } from '../../core/edit/edited-document.ts'
import { readInputFile } from '../../platform/files.ts'
import { decodeText } from '../../platform/text.ts'
import { inWorker } from '../../platform/worker.ts'
import { command, inSession, noInput, patchOf } from '../../service/command.ts'
import type { Fact } from './document/facts.ts'
import { parseList } from './document/lists.ts'
import { documentCheckSettings, type DocumentCheckOptions } from './document/options.ts'
import type { FactsJob } from './facts.worker.ts'

export const documentCheckCommands = (refresh: () => void) => ({
  'documentChecks.read': command('person-only', noInput, (_input, workspace) =>
    workspace.settings.read(documentCheckSettings),
  ),

  'documentChecks.write': command('person-only', patchOf<DocumentCheckOptions>(), (patch, workspace) => {
    const options = workspace.settings.write(documentCheckSettings, patch)
    refresh()
    return options
  }),

  'documentChecks.readList': command('person-only', z.object({ path: z.string() }), async ({ path }) =>
    parseList(decodeText(await readInputFile(path)), basename(path)),
  ),

  /** Read in a thread of its own, so that the service goes on answering while a long document is scanned. */
  'facts.list': command('read', inSession, async ({ session: id }, workspace): Promise<Fact[]> => {
    const { copyPath: path, name, signal, review } = workspace.session(id)
    const edits = editsOf(review, () => true)
    const job: FactsJob = { path, name, edits, options: workspace.settings.read(documentCheckSettings) }
    const [facts] = await Array.fromAsync(inWorker<FactsJob, Fact[]>('features/checks/facts', job, signal))
    return facts!
  }),
})
