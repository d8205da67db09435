import type { Block, BlockId, Place, Span } from '../block.ts'
import type { AtomContent, DocumentSource, ExistingMark, Field, HiddenText, Table } from '../document.ts'
import type { Finding } from '../edit/suggestion.ts'
import type { FormattedSpan, Margins, ParagraphFormat } from '../format.ts'
import { visibleText, type VisibleText } from './visible.ts'

/** A whole document as its reader sees it. Every offset counts in the visible text, until `findingBack`. */
export class VisibleDocument implements DocumentSource {
  /** With all its text, seen or not. */
  readonly whole: DocumentSource
  readonly blocks: readonly Block[]
  readonly unread: DocumentSource['unread']
  readonly warnings: DocumentSource['warnings']
  private readonly texts: ReadonlyMap<BlockId, VisibleText>

  constructor(whole: DocumentSource) {
    this.whole = whole
    this.unread = whole.unread
    this.warnings = whole.warnings
    this.texts = new Map(whole.blocks.map((block) => [block.id, visibleText(whole, block)]))
    this.blocks = Array.from(this.texts.values(), ({ block }) => block)
  }

  visible(id: BlockId): VisibleText {
    return this.texts.get(id)!
  }

  placeBack(place: Place): Place {
    return { block: place.block, ...this.visible(place.block).spanBack(place) }
  }

  /** In the offsets of the whole text. A fix that would alter something unseen becomes a remark. */
  findingBack(finding: Finding): Finding {
    const { block, start, end, replacement, word, related } = finding
    const visible = this.visible(block)
    const edit = replacement === null ? null : visible.editBack({ start, end, replacement })
    return {
      ...finding,
      ...(edit ?? { ...visible.spanBack(finding), replacement: null }),
      ...(word && { word: visible.spanBack(word) }),
      ...(related && { related: related.map((place) => this.placeBack(place)) }),
    }
  }

  block(id: BlockId): Block | undefined {
    return this.texts.get(id)?.block
  }

  textRuns(id: BlockId): FormattedSpan[] {
    return this.texts.get(id)?.spansOf(this.whole.textRuns(id)) ?? []
  }

  fields(id: BlockId): Field[] {
    return this.texts.get(id)?.spansOf(this.whole.fields(id)) ?? []
  }

  bookmarks(): ReadonlyMap<string, { block: BlockId } & Span> {
    return new Map(Array.from(this.whole.bookmarks(), ([name, at]) => [name, this.visible(at.block).spanOf(at)]))
  }

  existingMarks(): ExistingMark[] {
    return this.whole.existingMarks().map((mark) => this.texts.get(mark.block)?.spanOf(mark) ?? mark)
  }

  tables(): readonly Table[] {
    return this.whole.tables()
  }

  paragraphFormat(id: BlockId): ParagraphFormat {
    return this.whole.paragraphFormat(id)
  }

  atomContent(id: BlockId, atom: number): AtomContent {
    return this.whole.atomContent(id, atom)
  }

  hiddenText(): HiddenText[] {
    return this.whole.hiddenText()
  }

  margins(): Margins {
    return this.whole.margins()
  }
}

const known = new WeakMap<DocumentSource, VisibleDocument>()

/** Made once for each document, so that every check shares it. */
export function visibleDocument(document: DocumentSource): VisibleDocument {
  if (document instanceof VisibleDocument) return document
  if (!known.has(document)) known.set(document, new VisibleDocument(document))
  return known.get(document)!
}
