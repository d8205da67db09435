import { setImmediate as nextTurn } from 'node:timers/promises'
import { z } from 'zod'
import type { Place } from '../../core/block.ts'
import { effectOf } from '../../core/edit/op-table.ts'
import { findText } from '../../core/text/find-text.ts'
import { inLanguage } from '../../core/wording.ts'
import type { WordDocument } from '../../docx/document.ts'
import type { Package } from '../../docx/package/package.ts'
import type { firstPageAhead } from '../../docx/preview/beginning.ts'
import type { Preview } from '../../docx/preview/index.ts'
import { VIEWS } from '../../docx/preview/types.ts'
import { command, inSession, noInput } from '../command.ts'
import type { Session } from '../session.ts'
import type { Workspace } from '../workspace.ts'

type PreviewCode = { Preview: typeof Preview; firstPageAhead: typeof firstPageAhead }

const previews = new WeakMap<WordDocument, Preview>()
const MOST_MATCHES = 10_000

/** The command line draws no pages, and should not pay for loading this. */
async function loadPreview(): Promise<PreviewCode> {
  return { ...(await import('../../docx/preview/index.ts')), ...(await import('../../docx/preview/beginning.ts')) }
}

let loaded: PreviewCode | undefined

export async function announceBeginning(workspace: Workspace, bytes: Buffer, files: Package): Promise<void> {
  const slice = (loaded ??= await loadPreview()).firstPageAhead(bytes, files)
  if (!slice) return
  workspace.emit({ type: 'beginning', slice })
  // The event must be on its way before the scan takes the thread.
  await nextTurn()
}

async function previewOf({ document }: Session): Promise<Preview> {
  loaded ??= await loadPreview()
  return previews.get(document) ?? previews.set(document, new loaded.Preview(document)).get(document)!
}

export const previewCommands = {
  /** Loads the code while the window waits for a file. */
  'preview.prepare': command('person-only', noInput, async () => void (loaded ??= await loadPreview())),

  'preview.layout': command(
    'person-only',
    inSession.extend({ first: z.int().min(1).optional() }),
    async ({ session, first }, workspace) => (await previewOf(workspace.session(session))).layout(first),
  ),

  'preview.page': command(
    'person-only',
    inSession.extend({ page: z.int().min(0), view: z.enum(VIEWS), language: z.enum(['en', 'zh']) }),
    async ({ session: id, page, view, language }, workspace) => {
      const session = workspace.session(id)
      return (await previewOf(session)).slice(page, view, (blocks) =>
        session.review.changes({
          blocks,
          comment: ({ op, reason }) => (effectOf(op) === 'none' ? inLanguage(reason, language) : undefined),
        }),
      )
    },
  ),

  /** The index of the block that gives this one its page: itself, or the one that a new block follows. */
  'preview.blockIndex': command(
    'person-only',
    inSession.extend({ block: z.string() }),
    ({ session, block }, workspace) => workspace.session(session).review.baseBlock(block)?.index ?? null,
  ),

  'preview.bookmark': command(
    'person-only',
    inSession.extend({ name: z.string() }),
    ({ session, name }, workspace): Place | null => workspace.session(session).document.bookmarks().get(name) ?? null,
  ),

  /** Offsets count in the text as the view reads. */
  'preview.search': command(
    'person-only',
    inSession.extend({
      query: z.string().min(1).max(1000),
      view: z.enum(VIEWS),
      matchCase: z.boolean().optional(),
      wholeWords: z.boolean().optional(),
    }),
    ({ session, query, view, ...options }, workspace) => {
      const { document, review } = workspace.session(session)
      const matches = findText(view === 'original' ? document.blocks : review.blocks(), query, options)
        .take(MOST_MATCHES + 1)
        .toArray()
      return { matches: matches.slice(0, MOST_MATCHES), more: matches.length > MOST_MATCHES }
    },
  ),
}
