import type { XmlElement } from '../xml/element.ts'

interface Range {
  start: number
  end: number
}

export interface Patch extends Range {
  xml: string
}

/** Gives a range of the original, with the replacements inside it already made. */
export type Read = (range: Range) => string

/**
 * Replaces ranges of one part and copies every other byte. Ranges may nest, as a text box does in its paragraph.
 * New XML is written with the prefix `w:`, and gets the part's own prefix here.
 */
export class Splicer {
  readonly #root: XmlElement
  readonly #jobs: (Range & { render: (read: Read) => string })[] = []

  constructor(root: XmlElement) {
    this.#root = root
  }

  replace({ start, end }: Range, render: (read: Read) => string): void {
    this.#jobs.push({ start, end, render })
  }

  insert(position: number, render: () => string): void {
    this.replace({ start: position, end: position }, render)
  }

  /** Adds children at the end of the root. */
  append(xml: string): void {
    const root = this.#root
    if (root.contentEnd < root.end) this.insert(root.contentEnd, () => xml)
    else this.replace({ start: root.end - 2, end: root.end }, () => `>${xml}${root.closeTag}`)
  }

  /** `word` is the file's WordprocessingML namespace; leave it out for a part of another kind. */
  finish(word?: string): Buffer {
    const { bytes } = this.#root
    const prefix = word === undefined ? 'w' : this.#prefixFor(word)
    const isEmpty = ({ start, end }: Range): number => Number(start === end)
    const patches: Patch[] = []
    for (const job of this.#jobs.sort((a, b) => a.end - b.end || isEmpty(a) - isEmpty(b) || b.start - a.start)) {
      let first = patches.length
      while (first > 0 && patches[first - 1]!.end > job.start) first--
      const nested = patches.splice(first)
      patches.push({ start: job.start, end: job.end, xml: job.render((range) => readPatched(bytes, range, nested)) })
    }

    let size = bytes.length
    for (const patch of patches) {
      if (prefix !== 'w') patch.xml = withPrefix(patch.xml, prefix)
      size += Buffer.byteLength(patch.xml) - (patch.end - patch.start)
    }
    const output = Buffer.allocUnsafe(size)
    let [from, to] = [0, 0]
    for (const { start, end, xml } of patches) {
      to += bytes.copy(output, to, from, start)
      to += output.write(xml, to)
      from = end
    }
    bytes.copy(output, to, from)
    return output
  }

  /** Attributes need a prefix, so a root that has only a default namespace gains one. */
  #prefixFor(word: string): string {
    const { namespaces, contentStart, end } = this.#root
    const own = namespaces.uri('w') === word ? 'w' : namespaces.prefixOf(word)
    if (own) return own
    const prefix = namespaces.uri('w') === undefined ? 'w' : 'word'
    this.insert(contentStart - (contentStart === end ? 2 : 1), () => ` xmlns:${prefix}="${word}"`)
    return prefix
  }
}

export function readPatched(bytes: Buffer, { start, end }: Range, patches: readonly Patch[]): string {
  let xml = ''
  let from = start
  for (const patch of patches) {
    if (patch.start < start || patch.end > end) continue
    xml += bytes.toString('utf8', from, patch.start) + patch.xml
    from = patch.end
  }
  return xml + bytes.toString('utf8', from, end)
}

function withPrefix(xml: string, prefix: string): string {
  return xml.replace(
    /<!\[CDATA\[.*?\]\]>|<!--.*?-->|(<(?:[^>"']|"[^"]*"|'[^']*')*>)/gs,
    (whole, tag?: string) =>
      tag?.replace(/"[^"]*"|'[^']*'|(^<\/?|\s)w:/g, (quoted, lead?: string) => (lead ? `${lead}${prefix}:` : quoted)) ??
      whole,
  )
}
