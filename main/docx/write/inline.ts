import type { TextFormat } from '../../core/format.ts'
import type { TextElement } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { textXml } from './content.ts'
import type { Marks } from './marks.ts'
import { declarationsAt, refilled, withTextFormat, wrapped } from './properties.ts'
import type { Reformat } from './reformatting.ts'
import type { Slot } from './slots.ts'
import type { Read } from './splicer.ts'

/** What becomes of original content. Undefined leaves it as it is. */
export type Fate = 'deleted' | TextFormat | undefined

/** `ours` is new content, which splits the run and any other author's insertion around it. */
interface Piece {
  kind: 'kept' | 'deleted' | 'ours'
  xml: string
  author?: string
}

/** Part of a run's content. */
type Fragment = { fate: Fate; xml: string; element: XmlElement; text?: string; author?: string } | Piece

interface Edits {
  added: (Piece & Pick<Slot, 'at'>)[]
  fates: { start: number; end: number; fate: Fate; author?: string }[]
  deleted?: boolean
}

const DELETED_NAMES: Record<string, string> = { 'w:t': 'w:delText', 'w:instrText': 'w:delInstrText' }

/** Collects edits to the elements of a paragraph, then writes it. Runs are split, never rebuilt from their text. */
export class InlineEditor {
  readonly reformat: Reformat
  readonly #marks: Marks
  readonly #read: Read
  readonly #deleter: string | undefined
  /** Holds every edited element and all those around it. */
  readonly #edits = new Map<XmlElement, Edits>()

  /** `deleter` is the person who deletes the whole paragraph. */
  constructor(marks: Marks, read: Read, deleter?: string, reformat: Reformat = withTextFormat) {
    this.reformat = reformat
    this.#deleter = deleter
    this.#marks = marks
    this.#read = read
  }

  /** Additions at one slot keep their order. One that `nests` stays inside another author's insertion there. */
  add({ element, at }: Slot, xml: string, nests = false): void {
    if (xml) this.#editsOf(element).added.push({ at, xml, kind: nests ? 'kept' : 'ours' })
  }

