import type { Omission } from '../../core/compare/omission.ts'
import { StetError } from '../../core/errors.ts'
import type { Verdict } from '../../core/revision.ts'
import { openDocument, WordDocument } from '../document.ts'
import { Package } from '../package/package.ts'
import { repack } from '../package/repack.ts'
import { isRevisionMark, markedParts } from '../revisions/marks.ts'
import { serialize } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'
import { Draft } from './draft.ts'
import { Proof } from './proof.ts'
import { Redline } from './redline.ts'
import { settleAll, settledDraft } from './settled-draft.ts'
import { markStories, type HeaderPairs } from './stories.ts'

export interface NamedFile {
  name: string
  bytes: Uint8Array
}

export interface Comparison {
  /** The old file, with tracked changes that lead to the new one. */
  bytes: Buffer
  redline: WordDocument
  /** Both were proved on the bytes above. A redline that fails either is never returned. */
  receipt: { rejectingGivesOld: true; acceptingGivesNew: true }
  omissions: Omission[]
}

/** With less of the shorter file's text than this left unmarked, the files are hardly drafts of one document. */
const LEAST_SHARED = 0.15
const SHORTEST_JUDGED = 400

async function accepted(document: WordDocument): Promise<WordDocument> {
  const parts = new Map(
    settleAll(document, 'accept')
      .entries()
      .map(([part, root]) => [part, serialize(root)]),
  )
  return new WordDocument(new Package(await repack(document.files, parts, { stored: true }), ''))
}

const hasRevisions = (document: WordDocument): boolean =>
  markedParts(document).some(({ annotations }) => annotations.some(({ name }) => isRevisionMark(name)))

/** Pending revisions in either file count as accepted. */
export async function compareFiles(
  oldFile: NamedFile,
  newFile: NamedFile,
  author: string,
  date = new Date(),
): Promise<Comparison> {
  const pending: string[] = []
  const read = async ({ bytes, name }: NamedFile): Promise<Draft> => {
    const document = await openDocument(bytes, name).catch((error: unknown) => {
      if (!(error instanceof StetError)) throw error
      throw new StetError(error.code, { en: `${name}: ${error.wording.en}`, zh: `${name}：${error.wording.zh}` })
    })
    if (!hasRevisions(document)) return new Draft(document)
    pending.push(name)
    return new Draft(await accepted(document))
  }
  const [old, now] = [await read(oldFile), await read(newFile)]
  const writer = new Redline(old, now, author, date)
  for (const name of pending) writer.omit('accepted', name)
  const headers = markStories(writer)
  const parts = writer.finish()
  // Parts that were settled are held uncompressed.
  for (const { name, size, compressed } of pending.length > 0 ? old.document.files.entries : [])
    if (size === compressed.length && name.endsWith('.xml') && !parts.has(name)) parts.set(name, compressed)
  const bytes = await repack(old.document.files, parts)
  const redline = await openDocument(bytes, '')

  const oldHeaders = old.document.stories.flatMap(({ story, part }) =>
    story === 'header' || story === 'footer' ? [[part, part] as const] : [],
  )
  prove('reject', old, redline, new Map(oldHeaders))
  prove('accept', now, redline, headers)

  noteUnmarked(writer, [oldFile.name, newFile.name])
  if (isUnrelated(redline, old, now)) for (const { name } of [oldFile, newFile]) writer.omit('unrelated', name)
  const omissions = [...writer.omissions].map(([kind, details]) => ({ kind, details: [...details] }))
  return { bytes, redline, receipt: { rejectingGivesOld: true, acceptingGivesNew: true }, omissions }
}

function prove(verdict: Verdict, wanted: Draft, redline: WordDocument, headers: HeaderPairs): void {
  const got = settledDraft(redline, verdict)
  const proof = new Proof(wanted, got)
  let fault = proof.firstFault(wanted.body, got.body)
  for (const [ours, theirs] of headers) fault ??= proof.firstFault(wanted.roots.get(theirs), got.roots.get(ours))
  if (fault === undefined) return
  const where = `“${fault.slice(0, 80)}”`
  const [en, zh] =
    verdict === 'reject'
      ? ['rejecting its changes would not give the old file', '拒绝全部修订后与旧文件不一致']
      : ['accepting its changes would not give the new file', '接受全部修订后与新文件不一致']
  throw new StetError('receipt-failed', {
    en: `The comparison failed Stet's own check and was not saved: ${en}, at ${where}. Both files are unharmed.`,
    zh: `对比稿未通过 Stet 的自检，没有保存：${zh}，位置在${where}。两个文件均未受影响。`,
  })
}

/** Differences that a tracked change in the text cannot carry. */
function noteUnmarked(writer: Redline, names: [string, string]): void {
  const { old, now } = writer
  const look = (draft: Draft, id: string): string => {
    const style = draft.styles.get(id)!
    return (
      ['w:pPr', 'w:rPr', 'w:tblPr'].map((name) => draft.format(style.child(name))).join() +
      draft.styleKey(style.value('w:basedOn') ?? '')
    )
  }
  const oldLooks = new Map(old.styles.keys().map((id) => [old.styleKey(id), look(old, id)]))
  for (const [id, style] of now.styles)
    if ((oldLooks.get(now.styleKey(id)) ?? look(now, id)) !== look(now, id))
      writer.omit('styles', style.value('w:name') ?? id)
  const [was, is] = [old, now].map(
    (draft) =>
      draft.document
        .parseRelated('styles')
        ?.child('w:docDefaults')
        ?.children.map((set) => draft.describe(set))
        .join() ?? '',
  )
  if (was !== is) writer.omit('styles', 'docDefaults')
  const looks = ({ document }: Draft): Record<string, XmlElement | undefined> => {
    const theme = document.parseRelated('theme')
    return {
      background: document.stories[0].root.child('w:background'),
      'theme colours': theme?.find('a:clrScheme'),
      'theme fonts': theme?.find('a:fontScheme'),
    }
  }
  const [before, after] = [old, now].map(looks)
  for (const [name, element] of Object.entries(before!))
    if ((element && old.describe(element)) !== (after![name] && now.describe(after![name]))) writer.omit('look', name)
  const known = new Set(old.document.comments.map(({ text }) => text))
  for (const { text } of now.document.comments) if (!known.has(text)) writer.omit('comments', text)
  for (const [i, { document }] of [old, now].entries())
    if (document.unread.embeddedChunks > 0) writer.omit('embedded', names[i]!)
}

function isUnrelated(redline: WordDocument, ...drafts: Draft[]): boolean {
  const lengthOf = ({ blocks }: WordDocument): number => blocks.reduce((sum, { text }) => sum + text.length, 0)
  const shorter = Math.min(...drafts.map(({ document }) => lengthOf(document)))
  const added = redline.stories
    .flatMap(({ revisions }) => revisions)
    .reduce((sum, { start, end }) => sum + end - start, 0)
  return shorter >= SHORTEST_JUDGED && lengthOf(redline) - added < LEAST_SHARED * shorter
}
