import { ORIGINAL, type Block, type BlockId, type Piece, type Place, type Span } from '../block.ts'
import { changedFormat, type Margins, type PaperSize, type ParagraphChange, type TextFormat } from '../format.ts'
import { placeOfRevision, type Revision } from '../revision.ts'
import { resolveAnchor, slicePieces, survivingSpan } from './anchor.ts'
import { PARAGRAPH_BREAK } from './changes.ts'
import { contentText, placeContent } from './new-content.ts'
import type { AnchoredOp, Op, StructuralOp } from './op.ts'
import { reanchor } from './reanchor.ts'
import { showThread, type ShownThread } from './shown-thread.ts'
import type { Structure } from './structure.ts'

/** A block's text when an op was proposed, and the span of it that the op covers. */
export type Seen = Span & { text: string }

/** A block part of the way through its replay. */
export interface Draft {
  text: string
  pieces: readonly Piece[]
  /** Formatting laid over characters, oldest first. */
  overlays: { pieces: Piece[]; format: TextFormat }[]
  paragraph?: ParagraphChange
}

/** What a card and the report show of an op. `replacement` is null where no text is proposed. */
export interface Shown {
  original: string
  replacement: string | null
  format?: TextFormat
  margins?: Margins
  paper?: PaperSize
  revision?: Revision
  thread?: ShownThread
}

interface Row<Kind> {
  /** What accepting it changes in the document. */
  effect: 'text' | 'format' | 'structure' | 'none'
  show(op: Kind, seen: Seen, textOf: (block: BlockId) => string): Shown
}

interface AnchoredRow<Kind> extends Row<Kind> {
  /** Where it stands in the current text; null if it is outdated there. */
  locate(op: Kind, current: Pick<Draft, 'text' | 'pieces'>, seen: Seen): Span | null
  /** `id` names whatever it writes. */
  replay(op: Kind, draft: Draft, span: Span, id: number): void
}

interface StructuralRow<Kind> extends Row<Kind> {
  isApplicable(op: Kind, exists: (block: BlockId) => boolean): boolean
  restructure(op: Kind, structure: Structure, id: number): void
  /** Where it stands in the original. */
  place(op: Kind, structure: Structure, id: number): Place
}

const covered = ({ text, start, end }: Seen): string => text.slice(start, end)
const whole = (block: Block): Place => ({ block: block.id, start: 0, end: block.text.length })
const documentStart = (structure: Structure): Place => ({ block: structure.blockAt(null)?.id ?? '', start: 0, end: 0 })

function guarded({ anchor }: AnchoredOp, { text, pieces }: Pick<Draft, 'text' | 'pieces'>, seen: Seen): Span | null {
  const span = resolveAnchor(pieces, anchor)
  // The characters of a suggestion whose replacement was edited keep their names, so compare them too.
  return span && text.slice(span.start, span.end) === covered(seen) ? span : null
}

/** Whatever replaces original text takes its formatting, so a format laid over that outlasts every edit. */
function formatted({ anchor }: AnchoredOp, { pieces }: Pick<Draft, 'pieces'>): Span | null {
  const isOverOriginal = anchor.covered.some(({ source }) => source === ORIGINAL)
  return survivingSpan(pieces, anchor) ?? (isOverOriginal ? { start: 0, end: 0 } : null)
}

