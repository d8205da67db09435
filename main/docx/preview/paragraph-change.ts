import type { Block } from '../../core/block.ts'
import type { ParagraphChange } from '../../core/format.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock } from '../read/story.ts'
import { paragraphProperties } from '../write/paragraph-properties.ts'
import { TRANSITIONAL_DIALECT } from '../xml/namespaces.ts'
import { parseXml } from '../xml/reader.ts'
import { overlay, readProps, type Props } from './props.ts'

/** A paragraph's own properties and its list, after a change of ours. */
export function changedProps(
  document: WordDocument,
  scanned: ScannedBlock | undefined,
  own: Props,
  change: ParagraphChange | undefined,
): { own: Props; list: Block['list'] } {
  if (!scanned || !change) return { own, list: scanned?.block.list }
  const inherited = document.paragraphFormat(scanned.block.id, change)
  const xml = `<w:pPr xmlns:w="${TRANSITIONAL_DIALECT.w}">${paragraphProperties(document, undefined, change, { inherited })}</w:pPr>`
  const styleId = document.styleIdOf(scanned, change)
  return {
    own: overlay(own, readProps(parseXml(Buffer.from(xml), 'w:pPr'))),
    list: change.unnumbered ? undefined : document.numbering.place({ ...scanned.properties, styleId }),
  }
}
