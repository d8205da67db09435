import type { Changes, NewContent } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import { hasDeletedMark, type ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'
import { EMPTY_PARAGRAPH } from './content.ts'
import type { Deletions } from './deletions.ts'
import type { AddNote } from './notes.ts'
import { anchorElements, firstInBody, followed, sibling } from './outline.ts'
import { formattingOf } from './paragraph-mark.ts'
import type { Reformatting } from './reformatting.ts'

export interface Insertion {
  part: string
  position: number
  content: NewContent[]
}

/** What happens to the mark of an original paragraph. */
export interface MarkPlan {
  part: string
  deleted?: boolean
  /** The person who deleted it. */
  author?: string
  /** It takes the look of the paragraph whose text runs into it: a `w:pPr`'s inside. */
  looksLike?: string
  /** New content at a container's end or before a table. The mark moves to its last paragraph. */
  followers?: NewContent[]
  /**
   * Its deleted text stands in the last of the followers. That spares a mark which is both inserted and deleted,
   * for which LibreOffice leaves an empty paragraph.
   */
  isReplaced?: boolean
}

/**
 * Decides which paragraph marks are inserted and deleted. A container's last mark never comes or goes
 * (Word could neither accept nor reject that), so there the mark before it changes in its stead.
 */
export class StructurePlan {
  /** By the element that it follows; the start of the body has none. */
  readonly insertions = new Map<XmlElement | undefined, Insertion>()
  readonly marks = new Map<XmlElement, MarkPlan>()
  readonly #reformatting: Reformatting
  readonly #deletedParagraphs = new Set<XmlElement>()

  constructor(
    document: WordDocument,
    changes: Changes,
    deletions: Deletions,
    reformatting: Reformatting,
    note: AddNote,
  ) {
    this.#reformatting = reformatting
    for (const { after, content } of changes.insertions) {
      if (after === null) {
        const first = firstInBody(document)!
        this.insertions.set(undefined, {
          part: document.mainPart,
          position: first.start,
          content: spaced(content, undefined, first),
        })
        continue
      }
      const anchors = anchorElements(document, after)
      const { part } = document.stories.find(({ root }) => root.bytes === anchors[0]!.bytes)!
      for (const anchor of anchors) this.#insert(anchor, part, content)
    }
    for (const { paragraphs } of deletions.blocks)
      for (const paragraph of paragraphs) this.#deletedParagraphs.add(paragraph)
    for (const scanned of deletions.blocks) {
      const removed = this.#deleteMark(scanned, deletions.inRows.has(scanned), deletions.authorOf(scanned))
      const { id, owner = '' } = scanned.block
      if (!removed && id && !deletions.blocks.has(document.scanned(owner)!)) note(id, 'paragraphEmptied')
    }
    for (const { block, author } of changes.joins ?? []) {
      const { part } = document.block(block)!
      for (const anchor of anchorElements(document, block))
        Object.assign(this.#plan(anchor, part), { deleted: true, author })
    }
    if (this.insertions.size + deletions.rows.size > 0) this.#keepApart(document, deletions)
  }

  /**
   * A paragraph whose mark another author deleted stands alone only because a table or a control's edge follows. Where
   * our changes put a paragraph there instead, it gets a mark of ours, and the deleted one moves on to an empty paragraph.
   */
  #keepApart(document: WordDocument, deletions: Deletions): void {
    const tables = document.stories.flatMap((story) => story.tables.flatMap((table) => [table, ...table.twins]))
    const staying = new Set(
      tables.flatMap(({ element, rows }) => (rows.every((row) => deletions.rows.has(row)) ? [] : element)),
    )
    const meetsParagraph = (element: XmlElement): boolean => {
      const [added, next] = [this.insertions.get(element)?.content[0], sibling(element, 1)]
      if (added) return added.kind === 'paragraph'
      return next?.name === 'w:tbl' ? !staying.has(next) && meetsParagraph(next) : next?.name === 'w:p'
    }
    for (const scanned of document.stories.flatMap(({ blocks }) => blocks)) {
      if (!scanned.markDeleted || deletions.blocks.has(scanned)) continue
      for (const anchor of anchorElements(document, scanned.block.id).filter(meetsParagraph))
        this.#plan(anchor, scanned.block.part).followers = [EMPTY_PARAGRAPH]
    }
  }

  #plan(paragraph: XmlElement, part: string): MarkPlan {
    const plan = this.marks.get(paragraph) ?? { part }
    this.marks.set(paragraph, plan)
    return plan
  }

  #insert(anchor: XmlElement, part: string, content: NewContent[]): void {
    const previous = followed(anchor)
    if (previous) {
      const next = sibling(previous, 1)
      const leading = previous === anchor ? paragraphsBeforeTable(anchor, content, next) : []
      const rest = content.slice(leading.length)
      if (leading.length > 0) this.#plan(anchor, part).followers = leading
      if (rest.length > 0)
        this.insertions.set(previous, { part, position: previous.end, content: spaced(rest, previous, next) })
      return
    }
    const last = content.at(-1)!
    const canEnd = last.kind === 'paragraph' && !last.sectionBreak
    this.#plan(anchor, part).followers = spaced(canEnd ? content : [...content, EMPTY_PARAGRAPH], anchor, undefined)
  }

  /** False where an empty paragraph has to stay. */
  #deleteMark({ block, paragraphs, markDeleted }: ScannedBlock, withRow: boolean, author?: string): boolean {
    const paragraph = paragraphs.at(-1)!
    const pPr = expand(paragraph).child('w:pPr')
    const plan = this.#plan(paragraph, block.part)
    plan.author = author
    // A table that came first could touch the one before.
    if (plan.followers) return plan.followers[0]!.kind === 'table' ? (plan.deleted = true) : (plan.isReplaced = true)
    // Deleting text must not take the section's page setup and headers with it.
    if (pPr?.child('w:sectPr') && block.text !== '') return false
    if (withRow || followed(paragraph)) {
      plan.deleted = !markDeleted
      return true
    }
    for (let previous = sibling(paragraph, -1); ; previous = sibling(previous, -1)) {
      const insertion = previous || paragraph.parent?.name === 'w:body' ? this.insertions.get(previous) : undefined
      if (insertion) {
        const last = insertion.content.at(-1)!
        if (last.kind !== 'paragraph' || last.sectionBreak) return false
        insertion.content = insertion.content.slice(0, -1)
        plan.followers = [last]
        return (plan.isReplaced = true)
      }
      if (previous?.name !== 'w:p') return false
      const before = expand(previous).child('w:pPr')
      if (before?.child('w:sectPr')) return false
      if (this.#deletedParagraphs.has(previous) || hasDeletedMark(before)) continue
      plan.looksLike = this.#reformatting.markOf(previous, before).formatting ?? formattingOf(before)
      Object.assign(this.#plan(previous, block.part), { deleted: true, author })
      return true
    }
  }
}

