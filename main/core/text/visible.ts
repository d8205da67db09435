import { firstWhere } from '../bisect.ts'
import type { Block, Span } from '../block.ts'
import { isCodeParagraph } from '../code-styles.ts'
import type { DocumentView } from '../document.ts'
import type { Edit } from '../edit/narrow.ts'
import type { FormattedSpan } from '../format.ts'

/** A `DocumentSource` or a `DocumentView`. */
export type Formatted = Pick<DocumentView, 'block' | 'textRuns'>

/** Soft hyphens, zero-width spaces, direction marks and the like. Joiners stay: emoji and some scripts need them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g
const NOTE_MARK =
  /^\s*[(（]?(?:\d{1,3}|[a-z]|[ivx]{2,4}|TM|SM|注\s?\d*|[*†‡§①-⑳]+)(?:\s?[,，、–-]\s?(?:\d{1,3}|[a-z]))*[)）,]?\s*$/iu
/** What a power follows: a unit, a one-letter variable, or the ten of scientific notation. */
const BASE = /(?:(?<![A-Za-z'’])(?:[kcdmμ]?m|ft|yd|[b-zB-HJ-Z])|[×x*·]\s?10|(?<![\d,.])10(?=[-−]))[-−]?$/
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹'

interface Parts {
  /** What is left out, in the block's offsets. */
  unseen?: readonly Span[]
  marks?: readonly Span[]
  powers?: readonly Span[]
  lowered?: readonly Span[]
  foreign?: readonly Span[]
  /** The drop cap that stands before the block. */
  lead?: string
  isCode?: boolean
}

/**
 * A block as its reader sees it, and the way back to the block's own offsets. Hidden and struck-through text, raised
 * note marks and invisible characters are left out, a power is written m², and a drop cap opens the next block.
 */
export class VisibleText {
  /** The block with the visible text, and with its atoms and locked spans moved to suit. It has no `pieces`. */
  readonly block: Block
  readonly text: string
  /** The raised note marks that were left out, each with where it stood in `text`. */
  readonly marks: readonly { at: number; text: string }[]
  /** Spans of `text` that Word tags as neither English nor Chinese. */
  readonly foreign: readonly Span[]
  /** Spans of `text` that are subscripts or powers, so part of a formula. */
  readonly formulas: readonly Span[]
  /** The paragraph's style marks it as code, and its font or its text agrees. */
  readonly isCode: boolean
  private readonly source: string
  private readonly lead: number
  /** The block's offset of each character of `text` after the drop cap. Absent where they are the same. */
  private readonly origins?: number[]

  constructor(block: Block, parts: Parts = {}) {
    const { unseen = [], marks = [], powers = [], lowered = [], foreign = [], lead = '', isCode = false } = parts
    this.source = block.text
    this.lead = lead.length
    this.isCode = isCode
    this.block = block
    if (unseen.length + marks.length + powers.length + lead.length > 0) {
      const units = block.text.split('')
      for (const { start, end } of powers) for (let i = start; i < end; i++) units[i] = SUPERSCRIPTS[+units[i]!] ?? '⁻'
      for (const { start, end } of [...unseen, ...marks]) units.fill('', start, end)
      this.origins = [...units.keys()].filter((i) => units[i] !== '')
      this.block = {
        ...block,
        text: lead + units.join(''),
        pieces: undefined,
        locked: this.spansOf(block.locked),
        atoms: block.atoms.map((atom) => ({ ...atom, at: this.offsetOf(atom.at) })),
      }
    }
    this.text = this.block.text
    this.marks = marks.map(({ start, end }) => ({ at: this.offsetOf(start), text: block.text.slice(start, end) }))
    this.foreign = this.spansOf(foreign)
    this.formulas = this.spansOf([...powers, ...lowered])
  }

  /** An offset of the block as one of `text`. */
  offsetOf(at: number): number {
    const { origins } = this
    return origins ? this.lead + firstWhere(origins.length, (i) => origins[i]! >= at) : at
  }

  /** A span of the block as one of `text`. One that opens the block takes in the drop cap. */
  spanOf<Spanned extends Span>(span: Spanned): Spanned {
    if (!this.origins) return span
    return {
      ...span,
      start: span.start === 0 && span.end > 0 ? 0 : this.offsetOf(span.start),
      end: this.offsetOf(span.end),
    }
  }

  /** The same for several, less those of which nothing is seen. */
  spansOf<Spanned extends Span>(spans: readonly Spanned[]): Spanned[] {
    return spans.flatMap((span) => {
      const seen = this.spanOf(span)
      return seen.start < seen.end || span.start === span.end ? [seen] : []
    })
  }

  /** A span of `text` as one of the block. An empty one stays beside the character before it. */
  spanBack({ start, end }: Span): Span {
    const { origins, lead } = this
    if (!origins) return { start, end }
    const to = end > lead ? (origins[end - lead - 1] ?? this.source.length - 1) + 1 : (origins[0] ?? 0)
    return { start: start < end ? Math.min(to, origins[Math.max(0, start - lead)] ?? to) : to, end: to }
  }

  /**
   * An edit of `text` as one of the block; null if it cannot be made without altering something unseen.
   * Narrow or split the edit first: doing so afterwards would take a note mark for part of its word.
   */
  editBack(edit: Edit): Edit | null {
    if (!this.origins) return edit
    for (const candidate of [edit, trimmed(this.text, edit)]) {
      const span = this.spanBack(candidate)
      const covered = this.source.slice(span.start, span.end).replace(INVISIBLE, '')
      if (candidate.start >= this.lead && covered === this.text.slice(candidate.start, candidate.end))
        return { ...span, replacement: candidate.replacement }
    }
    return null
  }
}

/** Only the characters that differ, be they part of a word. */
function trimmed(text: string, { start, end, replacement }: Edit): Edit {
  const [old, now] = [Array.from(text.slice(start, end)), Array.from(replacement)]
  while (old.length > 0 && old[0] === now[0]) start += (old.shift(), now.shift()!).length
  while (old.length > 0 && old.at(-1) === now.at(-1)) end -= (old.pop(), now.pop()!).length
  return { start, end, replacement: now.join('') }
}

function joined(runs: readonly Span[]): Span[] {
  const spans: Span[] = []
  for (const { start, end } of runs) {
    if (spans.at(-1)?.end === start) spans.at(-1)!.end = end
    else spans.push({ start, end })
  }
  return spans
}

function partsOfRuns(text: string, runs: readonly FormattedSpan[]): Required<Omit<Parts, 'lead' | 'isCode'>> {
  const isUnseen = ({ format }: FormattedSpan): boolean => !!(format.hidden || format.strike)
  const seen = runs.filter((run) => !isUnseen(run))
  const aligned = (kind: string): Span[] => joined(seen.filter(({ format }) => format.verticalAlign === kind))
  const [marks, powers]: [Span[], Span[]] = [[], []]
  // Other raised text reads as it is: the "th" of 4th, or a citation in square brackets.
  for (const { start, end } of aligned('superscript')) {
    const raised = text.slice(start, end)
    const sign = /^[-−]/.test(raised) ? '-' : ''
    if (/^[-−]?\d+$/.test(raised) && BASE.test(text.slice(Math.max(0, start - 6), start) + sign))
      powers.push({ start, end })
    else if (raised.length < 40 && NOTE_MARK.test(raised) && raised.trim() !== text.trim())
      marks.push({ start: start + raised.search(/\S/), end: start + raised.trimEnd().length })
  }
  const foreign = joined(seen.filter(({ format }) => format.foreignLanguage))
  return { unseen: runs.filter(isUnseen), marks, powers, lowered: aligned('subscript'), foreign }
}

/** `block` must be as `document` has it now: the original's for a source, the edited one for a view. */
export function visibleText(document: Formatted, block: Block): VisibleText {
  const { id, text, dropCap } = block
  if (block.isDropCap) return new VisibleText(block, { unseen: [{ start: 0, end: text.length }] })
  const mayBeAdorned = block.mayBeAdorned || id.startsWith('new:')
  const parts = mayBeAdorned ? partsOfRuns(text, document.textRuns(id)) : undefined
  const invisible = [...text.matchAll(INVISIBLE)].map(({ index }) => ({ start: index, end: index + 1 }))
  return new VisibleText(block, {
    ...parts,
    unseen: [...(parts?.unseen ?? []), ...invisible],
    lead: dropCap && document.block(dropCap)?.text,
    isCode: isCodeParagraph(block, () => document.textRuns(id)),
  })
}
