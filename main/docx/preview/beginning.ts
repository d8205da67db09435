import { noChanges } from '../../core/edit/changes.ts'
import { WordDocument } from '../document.ts'
import { Package } from '../package/package.ts'
import { findMainPart } from '../read/stories.ts'
import { XmlReader } from '../xml/reader.ts'
import { Preview } from './index.ts'
import type { Slice } from './types.ts'

/** A shorter body is scanned in about the time that drawing a page takes. */
const LONG_BODY_BYTES = 6 * 2 ** 20
const BEGINNING_BYTES = 150_000
const CONTAINERS = new Set(['w:document', 'w:body', 'w:tbl', 'w:sdt', 'w:sdtContent'])

/** The main part up to its first paragraphs or rows, closed with the section that they belong to. */
function beginningOf(xml: Buffer, part: string): Buffer | undefined {
  const reader = new XmlReader(xml, part)
  const endTags: string[] = []
  for (let isWhole = false; !isWhole || reader.end < BEGINNING_BYTES;) {
    const isStart = reader.nextChild()
    isWhole = isStart && (reader.name === 'w:p' || reader.name === 'w:tr')
    if (!isStart) endTags.shift()
    else if (CONTAINERS.has(reader.name)) endTags.unshift(`</${reader.name}>`)
    else reader.skip()
    if (endTags.length === 0) return undefined
  }
  const cut = reader.end
  const section = xml.indexOf('<w:sectPr', cut)
  if (section < 0) return undefined
  reader.end = section
  reader.nextChild()
  reader.skip()
  endTags.splice(-2, 0, xml.toString('utf8', section, reader.end))
  return Buffer.concat([xml.subarray(0, cut), Buffer.from(endTags.join(''))])
}

/**
 * The first page of a long file, with no change of ours, for the window to show while the whole is scanned.
 * `files` is the package of `bytes`, and keeps the inflated body for that scan.
 */
export function firstPageAhead(bytes: Uint8Array, files: Package): Slice | undefined {
  try {
    const part = findMainPart(files)
    const beginning = files.entry(part)!.size >= LONG_BODY_BYTES && beginningOf(files.readAhead(part), part)
    if (!beginning) return undefined
    const shortened = new Package(bytes, '')
    shortened.readAhead(part, beginning)
    const preview = new Preview(new WordDocument(shortened))
    // A page that the cut ended would lack its last lines.
    return preview.layout(2).papers.length > 1 ? preview.slice(0, 'markup', noChanges) : undefined
  } catch {
    // The scan of the whole file names whatever is wrong with it.
    return undefined
  }
}
