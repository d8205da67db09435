import { posix } from 'node:path'
import { crc32 } from 'node:zlib'
import type { BlockId, TableId } from '../../core/block.ts'
import type { Changes, ParagraphChanged, PlacedContent, Splice } from '../../core/edit/changes.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'
import type { DrawingContext } from './drawings.ts'
import type { Room } from './estimate.ts'
import { drawableType } from './figures.ts'
import type { PreviewSource } from './source.ts'
import type { Mark, Paper, Revision, Shape, Slice, View } from './types.ts'

/** Where the writer stands. Copied on the way down. */
export interface Flow extends Room {
  draft: Draft
  /** Those that cover all that is written here, such as a deleted row. */
  revisions: Revision[]
  /** Set inside new content, whose pictures are in no part of the file. */
  picture?: DrawingContext['picture']
  /** Gives the XML of a text box's content, which is written as any other. */
  writeBox: (content: XmlElement, flow: Flow) => string
}

export interface PageFacts {
  paper: Paper
  label: string
  count: string
  isCover: boolean
}

export function ours(kind: Revision['kind']): Revision {
  return { kind, author: null }
}

export function isDeleted(revisions: readonly Revision[]): boolean {
  return revisions.some(({ kind }) => kind === 'deletion')
}

/** One slice while it is being written. */
export class Draft {
  readonly source: PreviewSource
  readonly view: View
  readonly page: PageFacts
  readonly marks: Mark[] = []
  readonly pictures: Slice['pictures'] = []
  /** The regions of text boxes, which follow all others. */
  readonly boxes: string[] = []
  readonly splices: ReadonlyMap<BlockId, Splice[]>
  readonly formats: ReadonlyMap<BlockId, Changes['formats']>
  readonly paragraphs: ReadonlyMap<BlockId, ParagraphChanged>
  readonly rows: NonNullable<Changes['rows']>
  readonly deleted: ReadonlySet<BlockId>
  readonly joined: ReadonlySet<BlockId>
  readonly insertions: ReadonlyMap<BlockId | TableId | null, PlacedContent[]>
  readonly #pictures = new Map<string, Pick<Shape, 'picture' | 'missing'>>()

  constructor(source: PreviewSource, view: View, changes: Changes, page: PageFacts) {
    this.source = source
    this.view = view
    this.page = page
    this.splices = Map.groupBy(changes.splices, ({ block }) => block)
    this.formats = Map.groupBy(changes.formats, ({ block }) => block)
    this.paragraphs = new Map(changes.paragraphs?.map((change) => [change.block, change]))
    this.rows = changes.rows ?? []
    this.deleted = new Set(changes.deletedBlocks)
    this.joined = new Set(changes.joins?.map(({ block }) => block))
    this.insertions = new Map(changes.insertions.map(({ after, content }) => [after, content]))
  }

  /** The final view has no deleted content. */
  hides(revisions: readonly Revision[]): boolean {
    return this.view === 'final' ? isDeleted(revisions) : revisions.some(({ gone }) => gone)
  }

  /** A text run that carries `mark`. */
  textRun(mark: Mark, text = '', properties = ''): string {
    if (mark.kind !== 'region' && (this.view === 'final' || mark.revisions?.length === 0)) delete mark.revisions
    return `<r>${properties}<t>${this.marks.push(mark) - 1}|${escapeXml(text)}</t></r>`
  }

  /** Opens a region. Its mark is the last of `marks`. */
  region(area: Extract<Mark, { kind: 'region' }>['area'], columns = 1): string {
    return `<p>${this.textRun({ kind: 'region', area, ...(columns > 1 && { columns }) })}</p>`
  }

  picture(part: string, relationship: string | undefined): Pick<Shape, 'picture' | 'missing'> {
    const { files } = this.source.document
    const { target = '', external = false } = files.relationship(part, relationship) ?? {}
    if (external) return { missing: { what: 'linked' } }
    if (!this.#pictures.has(target)) {
      const format = posix.extname(target).slice(1, 6).toUpperCase()
      this.#pictures.set(
        target,
        this.addPicture(
          readable(() => files.read(target)),
          format,
        ),
      )
    }
    return this.#pictures.get(target)!
  }

  /** Reads a part that a drawing points to. Nothing comes of one that is outside the file, or damaged. */
  readPart<Read>(part: string, relationship: string | undefined, read: (root: XmlElement) => Read): Read | undefined {
    const { files } = this.source.document
    const found = files.relationship(part, relationship)
    return found && !found.external ? readable(() => read(files.parse(found.target))) : undefined
  }

  addPicture(bytes: Buffer | undefined, format: string): Pick<Shape, 'picture' | 'missing'> {
    const mediaType = bytes && drawableType(bytes)
    if (!mediaType) return { missing: { what: 'picture', format } }
    // A view would take the whole file across to the window with it.
    return {
      picture: this.pictures.push({ mediaType, format, bytes: new Uint8Array(bytes), checksum: crc32(bytes) }) - 1,
    }
  }
}

/** A damaged picture or chart gets its labelled box, and does not cost the page. */
function readable<Read>(read: () => Read): Read | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
