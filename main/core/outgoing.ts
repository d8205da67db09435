import type { Block, Span } from './block.ts'
import type { Edit } from './edit/narrow.ts'
import { splitEdit } from './edit/split-edit.ts'
import type { Masker } from './masking.ts'
import { VisibleText } from './text/visible.ts'

/** Something of the paragraph that the model sees only as `placeholder`. An atom's span is empty. */
interface Hidden extends Span {
  placeholder: string
}

const PLACEHOLDER = /⟦[^⟦⟧]*⟧/g

/** A paragraph as a model sees it, with a placeholder for each atom, note mark and secret, and the way back. */
export class Outgoing {
  readonly text: string
  private readonly original: string
  private readonly hidden: Hidden[]
  private readonly visible?: VisibleText

  constructor(paragraph: VisibleText | Pick<Block, 'text' | 'atoms'>, masker?: Masker) {
    if (paragraph instanceof VisibleText) this.visible = paragraph
    const { text, atoms } = paragraph instanceof VisibleText ? paragraph.block : paragraph
    const marks = (this.visible?.marks ?? []).map(({ at }) => ({ at, kind: 'note' }))
    const secrets = (masker?.(text) ?? []).map(({ kind, start, end }, i) => ({
      start,
      end,
      placeholder: `⟦${kind}${i + 1}⟧`,
    }))
    const gaps = [...atoms, ...marks]
      .filter(({ at, kind }) => kind !== 'textbox' && !secrets.some(({ start, end }) => start < at && at < end))
      .map(({ at, kind }) => ({ start: at, end: at, placeholder: `⟦${kind}⟧` }))
    this.original = text
    this.hidden = [...gaps, ...secrets].sort((a, b) => a.start - b.start)
    this.text = this.masked({ start: 0, end: text.length })
  }

  /** What the model may see of a span of the paragraph. A secret that the span only touches is hidden too. */
  slice(span: Span): string {
    return this.masked(this.visible?.spanOf(span) ?? span)
  }

  private masked({ start, end }: Span): string {
    let [shown, at] = ['', start]
    for (const hidden of this.hidden) {
      const isAtom = hidden.start === hidden.end
      if (
        isAtom
          ? hidden.start < start || hidden.start > end || (hidden.start === end && end < this.original.length)
          : hidden.end <= start || hidden.start >= end
      )
        continue
      shown += this.original.slice(at, Math.max(at, hidden.start)) + hidden.placeholder
      at = hidden.end
    }
    return shown + this.original.slice(at, Math.max(at, end))
  }

  /** Turns an offset of `text` into one of the paragraph; null inside a placeholder. */
  private offsetBack(offset: number): number | null {
    let shift = 0
    for (const { start, end, placeholder } of this.hidden) {
      if (offset <= start + shift) break
      if (offset < start + shift + placeholder.length) return null
      shift += placeholder.length - (end - start)
    }
    return offset - shift
  }

  spanBack(span: Span): Span | null {
    const unmasked = this.unmasked(span)
    return unmasked && (this.visible?.spanBack(unmasked) ?? unmasked)
  }

  private unmasked(span: Span): Span | null {
    const [start, end] = [this.offsetBack(span.start), this.offsetBack(span.end)]
    return start === null || end === null ? null : { start, end }
  }

  /** Puts the secrets back into something that the model wrote. */
  restore(written: string): string {
    return written.replace(PLACEHOLDER, (placeholder) => {
      const secret = this.hidden.find((hidden) => hidden.placeholder === placeholder && hidden.end > hidden.start)
      return secret ? this.original.slice(secret.start, secret.end) : placeholder
    })
  }

  /** Hides the secrets again, in something that `restore` has been over. */
  conceal(restored: string): string {
    return this.hidden
      .filter(({ start, end }) => end > start)
      .sort((a, b) => b.end - b.start - (a.end - a.start))
      .reduce(
        (text, { start, end, placeholder }) => text.replaceAll(this.original.slice(start, end), placeholder),
        restored,
      )
  }

  /** Turns an edit of `text` into the smallest edits of the paragraph; none if it would drop, add or alter anything hidden. */
  editsBack(edit: Edit): Edit[] {
    const placeholders = (text: string): string => (text.match(PLACEHOLDER) ?? []).sort().join()
    const span = this.unmasked(edit)
    const replacement = this.restore(edit.replacement)
    const keepsHidden = placeholders(this.text.slice(edit.start, edit.end)) === placeholders(edit.replacement)
    if (!span || !keepsHidden || /[⟦⟧]/.test(replacement)) return []
    const parts = splitEdit(this.original, { ...span, replacement })
    return parts.flatMap((part) => (this.visible ? (this.visible.editBack(part) ?? []) : part))
  }
}