/**
 * LibreOffice cannot reject a paragraph mark that stands right before a table. Where the paragraph
 * before them can hand its own mark on, these paragraphs are written as Word does when Enter is pressed there.
 */
function paragraphsBeforeTable(anchor: XmlElement, content: NewContent[], next: XmlElement | undefined): NewContent[] {
  const firstTable = content.findIndex(({ kind }) => kind === 'table')
  if (anchor.name !== 'w:p' || (firstTable < 0 && next?.name !== 'w:tbl')) return []
  const pPr = expand(anchor).child('w:pPr')
  const leading = firstTable < 0 ? content : content.slice(0, firstTable)
  return hasDeletedMark(pPr) || pPr?.child('w:sectPr') || pPr?.child('w:pPrChange') || leading.some(breaksSection)
    ? []
    : leading
}

export function breaksSection(item: NewContent): boolean {
  return item.kind === 'paragraph' && item.sectionBreak === true
}

/** Word joins two tables that touch, so an empty paragraph goes between them. */
function spaced(
  content: readonly NewContent[],
  previous: XmlElement | undefined,
  next: XmlElement | undefined,
): NewContent[] {
  const result = content.flatMap((item, i) => {
    const afterTable = i === 0 ? previous?.name === 'w:tbl' : content[i - 1]!.kind === 'table'
    return item.kind === 'table' && afterTable ? [EMPTY_PARAGRAPH, item] : [item]
  })
  return content.at(-1)?.kind === 'table' && next?.name === 'w:tbl' ? [...result, EMPTY_PARAGRAPH] : result
}
