import { isNoteReference } from '../read/annotations.ts'
import { whole } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'
import { untouchedBetween, type Draft } from './draft.ts'
import { eachItem, textOf } from './items.ts'
import { Line, textBoxesIn } from './line.ts'
import { childOf } from './properties.ts'

const SETS = ['w:tblPr', 'w:tblPrEx', 'w:trPr', 'w:tcPr', 'w:sectPr']

/**
 * Reads a draft beside a settled copy of the redline. It knows nothing of what was paired with what, or of how the
 * marks were written, which is what makes it a check on both.
 */
export class Proof {
  readonly #wanted: Draft
  readonly #got: Draft
  readonly #untouched: (got: XmlElement, wanted: XmlElement) => boolean

  constructor(wanted: Draft, got: Draft) {
    this.#wanted = wanted
    this.#got = got
    this.#untouched = untouchedBetween(got, wanted)
  }

  /** The text at the first place where two containers differ in content, structure or formatting. */
  firstFault(wanted: XmlElement | undefined, got: XmlElement | undefined): string | undefined {
    const [wants, haves] = [this.#items(this.#wanted, wanted), this.#items(this.#got, got)]
    for (let i = 0; i < Math.max(wants.length, haves.length); i++) {
      const [want, have] = [wants[i], haves[i]]
      if (!want || !have || want.name !== have.name) return want ? textOf(this.#wanted, want) : textOf(this.#got, have!)
      if (this.#untouched(have, want)) continue
      const fault = want.name === 'w:p' ? this.#inParagraph(want, have) : this.firstFault(want, have)
      if (fault !== undefined) return fault
    }
    if (!wanted || !got) return undefined
    const differs = (name: string): boolean =>
      this.#wanted.format(wanted.child(name)) !== this.#got.format(got.child(name))
    return SETS.find((name) => differs(name) && (name !== 'w:sectPr' || (wanted.child(name) && got.child(name))))
  }

  /** Empty paragraphs at the very end do not count, since a last mark can be neither added nor removed. */
  #items(draft: Draft, container: XmlElement | undefined): XmlElement[] {
    const items: XmlElement[] = []
    if (container) eachItem(container, (element) => items.push(element))
    while (items.at(-1)?.name === 'w:p' && new Line(draft, items.slice(-1)).units.length === 1) items.pop()
    return items
  }

  #inParagraph(wanted: XmlElement, got: XmlElement): string | undefined {
    const [want, have] = [new Line(this.#wanted, [wanted]), new Line(this.#got, [got])]
    if (reading(want) !== reading(have)) return textOf(this.#wanted, wanted)
    const [wants, haves] = [storiesIn(want), storiesIn(have)]
    return wants.map((story, i) => this.firstFault(story, haves[i])).find((fault) => fault !== undefined)
  }
}

function storiesIn({ pieces, draft }: Line): (XmlElement | undefined)[] {
  return pieces.flatMap(({ kind, element }) => {
    if (kind !== 'object' && kind !== 'island') return []
    return isNoteReference(element!.name) ? [draft.noteOf(element!)] : (textBoxesIn(element!)[0] ?? [])
  })
}

/** A paragraph as one string, the same however its text runs are cut. A field counts by its code and its result. */
function reading({ draft, pieces, units }: Line): string {
  let text = units.map(({ key }) => key).join('\0')
  let [next, last] = [0, '']
  for (const piece of pieces) {
    while (next < units.length - 1 && units[next]!.end <= piece.start) next++
    const unit = units[next]!
    if (piece.kind !== 'text' || unit.link === undefined) continue
    const format = draft.format(piece.format)
    if (format !== last) text += `\0${next} ${piece.start - unit.start} ${format}`
    last = format
  }
  const properties = childOf(whole(pieces.at(-1)!.element!), 'w:pPr')
  return [
    text,
    ...[properties, childOf(properties, 'w:rPr'), childOf(properties, 'w:sectPr')].map((set) => draft.format(set)),
  ].join('\0')
}
