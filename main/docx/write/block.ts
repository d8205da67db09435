import type { Span } from '../../core/block.ts'
import type { Changes, Signed, Splice } from '../../core/edit/changes.ts'
import { elementAt, type ScannedBlock, type ScannedField } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import type { ContentBuilder } from './content.ts'
import type { Fate, InlineEditor } from './inline.ts'
import type { Slot, Slots } from './slots.ts'
import { splits, withBreaks } from './splits.ts'

/** The XML before and after the text that a comment is about. */
export interface Anchors {
  start: string
  end: string
}

export interface BlockEdits {
  splices: (Splice & { anchors?: Anchors })[]
  formats: Changes['formats']
  /** With `position`, the comment is about the atom there. */
  comments: (Span & { anchors: Anchors; position?: number })[]
}

/** `forClean`: our marks will be accepted, so a fix of another author's pending text must share that text's fate. */
export function applyEdits(
  edits: BlockEdits,
  slots: Slots,
  editor: InlineEditor,
  builder: ContentBuilder,
  forClean = false,
): void {
  const change = ({ start, end, author }: Span & Signed, fate: Fate): void => {
    if (start === end) return
    for (let i = slots.indexAt(start), text; (text = slots.texts[i]) && text.start < end; i++)
      editor.change(text, start, end, fate, author)
  }
  const edges = ({ start, end }: Span): [Slot, Slot] => {
    if (start < end) return [slots.beside(start, 'before'), slots.beside(end, 'after')]
    const { slot } = slots.forInsertion(start)
    return [slot, slot]
  }
  const annotate = (anchors: Anchors | undefined, [first, last]: [Slot, Slot], write?: () => void): void => {
    if (anchors) editor.add(slots.forAnchor(first, 'before'), anchors.start)
    write?.()
    if (anchors) editor.add(slots.forAnchor(last, 'after'), anchors.end)
  }

  for (const splice of edits.splices) {
    const { start, end, insert, anchors } = splice
    const { slot, rPr } = start < end ? slots.forReplacement(start, end) : slots.forInsertion(start)
    let from = start
    for (const signed of splice.deletedBy ?? []) {
      change({ start: from, end: signed.start }, 'deleted')
      change(signed, 'deleted')
      from = signed.end
    }
    change({ start: from, end }, 'deleted')
    const past = splice.pastAtoms ? slots.pastAtoms(end) : undefined
    const home = splits(insert) ? slots.forBreak(past ?? slot, end)! : (past ?? slot)
    annotate(anchors, edges(splice), () =>
      editor.add(
        home,
        withBreaks(insert, (part) => builder.inlines(part, rPr, slots.around(start, end), editor.reformat)),
        forClean && !splits(insert) && slots.isInPendingInsertion(start, end),
      ),
    )
  }
  for (const span of edits.formats) change(span, span.format)
  for (const { anchors, position, ...span } of edits.comments) {
    const element = position === undefined ? undefined : elementAt(slots.trees, position)
    annotate(
      anchors,
      element
        ? [
            { element, at: 'before' },
            { element, at: 'after' },
          ]
        : edges(span),
    )
  }
}

const NO_RUNS_TO_DELETE = new Set(['w:pPr', 'w:sdtPr', 'w:sdtEndPr', 'w:del', 'w:moveFrom', 'w:p', 'w:tbl'])

/**
 * Deletes all that a block shows. A field is deleted whole or keeps its marks and code,
 * and other authors' comments keep their anchors.
 */
export function deleteContent(
  scanned: ScannedBlock,
  slots: Slots,
  editor: InlineEditor,
  survives: (field: ScannedField) => boolean,
): void {
  const surviving = scanned.fields.map(({ field }) => field).filter((field) => field.complex && survives(field))
  const stays = ({ name, start }: XmlElement): boolean =>
    name === 'w:rPr' ||
    name === 'w:commentReference' ||
    surviving.some(
      ({ begin, separate, end }) => start === end || (begin <= start && start <= (separate ?? end ?? Infinity)),
    )
  const visit = (element: XmlElement): void => {
    for (const child of element.children) {
      if (element.name === 'w:r' || child.name === 'm:oMath' || child.name === 'm:oMathPara') {
        if (!stays(child)) editor.delete(child)
      } else if (child.name === 'w:r' && child.children.every(({ name }) => name === 'w:rPr')) editor.delete(child)
      else if (!NO_RUNS_TO_DELETE.has(child.name)) visit(child)
    }
  }
  slots.trees.forEach(visit)
}