const OPS: {
  [Kind in Op as Kind['kind']]: Kind extends AnchoredOp ? AnchoredRow<Kind> : StructuralRow<Kind>
} = {
  text: {
    effect: 'text',
    show: ({ replacement, format }, seen) => ({ original: covered(seen), replacement, format }),
    locate: (op, current, seen) =>
      guarded(op, current, seen) ?? (op.home === undefined ? null : reanchor(current.pieces, op.anchor, op.home)),
    replay({ replacement, format, paragraph }, draft, { start, end }, id) {
      const { text, pieces } = draft
      const written = replacement ? [{ source: id, start: 0, end: replacement.length }] : []
      if (format) draft.overlays.push({ pieces: written, format })
      if (paragraph) draft.paragraph = changedFormat(draft.paragraph, paragraph)
      draft.pieces = [...slicePieces(pieces, 0, start), ...written, ...slicePieces(pieces, end, text.length)]
      draft.text = text.slice(0, start) + replacement + text.slice(end)
    },
  },
  remark: {
    effect: 'none',
    show: (_op, seen) => ({ original: covered(seen), replacement: null }),
    locate: ({ anchor }, { pieces }) => survivingSpan(pieces, anchor),
    replay() {},
  },
  format: {
    effect: 'format',
    show: ({ format }, seen) => ({ original: covered(seen), replacement: null, format }),
    locate: formatted,
    replay: ({ anchor, format }, { overlays }) => void overlays.push({ pieces: anchor.covered, format }),
  },
  paragraph: {
    effect: 'format',
    show: (_op, seen) => ({ original: covered(seen), replacement: null }),
    locate: (_op, { text }) => ({ start: 0, end: text.length }),
    replay({ anchor, format, text }, draft) {
      draft.paragraph = changedFormat(draft.paragraph, format)
      if (text) draft.overlays.push({ pieces: anchor.covered, format: text })
    },
  },
  insert: {
    effect: 'structure',
    show: ({ items }) => ({ original: '', replacement: items.map(({ content }) => contentText(content)).join('\n') }),
    isApplicable: () => true,
    restructure({ after, items }, structure, id) {
      const placed = placeContent(
        id,
        items.map(({ content }) => content),
      )
      items.forEach(({ order }, i) => structure.insert({ slot: after, order, content: placed[i]! }))
    },
    place({ after }, structure, id) {
      const first = structure.newParagraphs.get(`new:${id}:0`)?.base
      if (first) return whole(first)
      const neighbour = structure.blockAt(after)
      const at = after === null ? 0 : (neighbour?.text.length ?? 0)
      return { block: neighbour?.id ?? '', start: at, end: at }
    },
  },
  delete: {
    effect: 'structure',
    show: ({ blocks }, _seen, textOf) => ({ original: blocks.map(textOf).join('\n'), replacement: '' }),
    isApplicable: ({ blocks }, exists) => blocks.some(exists),
    restructure: ({ blocks }, { deleted }) => blocks.forEach((block) => deleted.add(block)),
    place: ({ blocks: [block = ''] }, structure) => ({ block, start: 0, end: structure.base(block)?.text.length ?? 0 }),
  },
  join: {
    effect: 'structure',
    show: () => ({ original: PARAGRAPH_BREAK, replacement: '' }),
    isApplicable: ({ block, next }, exists) => exists(block) && exists(next),
    restructure: ({ block, next }, { joins }, id) => void joins.push({ block, next, id }),
    place({ block }, structure) {
      const end = structure.base(block)?.text.length ?? 0
      return { block, start: end, end }
    },
  },
  margins: {
    effect: 'structure',
    show: ({ margins }, seen) => ({ original: covered(seen), replacement: null, margins }),
    isApplicable: () => true,
    restructure: ({ margins }, structure) => void (structure.margins = { ...structure.margins, ...margins }),
    place: (_op, structure) => documentStart(structure),
  },
  paper: {
    effect: 'structure',
    show: ({ paper }) => ({ original: '', replacement: null, paper }),
    isApplicable: () => true,
    restructure: ({ paper }, structure) => void (structure.paper = paper),
    place: (_op, structure) => documentStart(structure),
  },
  resolve: {
    effect: 'structure',
    show: ({ revision }, seen) => {
      const { deleted, inserted } = revision
      const changesText = deleted + inserted !== ''
      return { original: changesText ? deleted : covered(seen), replacement: changesText ? inserted : null, revision }
    },
    isApplicable: () => true,
    restructure() {},
    place: ({ revision }, structure) => placeOfRevision(revision) ?? documentStart(structure),
  },
  thread: {
    effect: 'none',
    show: (op, seen) => ({ original: covered(seen), replacement: null, thread: showThread(op) }),
    isApplicable: () => true,
    restructure() {},
    place: ({ thread }, structure) => thread.place ?? documentStart(structure),
  },
  comment: {
    effect: 'none',
    show: (op, seen) => ({ original: covered(seen), replacement: null, thread: showThread(op) }),
    // It outlives the text that it is about.
    locate: ({ anchor }, { pieces }) => survivingSpan(pieces, anchor) ?? { start: 0, end: 0 },
    replay() {},
  },
}

/** All that the edit model knows about a kind of op. */
export function rowOf(op: AnchoredOp): AnchoredRow<AnchoredOp>
export function rowOf(op: StructuralOp): StructuralRow<StructuralOp>
export function rowOf(op: Op): Row<Op>
export function rowOf(op: Op): Row<Op> {
  return OPS[op.kind]
}

export function effectOf(op: Op): Row<Op>['effect'] {
  return OPS[op.kind].effect
}
