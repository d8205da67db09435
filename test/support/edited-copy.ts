import { openDocument } from '../../main/docx/document.ts'
import { repack } from '../../main/docx/package/repack.ts'
import { whole } from '../../main/docx/revisions/tree.ts'
import { Splicer } from '../../main/docx/write/splicer.ts'
import type { XmlElement } from '../../main/docx/xml/element.ts'

const WORDS = ['not', '45 days', '甲方应当', 'Acme Ltd', '，', '<&>']
/** A copy of these, or their loss, would damage the file itself. */
const TIED = /fldChar|instrText|Reference|RangeStart|RangeEnd|bookmark|sectPr|w:author|paraId|docPr/

export function seeded(seed: number) {
  return (below: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * below)
  }
}

/** The file as another person might return it: reworded, cut, added to, reordered and reformatted, with nothing tracked. */
export async function editedCopy(bytes: Uint8Array, seed: number, count: number) {
  const random = seeded(seed)
  const pick = <Item>(items: readonly Item[]) => items[random(items.length)]
  const { files, stories, dialect } = await openDocument(bytes, '')
  const parts = new Map<string, Buffer>()
  for (const { part, root, story } of stories) {
    const splicer = new Splicer(root)
    const candidates = root.descendants().filter(({ name }) => name === 'w:p' || name === 'w:tr')
    const touched: XmlElement[] = []
    const take = (element = pick(candidates)) => {
      if (!element || touched.some((other) => other.contains(element.start) || element.contains(other.start))) return
      touched.push(element)
      return whole(element)
    }
    const put = (element: XmlElement, xml: string) => splicer.replace(element, () => xml)
    for (let i = 0; i < (story === 'body' ? count : 1); i++) {
      const element = take()
      if (!element || (element.parent?.attribute('w:type') ?? 'normal') !== 'normal') continue
      const siblings = element.parent!.childrenNamed(element.name)
      const isLoose =
        !TIED.test(element.source.replace(element.openTag, '')) && siblings.at(-1)!.start !== element.start
      const text = pick(element.descendants().filter(({ name }) => name === 'w:t'))
      const runs = element.childrenNamed('w:r')
      const how = random(10)
      if (how === 0 && isLoose) put(element, '')
      else if (how === 1 && isLoose) {
        const target = take(pick(siblings))
        if (!target) continue
        put(element, '')
        put(target, element.source + target.source)
      } else if (how === 2 && element.name === 'w:p') {
        put(element, `<w:p><w:r><w:t>Added clause ${i}: ${pick(WORDS.slice(0, 4))}.</w:t></w:r></w:p>${element.source}`)
      } else if (how === 3 && runs.length > 1 && !TIED.test(element.source.replace(element.openTag, ''))) {
        splicer.insert(runs[1 + random(runs.length - 1)]!.start, () => `${element.closeTag}<w:p>`)
      } else if (how === 4 && runs.length > 0 && !runs[0]!.child('w:rPr') && runs[0]!.children.length > 0) {
        splicer.insert(runs[0]!.contentStart, () => '<w:rPr><w:b/></w:rPr>')
      } else if (text && !text.source.includes('&') && text.text.isWellFormed() && !/[\ud800-\udfff]/.test(text.text)) {
        const at = random(text.text.length + 1)
        const edited = text.text.slice(0, at) + pick(WORDS) + text.text.slice(at + random(6))
        put(text, `<w:t xml:space="preserve">${edited.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t>`)
      }
    }
    parts.set(part, splicer.finish(dialect.w))
  }
  return repack(files, parts)
}
