import { StetError } from '../../core/errors.ts'
import type { Caution, Trace, TraceKind } from '../../core/scrub.ts'
import type { Bilingual } from '../../core/wording.ts'
import { openDocument, type WordDocument } from '../document.ts'
import { repack } from '../package/repack.ts'
import { revisionsOf, settledCopy } from '../revisions/index.ts'
import { sweepParts } from './parts.ts'
import { isSomebody, searchParts } from './search.ts'
import type { Findings } from './sweep.ts'

export interface ScrubOptions {
  remove: readonly TraceKind[]
  revisions: 'accept' | 'keep'
  /** Names to search for besides the file's own authors, such as a blind bid's. */
  names: readonly string[]
}

export interface Scrubbed {
  bytes: Buffer
  /** What was found, whether or not it was to go. */
  traces: Trace[]
  /** What the copy still gives away. */
  cautions: Caution[]
  /** A copy that fails a check gets no receipt: scrubbing throws. */
  receipt: { revisionsAccepted: number; paragraphsCompared: number; partsSearched: number; partsRemoved: number }
}

/** Collects what a sweep reports, each thing once. */
class Collected implements Findings {
  readonly traces = new Map<string, Trace>()
  readonly cautions = new Map<string, Caution>()
  readonly names = new Set<string>()
  readonly #remove: ReadonlySet<TraceKind>

  constructor(remove: readonly TraceKind[]) {
    this.#remove = new Set(remove)
  }

  removes(kind: TraceKind): boolean {
    return this.#remove.has(kind)
  }

  name(name: string): void {
    if (isSomebody(name)) this.names.add(name.trim())
  }

  trace(kind: TraceKind, part: string, text: string, isName?: boolean): boolean {
    const repeats = kind === 'comments' || kind === 'hidden'
    this.traces.getOrInsert(repeats ? `${this.traces.size}` : `${kind} ${text}`, { kind, part, text })
    if (isName) this.name(text)
    return this.removes(kind)
  }

  caution(caution: Caution): void {
    this.cautions.set(JSON.stringify(caution), caution)
  }
}

/** The text of each story as it is printed, with pending revisions read as accepted. */
function visibleIn(document: WordDocument): Map<string, string> {
  const seen = ({ id, text, mayBeAdorned }: WordDocument['blocks'][number]): string =>
    mayBeAdorned
      ? document
          .textRuns(id)
          .map(({ start, end, format }) => (format.hidden ? '' : text.slice(start, end)))
          .join('')
      : text
  return new Map(
    document.stories.map(({ part, blocks }) => [
      part,
      blocks
        .map(({ block }) => seen(block))
        .filter(Boolean)
        .join('\n'),
    ]),
  )
}

function failure({ en, zh }: Bilingual, where: string): StetError {
  return new StetError('receipt-failed', {
    en: `The copy failed Stet's own check and was not saved: ${en} (${where}). The original is unharmed.`,
    zh: `副本未通过 Stet 的自检，没有保存：${zh}（${where}）。原文件未受影响。`,
  })
}

/** Everything that a file gives away, of every kind. */
export function tracesIn(document: WordDocument): Trace[] {
  const found = new Collected([])
  sweepParts(document, found)
  return [...found.traces.values()]
}

/** A copy without the chosen traces. It is read back, searched, and compared with the original's visible text. */
export async function scrub(original: WordDocument, { remove, revisions, names }: ScrubOptions): Promise<Scrubbed> {
  const accepted = revisions === 'accept' ? revisionsOf(original) : []
  const document = accepted.length > 0 ? await openDocument(await settledCopy(original, 'accept'), '') : original
  const found = new Collected(remove)
  for (const { author } of revisionsOf(original)) found.name(author)
  for (const { author } of original.comments) found.name(author)
  const parts = sweepParts(document, found)
  const partsRemoved = [...parts.values()].filter((data) => data === null).length
  const bytes = await repack(document.files, parts, { undated: found.removes('properties') })

  const copy = await openDocument(bytes, '')
  const left = new Collected([])
  sweepParts(copy, left)
  const stays =
    left.traces.values().find(({ kind }) => found.removes(kind))?.part ??
    (revisions === 'accept' ? revisionsOf(copy)[0]?.part : undefined)
  if (stays) throw failure({ en: 'something that was to be removed is still in it', zh: '仍含有应当清除的内容' }, stays)
  const visible = visibleIn(copy)
  // A header that no section uses any more is not visible, and may have gone as a leftover.
  for (const [part, text] of visibleIn(original))
    if (copy.files.entry(part) ? visible.get(part) !== text : part === original.mainPart || !found.removes('leftovers'))
      throw failure({ en: 'its visible text is not the same', zh: '可见文字与原文件不一致' }, part)

  const traces = [...found.traces.values()]
  const removed = [
    ...traces.filter(({ kind }) => found.removes(kind)).map(({ text }) => text),
    ...accepted.flatMap(({ deleted }) => deleted.split('\n')),
  ]
  const anonymises = found.removes('properties') && found.removes('authors')
  const searched = searchParts(copy, visible, [...names, ...(anonymises ? found.names : [])], removed)
  const cautions = [...left.cautions.values()].filter(({ kind }) => kind !== 'fields' || found.removes('properties'))
  const receipt = {
    revisionsAccepted: accepted.length,
    paragraphsCompared: copy.blocks.length,
    partsSearched: copy.files.entries.length,
    partsRemoved,
  }
  return { bytes, traces, cautions: [...cautions, ...searched], receipt }
}
