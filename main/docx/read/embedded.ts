import { posix } from 'node:path'
import { parse, type LetterparserNode } from 'letterparser'
import type { BlockId } from '../../core/block.ts'
import type { NewContent } from '../../core/edit/changes.ts'
import { decodeText } from '../../platform/text.ts'
import type { WordDocument } from '../document.ts'
import type { XmlElement } from '../xml/element.ts'
import { readHtml } from './html.ts'

/** A `w:altChunk`: a file inside the file, which Word merges in as it opens. */
export interface EmbeddedDocument {
  name: string
  /** The body's paragraph before it. */
  after: BlockId | null
  /** Null for a format that Stet does not read, or a damaged file. */
  content: NewContent[] | null
}

function leavesOf(node: LetterparserNode): LetterparserNode[] {
  const { body } = node
  return typeof body === 'string' || body instanceof Uint8Array ? [node] : [body].flat().flatMap(leavesOf)
}

function readArchive(mht: string): NewContent[] | null {
  const parts = leavesOf(parse(mht))
  const html = parts.find(({ contentType }) => contentType.type === 'text/html')?.body
  if (typeof html !== 'string') return null
  const nameOf = (location = ''): string => posix.basename(location.replace(/^cid:|^<|>$/g, ''))
  return readHtml(html, (src) => {
    const named = ({ headers }: LetterparserNode): boolean =>
      [headers['Content-Location'], headers['Content-Id']].some((name) => name && nameOf(name) === nameOf(src))
    const part = parts.find(named)
    if (!(part?.body instanceof Uint8Array)) return undefined
    return { mediaType: part.contentType.type, base64: Buffer.from(part.body).toString('base64') }
  })
}

function contentOf(bytes: Buffer | undefined, name: string): NewContent[] | null {
  if (!bytes || /^(?:PK|\{\\rtf)/.test(bytes.toString('latin1', 0, 5))) return null
  const text = decodeText(bytes).trimStart()
  if (/^[\w-]+:/.test(text) && /^(?:MIME-Version|Content-Type):/im.test(text.slice(0, 2000))) return readArchive(text)
  if (!name.endsWith('.txt')) return /<w:\w+/.test(text) && !/<body/i.test(text) ? null : readHtml(text)
  return text.split(/\r\n?|\n/).map((line) => ({ kind: 'paragraph', format: {}, inlines: [{ text: line }] }))
}

function chunksIn(element: XmlElement): XmlElement[] {
  return element.name === 'w:altChunk' ? [element] : element.children.flatMap(chunksIn)
}

export function embeddedDocuments({ files, mainPart, stories: [body] }: WordDocument): EmbeddedDocument[] {
  return chunksIn(body.root).map((chunk) => {
    const name = files.relationship(mainPart, chunk.attribute('r:id'))?.target ?? '?'
    const before = body.blocks.findLast(({ paragraphs, host }) => !host && paragraphs[0]!.start < chunk.start)
    const place = { name, after: before?.block.id ?? null }
    try {
      return { ...place, content: contentOf(files.read(name), name) }
    } catch {
      return { ...place, content: null }
    }
  })
}
