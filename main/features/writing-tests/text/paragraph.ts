import type { Block, BlockId } from '../../../core/block.ts'
import { isNew } from '../../../core/edit/new-content.ts'
import { headingsOf } from '../../../core/location.ts'
import { visibleText, type Formatted, type VisibleText } from '../../../core/text/visible.ts'

/** A paragraph of any kind of file, without its markup. */
export interface Paragraph {
  text: string
  /** For a reviewer: the text, at the same offsets, with the citations and formulas that `text` blanks out. */
  shown?: string
  /** For a reviewer, where a Word paragraph holds text that its reader does not see. */
  visible?: VisibleText
  headingLevel?: number
  /** Ends the sections above it, as the end of LaTeX's abstract does. */
  endsSection?: boolean
  /** A note, header or footer: searched, but part of no section and no length. */
  aside?: boolean
  /** In a Word file. */
  block?: BlockId
  /** In a text file: the line on which each stretch of the text starts. */
  lines?: { offset: number; line: number }[]
  /** An included file's name. */
  file?: string
}

/** Neither a character, a word nor a space. */
const BLANK = '\u200b'
const WIDE = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u

/** Gathers paragraphs from a text file's pieces, joining wrapped lines as a typesetter would. */
export class ParagraphBuilder {
  readonly paragraphs: Paragraph[] = []
  line = 1
  file?: string
  private current?: Required<Pick<Paragraph, 'text' | 'shown' | 'lines'>> & Paragraph
  private lastCharacter = ''
  private gap: '' | ' ' | '\n' = ''

  add(text: string): void {
    for (const piece of text.split(/(\n|[^\S\n]+)/)) {
      if (piece === '\n') this.line++
      if (/^\s/.test(piece)) this.gap = piece === '\n' || this.gap === '\n' ? '\n' : ' '
      else if (piece) this.append(piece, piece)
    }
  }

  addMarkup(source: string): void {
    this.append(BLANK.repeat(source.length), source)
  }

  private append(text: string, shown: string): void {
    const current = (this.current ??= { text: '', shown: '', lines: [], file: this.file })
    const joinsChinese = this.gap === '\n' && WIDE.test(this.lastCharacter) && WIDE.test(text.charAt(0))
    const space = this.gap && this.lastCharacter && !joinsChinese ? ' ' : ''
    if (current.lines.at(-1)?.line !== this.line)
      current.lines.push({ offset: current.text.length + space.length, line: this.line })
    current.text += space + text
    current.shown += space + shown
    this.lastCharacter = text.slice(-1)
    this.gap = ''
  }

  end(details: Pick<Paragraph, 'headingLevel' | 'endsSection'> = {}): void {
    if (this.current || details.endsSection) this.paragraphs.push({ text: '', ...this.current, ...details })
    this.current = undefined
    this.lastCharacter = ''
  }
}

export function paragraphsOfBlocks(document: Formatted, blocks: readonly Block[]): Paragraph[] {
  const levels = new Map(headingsOf(blocks, { clauses: false }).map(({ block, level }) => [block, level]))
  return blocks
    .filter(({ text }) => text.trim() !== '')
    .map((block) => {
      const { id, text, story } = block
      const hasUnseen =
        (block.mayBeAdorned || isNew(id)) && document.textRuns(id).some(({ format }) => format.hidden || format.strike)
      const visible = hasUnseen ? visibleText(document, block) : undefined
      return { text, visible, block: id, headingLevel: levels.get(id), aside: story !== 'body' }
    })
}
