import type { Place } from '../../core/block.ts'
import type { Changes, NewParagraph } from '../../core/edit/changes.ts'
import { inlineRuns, inlineText } from '../../core/edit/new-content.ts'
import type { FormattedSpan, TextFormat } from '../../core/format.ts'
import type { WordDocument } from '../document.ts'
import { readParagraphFormat, readTextFormat } from '../read/properties.ts'
import { textElements, type ScannedBlock } from '../read/story.ts'
import { expand } from '../xml/reader.ts'
import type { Wanted } from './shown.ts'

const NO_THEME = new Map<string, string>()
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

/** What stands on each character's own run, styles aside. */
function directFormats(scanned: ScannedBlock): TextFormat[] {
  const formats = Array.from<TextFormat>({ length: scanned.block.text.length })
  for (const { element, start, end } of textElements(scanned, scanned.paragraphs.map(expand)))
    formats.fill(readTextFormat(element.parent?.child('w:rPr'), NO_THEME), start, end)
  return formats
}

function layOver(formats: TextFormat[], spans: readonly FormattedSpan[]): TextFormat[] {
  for (const { start, end, format } of spans)
    for (let i = start; i < end; i++) formats[i] = { ...formats[i], ...format }
  return formats
}

function hasFormats(saved: ScannedBlock, asked: readonly (TextFormat | undefined)[]): boolean {
  return directFormats(saved).every((format, i) => hasProperties(format, asked[i] ?? {}))
}

function addedLooksRight(paragraph: NewParagraph, saved: ScannedBlock): boolean {
  const { lineRule: _goesWithSpacing, ...format } = paragraph.format
  const properties = readParagraphFormat(expand(saved.paragraphs.at(-1)!).child('w:pPr'))
  return hasProperties(properties, format) && hasFormats(saved, layOver([], inlineRuns(paragraph)))
}

/** Judges a saved paragraph whose text is right: its formatting, and whether it stands in a table. */
export function looksJudge(original: WordDocument, changes: Changes): (wanted: Wanted, saved: ScannedBlock) => boolean {
  const formats = Map.groupBy(changes.formats, ({ block }) => block)
  const splices = Map.groupBy(changes.splices, ({ block }) => block)

  /** For each character of a block's edited text. */
  function editedFormats(id: string): (TextFormat | undefined)[] {
    const edits = splices.get(id) ?? []
    const kept = layOver(directFormats(original.scanned(id)!), formats.get(id) ?? [])
    const stretches = edits.flatMap(({ start, insert }, i) => [
      kept.slice(edits[i - 1]?.end ?? 0, start),
      ...insert.map((inline) => Array.from({ length: inlineText(inline).length }, () => inline.format)),
    ])
    return [...stretches, kept.slice(edits.at(-1)?.end ?? 0)].flat()
  }

  function keptLooksRight({ id, parts = [] }: Wanted, saved: ScannedBlock): boolean {
    if (!original.block(id)!.cell !== !saved.block.cell) return false
    const isFormatted = ({ block }: Place): boolean =>
      formats.has(block) || !!splices.get(block)?.some(({ insert }) => insert.some(({ format }) => format))
    // Where no format was asked for, rejecting has shown that none changed.
    if (!parts.some(isFormatted)) return true
    return hasFormats(
      saved,
      parts.flatMap(({ block, start, end }) => editedFormats(block).slice(start, end)),
    )
  }

  return (wanted, saved) =>
    wanted.added
      ? (!wanted.added.inNewTable || !!saved.block.cell) && addedLooksRight(wanted.added.paragraph, saved)
      : keptLooksRight(wanted, saved)
}