  /** `start` and `end` count in the block's text. */
  change(text: TextElement, start: number, end: number, fate: Fate, author?: string): void {
    this.#editsOf(text.element).fates.push({
      start: Math.max(start, text.start) - text.start,
      end: Math.min(end, text.end) - text.start,
      fate,
      author,
    })
  }

  /** A child of a run, or an equation. */
  delete(element: XmlElement): void {
    this.#editsOf(element).deleted = true
  }

  /** The content of a paragraph, without its `w:pPr`. */
  content(paragraph: XmlElement): string {
    const pieces = this.#children(paragraph, paragraph.child('w:pPr'))
    return this.#joined([...pieces, ...this.#added(paragraph, 'inside')])
  }

  #editsOf(element: XmlElement): Edits {
    for (
      let at: XmlElement | undefined = element;
      at && !this.#edits.has(at);
      at = at.name === 'w:p' ? undefined : at.parent
    ) {
      this.#edits.set(at, { added: [], fates: [] })
    }
    return this.#edits.get(element)!
  }

  #added(element: XmlElement, at: Slot['at']): Piece[] {
    return (this.#edits.get(element)?.added ?? [])
      .filter((item) => item.at === at)
      .map(({ kind, xml }) => ({ kind, xml }))
  }

  #children(parent: XmlElement, skipped?: XmlElement): Piece[] {
    const pieces: Piece[] = []
    let from = parent.contentStart
    const keepUpTo = (end: number): void => {
      if (from < end) pieces.push({ kind: 'kept', xml: this.#read({ start: from, end }) })
    }
    for (const child of parent.children) {
      if (child !== skipped && !this.#edits.has(child)) continue
      keepUpTo(child.start)
      from = child.end
      if (child === skipped) continue
      for (const piece of [...this.#added(child, 'before'), ...this.#element(child), ...this.#added(child, 'after')])
        pieces.push(piece)
    }
    keepUpTo(parent.contentEnd)
    return pieces
  }

  #element(element: XmlElement): Piece[] {
    if (this.#edits.get(element)?.deleted) return [{ kind: 'deleted', xml: this.#asDeleted(element) }]
    if (!element.children.some((child) => this.#edits.has(child))) return [{ kind: 'kept', xml: this.#read(element) }]
    if (element.name === 'w:r') return this.#textRun(element)
    const pieces = this.#children(element)
    if (element.name !== 'w:ins' && element.name !== 'w:moveTo') {
      return [{ kind: 'kept', xml: element.openTag + this.#joined(pieces) + element.closeTag }]
    }
    let opened = false
    return grouped(pieces, ({ kind }) => kind === 'ours').flatMap((group): Piece[] => {
      const xml = this.#joined(group)
      if (group[0]!.kind === 'ours' || !xml.trim()) return group
      const open = opened ? this.#marks.reopened(element) : element.openTag
      opened = true
      return [{ kind: 'kept', xml: open + xml + element.closeTag }]
    })
  }

  #joined(pieces: Piece[]): string {
    return grouped(pieces, ({ kind, author }) => kind === 'deleted' && (author ?? true))
      .map((group) => {
        const xml = group.map((piece) => piece.xml).join('')
        return group[0]!.kind === 'deleted' ? this.#marks.mark('w:del', xml, group[0]!.author ?? this.#deleter) : xml
      })
      .join('')
  }

  #textRun(textRun: XmlElement): Piece[] {
    const rPr = textRun.child('w:rPr')
    const { openTag, closeTag } = textRun
    const fragments = textRun.children.flatMap((child) => (child === rPr ? [] : this.#fragments(child)))
    let copies = 0
    const properties = (): string => (!rPr ? '' : copies++ === 0 ? rPr.source : this.#marks.copied(rPr))

    const byAuthor = grouped(fragments, ({ author }) => author)
    const fateOf = (fragment: Fragment): unknown => ('fate' in fragment ? fragment.fate : 'ours')
    return byAuthor
      .flatMap((signed) => grouped(signed, fateOf))
      .flatMap((group): Piece[] => {
        if (!('fate' in group[0]!)) return group as Piece[]
        const { fate, author } = group[0]
        const content = group.map(({ xml }) => xml).join('')
        const deletion = (): Piece => {
          const deleted = (group as Extract<Fragment, { fate: Fate }>[]).map(({ element, text }) =>
            text === undefined ? this.#asDeleted(element) : textXml(text, 'w:delText'),
          )
          return { kind: 'deleted', xml: openTag + properties() + deleted.join('') + closeTag, author }
        }
        if (fate === 'deleted') return [deletion()]
        const formatted = fate && this.reformat(rPr, fate)
        if (formatted === undefined || formatted === this.reformat(rPr))
          return [{ kind: 'kept', xml: openTag + properties() + content + closeTag }]
        // A run holds one formatting change. Where that is another author's, the text is written anew.
        if (rPr?.child('w:rPrChange')) {
          return [
            deletion(),
            {
              kind: 'ours',
              xml: this.#marks.mark(
                'w:ins',
                `<w:r${declarationsAt(rPr)}>${wrapped('w:rPr', formatted)}${content}</w:r>`,
                author,
              ),
            },
          ]
        }
        const old = rPr?.children.map((child) => this.#marks.copied(child)).join('') ?? ''
        const change = this.#marks.mark('w:rPrChange', `<w:rPr>${old}</w:rPr>`, author)
        return [{ kind: 'kept', xml: `${openTag}${refilled('w:rPr', rPr, formatted + change)}${content}${closeTag}` }]
      })
  }

  #fragments(element: XmlElement): Fragment[] {
    const edits = this.#edits.get(element)
    if (!edits) return [{ fate: undefined, xml: this.#read(element), element }]
    const fragments: Fragment[] = this.#added(element, 'before')
    const text = element.name === 'w:t' ? element.text : undefined
    const length = text?.length || 1
    const offsets = [
      ...edits.fates.flatMap(({ start, end }) => [start, end]),
      ...edits.added.map(({ at }) => (typeof at === 'number' ? at : 0)),
    ]
    const cuts = [...new Set([0, length, ...offsets])].sort((a, b) => a - b)
    const added = Map.groupBy(edits.added, ({ at }) => at)
    const fates = edits.fates.toSorted((a, b) => b.start - a.start)
    cuts.forEach((start, i) => {
      for (const { kind, xml } of added.get(start) ?? []) fragments.push({ kind, xml })
      const end = cuts[i + 1]
      if (end === undefined) return
      while (fates.length > 0 && fates.at(-1)!.end <= start) fates.pop()
      const current = (fates.at(-1)?.start ?? Infinity) <= start ? fates.at(-1) : undefined
      const [fate, author] = [edits.deleted ? 'deleted' : current?.fate, current?.author] as const
      if (text)
        fragments.push({ fate, author, xml: textXml(text.slice(start, end)), element, text: text.slice(start, end) })
      else fragments.push({ fate, author, xml: edits.deleted ? '' : this.#joined(this.#element(element)), element })
    })
    return [...fragments, ...this.#added(element, 'after')]
  }

  /** A text box is a story of its own, and its text keeps its name inside a deletion. */
  #asDeleted(element: XmlElement): string {
    const renamed = DELETED_NAMES[element.name]
    if (renamed) return textXml(element.name === 'w:t' ? element.text : element.rawText, renamed)
    if (element.name === 'w:txbxContent' || element.children.length === 0) return this.#read(element)
    return element.openTag + element.children.map((child) => this.#asDeleted(child)).join('') + element.closeTag
  }
}

/** Splits a list wherever the key changes. */
function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups: Item[][] = []
  items.forEach((item, i) => {
    if (i > 0 && keyOf(item) === keyOf(items[i - 1]!)) groups.at(-1)!.push(item)
    else groups.push([item])
  })
  return groups
}
