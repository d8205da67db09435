import type { Place, Span } from '../../core/block.ts'
import type { NewComment } from '../../core/edit/changes.ts'
import type { NewPost, ThreadChange } from '../../core/thread.ts'
import type { WordDocument } from '../document.ts'
import type { NoteReference, ScannedBlock } from '../read/story.ts'
import type { Anchors } from './block.ts'
import { runContent } from './content.ts'
import type { Marks } from './marks.ts'
import type { AddNote } from './notes.ts'
import { property, wrapped } from './properties.ts'

export interface PlacedComment extends Span {
  scanned: ScannedBlock
  /** Set where the comment had to move to an atom: the mark of its note, or its text box. */
  position?: number
  anchors: Anchors
}

const LONGEST_QUOTE = 60
/** Word will not open a file with more (MS-OI29500 §2.1.315). */
const MOST_COMMENTS = 32_767

/** Writes our comments, each anchored where both Word and LibreOffice can show it. */
export class CommentWriter {
  xml = ''
  count = 0
  /** Those of our comments that have replies or are resolved, by id. */
  readonly threads = new Map<string, ThreadChange>()
  #isFull = false
  readonly #document: WordDocument
  readonly #marks: Marks
  readonly #note: AddNote
  readonly #references: Map<string | undefined, NoteReference>
  readonly #textStyle: string
  readonly #markStyle: string

  constructor(document: WordDocument, marks: Marks, note: AddNote) {
    const { styles, stories } = document
    this.#document = document
    this.#marks = marks
    this.#note = note
    this.#references = new Map(stories[0].noteReferences.map((reference) => [reference.key, reference]))
    this.#textStyle = wrapped('w:pPr', property('pStyle', { val: styles.idOf('annotation text') }))
    this.#markStyle = wrapped('w:rPr', property('rStyle', { val: styles.idOf('annotation reference', 'character') }))
  }

  /** One about several paragraphs starts in the first and ends in the last. */
  addWhole(comment: NewComment): PlacedComment[] {
    const placed = this.add(comment, comment.text, comment)
    const { until } = comment
    const scanned = until && this.#document.scanned(until.block)
    if (!placed || !scanned || scanned.host || placed.position !== undefined) return placed ? [placed] : []
    const { start, end } = placed.anchors
    return [
      { ...placed, anchors: { start, end: '' } },
      { scanned, start: until.start, end: until.end, anchors: { start: '', end } },
    ]
  }

  add(place: Place, text: string, more: Omit<NewComment, keyof Place | 'text'> = {}): PlacedComment | undefined {
    if (this.#document.comments.length + this.count >= MOST_COMMENTS) {
      if (!this.#isFull) this.#note(place.block, 'commentLimit')
      this.#isFull = true
      return undefined
    }
    const own = this.#document.scanned(place.block)!
    const home = this.#home(own, place)
    if (!home) {
      this.#note(place.block, 'commentDropped')
      return undefined
    }
    if (home.scanned === own) return { ...home, anchors: this.#write({ ...more, text }) }
    this.#note(place.block, own.note ? 'commentAtNoteMark' : 'commentAtTextBox')
    // Away from its text, a comment has to say what it is about.
    const quote = own.block.text.slice(place.start, Math.min(place.end, place.start + LONGEST_QUOTE))
    return {
      ...home,
      anchors: this.#write({ ...more, text: quote && !text.includes(quote) ? `“${quote}”\n${text}` : text }),
    }
  }

  #home(scanned: ScannedBlock, { start, end }: Span, position?: number): Omit<PlacedComment, 'anchors'> | undefined {
    const { host, note, block, paragraphs } = scanned
    if (host) {
      const box = host.scanned.atomPositions.findLast((atom) => atom < paragraphs[0]!.start)
      return this.#home(host.scanned, { start: host.at, end: host.at }, box)
    }
    if (block.story === 'body') return { scanned, start, end, position }
    const reference = this.#references.get(note)
    return reference && this.#home(reference.scanned, reference, reference.position)
  }

  #write({ thread, ...post }: Omit<NewComment, keyof Place>): Anchors {
    const { id, xml, anchors } = this.compose(post)
    this.xml += xml
    if (thread?.resolved || thread?.replies.length) this.threads.set(String(id), thread)
    return anchors
  }

  /** A `w:comment` and its anchors. `attributes` go on its last paragraph. */
  compose({ text, author, date }: NewPost, attributes = ''): { id: number; xml: string; anchors: Anchors } {
    const id = this.#marks.ourId()
    const paragraphs = text.split(/\r\n?|\n/).map((line, i, { length }) => {
      const mark = i === 0 ? `<w:r>${this.#markStyle}<w:annotationRef/></w:r>` : ''
      return `<w:p${i === length - 1 ? attributes : ''}>${this.#textStyle}${mark}${wrapped('w:r', runContent(line))}</w:p>`
    })
    this.count++
    const anchors = {
      start: `<w:commentRangeStart w:id="${id}"/>`,
      end: `<w:commentRangeEnd w:id="${id}"/><w:r>${this.#markStyle}<w:commentReference w:id="${id}"/></w:r>`,
    }
    return {
      id,
      anchors,
      xml: `<w:comment ${this.#marks.attributes(id, author, date)}>${paragraphs.join('')}</w:comment>`,
    }
  }
}
