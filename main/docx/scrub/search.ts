import type { Caution } from '../../core/scrub.ts'
import { escapeRegExp } from '../../core/text/regexp.ts'
import type { WordDocument } from '../document.ts'
import { XmlReader } from '../xml/reader.ts'
import { decodeXml } from '../xml/text.ts'
import { isXml } from './parts.ts'

/** Shorter words turn up everywhere by chance. */
const SHORTEST_TEXT = 12
/** What programs put where they know no name. */
const NOBODY =
  /^(author|unknown( author)?|admin(istrator)?|user|owner|guest|root|default|normal|word|office|microsoft( office)?( user| account)?|windows( user| 用户)|微软(用户|中国)|作者|用户|none|test|home|[\p{P}\s]*)$/iu
const STORY_TEXT = /^(w:t|m:t)$/

const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')

/** Initials and numbers turn up everywhere by chance. */
export const isSomebody = (name: string): boolean => !NOBODY.test(name.trim()) && !/^(.|\w\w|\d+)$/u.test(name.trim())

/** All that an XML part says outside the text of its paragraphs: each attribute's value and each other text, once. */
function unseenIn(bytes: Buffer, part: string, isStory: boolean): string {
  const said = new Set<string>()
  const tags = new Set<string>()
  const reader = new XmlReader(bytes, part)
  let joined = ''
  const visit = (): void => {
    const { name, start, end } = reader
    const tag = bytes.toString('utf8', start, end)
    if (!tags.has(tag)) {
      tags.add(tag)
      for (const [key, value] of reader.open().attributes())
        if (!key.startsWith('xmlns') && !/^http:\/\/(schemas\.|purl\.|www\.w3\.org)|^application\/|^urn:/.test(value))
          said.add(value)
    }
    if (reader.isEmpty || (bytes[end] === 0x3c && bytes[end + 1] !== 0x21) || (isStory && STORY_TEXT.test(name))) return
    const text = decodeXml(bytes.toString('utf8', end, bytes.indexOf(bytes[end + 1] === 0x21 ? '</' : '<', end)))
    // Word cuts text into runs at any point.
    if (/:(t|delText|instrText|delInstrText)$/.test(name)) joined += text
    else said.add(text)
  }
  reader.nextChild()
  visit()
  reader.skip(visit)
  return [...said, joined].join('\n')
}

/** In UTF-8 or UTF-16. Compressed pixels spell short names by chance. */
function holdsName(bytes: Buffer, name: string): boolean {
  const spellings = [name, name.toLowerCase(), name.toUpperCase()]
  const forms = [...new Set(spellings)].flatMap((spelling) => [Buffer.from(spelling), Buffer.from(spelling, 'utf16le')])
  return forms.some((form) => form.length >= (bytes.length < 2 ** 16 ? 4 : 5) && bytes.includes(form))
}

/** Searches every part of a file for these names, and for these texts outside what is visible. */
export function searchParts(
  document: WordDocument,
  visible: ReadonlyMap<string, string>,
  names: readonly string[],
  texts: readonly string[],
): Caution[] {
  const { files } = document
  const edge = (character: string | undefined, guard: string): string => (/[a-z\d]/.test(character ?? '') ? guard : '')
  const patterns = [...new Map(names.map((name) => [folded(name).trim(), name]))].map(([key, name]) => ({
    name,
    key,
    pattern: new RegExp(edge(key[0], '(?<![a-z\\d])') + escapeRegExp(key) + edge(key.at(-1), '(?![a-z\\d])')),
  }))
  const shown = folded([...visible.values()].join('\n'))
  const byOpening = Map.groupBy(new Set(texts.filter(({ length }) => length >= SHORTEST_TEXT)), (text) =>
    text.slice(0, SHORTEST_TEXT),
  )
  const found: Caution[] = []
  const findNames = (kind: Caution['kind'], part: string, text: string): void => {
    for (const { name, key, pattern } of patterns)
      if (text.includes(key) && pattern.test(text)) found.push({ kind, part, text: name })
  }

  for (const [part, text] of visible) findNames('name-in-text', part, folded(text))
  for (const entry of files.entries) {
    const part = entry.name.replaceAll('\\', '/')
    if (part.endsWith('/') || entry.size === 0) continue
    const text = isXml(files, part) ? readable(() => unseenIn(files.readXml(part), part, visible.has(part))) : undefined
    if (text === undefined) {
      const bytes = files.read(part)!
      for (const { name } of patterns)
        if (holdsName(bytes, name)) found.push({ kind: 'name-elsewhere', part, text: name })
      continue
    }
    findNames('name-elsewhere', part, folded(text))
    const seen = new Set<string>()
    for (let at = 0; byOpening.size > 0 && at + SHORTEST_TEXT <= text.length; at++)
      for (const removed of byOpening.get(text.slice(at, at + SHORTEST_TEXT)) ?? [])
        if (text.startsWith(removed, at)) seen.add(removed)
    for (const removed of seen)
      if (!shown.includes(folded(removed)) && !names.includes(removed))
        found.push({ kind: 'text-elsewhere', part, text: removed })
  }
  return found
}

function readable(read: () => string): string | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
