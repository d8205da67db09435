import type { Place } from '../../core/block.ts'
import type { Changes, NewParagraph } from '../../core/edit/changes.ts'
import { inlineRuns, inlineText } from '../../core/edit/new-content.ts'
import {
  aspectsOf,
  agreeIn,
  PLAIN_TEXT,
  type FormattedSpan,
  type ParagraphChange,
  type TextFormat,
} from '../../core/format.ts'
import type { WordDocument } from '../document.ts'
import { readTextFormat } from '../read/properties.ts'
import { textElements, type ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'
import type { Wanted } from './shown.ts'

/** A style's name is no direct property, and the other two are only ever read. */
const NOT_WRITTEN = new Set(['styleName', 'hidden', 'noProof'])
/** Sizes are stored in half points and lengths in twentieths. */
const ROUNDING = 0.26

/** Whether `actual` has every property that `asked` names. A value that the file cannot hold asks for nothing. */
export function hasProperties(actual: object, asked: object): boolean {
  return Object.entries(asked).every(([key, value]: [string, unknown]) => {
    const found = (actual as Record<string, unknown>)[key]
    if (value === undefined || value === '' || NOT_WRITTEN.has(key)) return true
    if (typeof value === 'number') return value === 0 ? !found : Math.abs(Number(found) - value) < ROUNDING
    if (!/color$/i.test(key)) return found === value
    const hex = /^#?([\da-f]{6})$/i.exec(value as string)?.[1]
    return !hex || found === `#${hex.toUpperCase()}`
  })
}

type Formats = (TextFormat | undefined)[]

/** The format of each character, as `read` gives it for the character's `w:rPr`. */
function formatsOf(scanned: ScannedBlock, read: (rPr: XmlElement | undefined) => TextFormat): Formats {
  const formats: Formats = Array<undefined>(scanned.block.text.length)
  for (const { element, start, end } of textElements(scanned, scanned.paragraphs.map(expand)))
    formats.fill(read(element.parent?.child('w:rPr')), start, end)
  return formats
}

function layOver(formats: Formats, spans: readonly FormattedSpan[]): Formats {
  for (const { start, end, format } of spans) {
    for (let i = start, below: TextFormat | undefined, laid = format; i < end; i++) {
      if (formats[i] !== below) laid = { ...(below = formats[i]), ...format }
      formats[i] = laid
    }
  }
  return formats
}

/** A property may be given by taking a stray one off, so the copy is read with its styles. */
function hasFormats({ styles }: WordDocument, saved: ScannedBlock, asked: Formats): boolean {
  const found = formatsOf(saved, (rPr) => styles.textFormat(saved.properties.styleId, rPr))
  return found.every(
    (format, i) =>
      (i > 0 && format === found[i - 1] && asked[i] === asked[i - 1]) ||
      hasProperties({ ...PLAIN_TEXT, ...format }, asked[i] ?? {}),
  )
}

function hasParagraphFormat(original: WordDocument, saved: ScannedBlock, asked: ParagraphChange): boolean {
  const { styles } = original
  const { styleId, outlineLevel = styles.paragraphStyle(styleId).list.outlineLevel ?? 9 } = saved.properties
  const wantedStyle = asked.styleName && styles.idOf(asked.styleName)
  if (wantedStyle && wantedStyle !== styles.paragraphStyle(styleId).id) return false
  if (asked.headingLevel !== undefined && asked.headingLevel !== (outlineLevel + 1) % 10) return false
  const found = original.formatOf(saved)
  return aspectsOf(asked).every((aspect) => agreeIn(aspect, asked, found))
}

function addedLooksRight(original: WordDocument, paragraph: NewParagraph, saved: ScannedBlock): boolean {
  const asked = layOver([], inlineRuns(paragraph))
  return hasParagraphFormat(original, saved, paragraph.format) && hasFormats(original, saved, asked)
}

/** Judges a saved paragraph whose text is right: its formatting, and whether it stands in a table. */
export function looksJudge(original: WordDocument, changes: Changes): (wanted: Wanted, saved: ScannedBlock) => boolean {
  const formats = Map.groupBy(changes.formats, ({ block }) => block)
  const splices = Map.groupBy(changes.splices, ({ block }) => block)

  const paragraphs = new Map(changes.paragraphs?.map(({ block, format }) => [block, format]))
  const known = new Map<string | undefined, TextFormat>()

  /** What stands on a text run itself, styles aside. */
  function direct(rPr: XmlElement | undefined): TextFormat {
    const key = rPr?.source
    return known.get(key) ?? known.set(key, readTextFormat(rPr, original.styles.themeFonts)).get(key)!
  }

  /** For each character of a block's edited text. */
  function editedFormats(id: string): Formats {
    const edits = splices.get(id) ?? []
    const kept = layOver(formatsOf(original.scanned(id)!, direct), formats.get(id) ?? [])
    if (edits.length === 0) return kept
    const stretches = edits.flatMap(({ start, insert }, i) => [
      kept.slice(edits[i - 1]?.end ?? 0, start),
      ...insert.map((inline) => Array.from({ length: inlineText(inline).length }, () => inline.format)),
    ])
    return [...stretches, kept.slice(edits.at(-1)?.end ?? 0)].flat()
  }

  function keptLooksRight({ id, parts = [] }: Wanted, saved: ScannedBlock): boolean {
    if (!original.block(id)!.cell !== !saved.block.cell) return false
    const change = paragraphs.get(id)
    if (change && !hasParagraphFormat(original, saved, change)) return false
    const isFormatted = ({ block }: Place): boolean =>
      formats.has(block) || !!splices.get(block)?.some(({ insert }) => insert.some(({ format }) => format))
    // Where no format was asked for, rejecting has shown that none changed.
    if (!parts.some(isFormatted)) return true
    const asked = parts.map(({ block, start, end }) => editedFormats(block).slice(start, end))
    return hasFormats(original, saved, ([] as Formats).concat(...asked))
  }

  return (wanted, saved) =>
    wanted.added
      ? (!wanted.added.inNewTable || !!saved.block.cell) && addedLooksRight(original, wanted.added.paragraph, saved)
      : keptLooksRight(wanted, saved)
}
