import { posix } from 'node:path'
import { firstWhere } from '../../core/bisect.ts'
import type { ThreadChange } from '../../core/thread.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedStory } from '../read/story.ts'
import { localAttribute } from '../revisions/comment-parts.ts'
import type { Marked } from '../revisions/marks.ts'
import { lastParagraph, partIn, threadsOf } from '../revisions/threads.ts'
import { whole } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'
import { parseXml } from '../xml/reader.ts'
import { escapeXml, XML_DECLARATION } from '../xml/text.ts'
import type { Anchors } from './block.ts'
import type { CommentWriter } from './comments.ts'
import { PackageEditor } from './package-editor.ts'
import { Splicer } from './splicer.ts'

const W14 = 'http://schemas.microsoft.com/office/word/2010/wordml'
const W15 = 'http://schemas.microsoft.com/office/word/2012/wordml'
const COMPATIBILITY = 'http://schemas.openxmlformats.org/markup-compatibility/2006'
const EXTENDED = {
  relationship: 'http://schemas.microsoft.com/office/2011/relationships/commentsExtended',
  contentType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml',
}

/**
 * Adds replies and marks threads as resolved, as Word does, in a copy that already has the first
 * comment of each. `changes` is by that comment's id. Gives the parts that changed.
 */
export function writeThreads(
  copy: Marked,
  { dialect, mainPart }: WordDocument,
  changes: ReadonlyMap<string, ThreadChange>,
  writer: CommentWriter,
): Map<string, Buffer> {
  const { part, root } = partIn(copy, 'comments')!
  const comments = new Splicer(root)
  const ids = new ParagraphIds(copy, root, comments)
  const entries = new Entries(partIn(copy, 'commentsExtended'))
  const anchors = new ReplyAnchors(copy)
  const byId = new Map(root.children.map((comment) => [comment.attribute('w:id'), comment]))
  let added = ''
  for (const { id, resolved: was, replies: earlier } of threadsOf(copy)) {
    const change = changes.get(id)
    if (!change) continue
    const parent = ids.of(byId.get(id)!)
    entries.set(parent, change.resolved)
    if (change.resolved !== was) for (const reply of earlier) entries.set(ids.of(byId.get(reply.id)!), change.resolved)
    for (const reply of change.replies) {
      const paragraph = ids.fresh()
      const written = writer.compose(reply, ids.attribute(paragraph))
      added += written.xml
      entries.set(paragraph, change.resolved, parent)
      anchors.add([id, ...earlier.map((post) => post.id)], written.anchors)
    }
  }
  if (added) comments.append(added)

  const editor = new PackageEditor({ files: copy.files, mainPart, dialect })
  let extendedPart = copy.files.related(mainPart, 'commentsExtended')[0]
  if (extendedPart === undefined) {
    const dangling = copy.files.relationships(mainPart).find(({ role }) => role === 'commentsExtended')?.target
    extendedPart = editor.reserve(
      dangling ?? posix.join(posix.dirname(part), 'commentsExtended.xml'),
      EXTENDED.contentType,
    )
    if (!dangling) editor.relate(mainPart, { type: EXTENDED.relationship, target: extendedPart, external: false })
  }
  editor.write(extendedPart, entries.finish())
  if (ids.anyNew) editor.write(part, comments.finish(dialect.w))
  return new Map([...editor.finish(), ...anchors.finish(dialect.w)])
}

/** Gives a `w14:paraId` to the comments that need one. */
class ParagraphIds {
  anyNew = false
  readonly #root: XmlElement
  readonly #splicer: Splicer
  readonly #taken = new Set<string>()
  #prefix: string | undefined
  #next = 0x57e70000

  constructor({ stories }: Marked, root: XmlElement, splicer: Splicer) {
    this.#root = root
    this.#splicer = splicer
    for (const { bytes } of [root, ...stories.map((story) => story.root)])
      for (let at = bytes.indexOf(':paraId='); at >= 0; at = bytes.indexOf(':paraId=', at + 1))
        this.#taken.add(bytes.toString('latin1', at + 9, at + 17).toUpperCase())
  }

  fresh(): string {
    const id = (++this.#next).toString(16).toUpperCase()
    return this.#taken.has(id) ? this.fresh() : id
  }

  of(comment: XmlElement): string {
    const paragraph = lastParagraph(comment)
    const known = paragraph && localAttribute(paragraph, 'paraId')
    if (known) return known
    const id = this.fresh()
    const attribute = this.attribute(id)
    if (paragraph) addToTag(this.#splicer, paragraph, attribute)
    else this.#splicer.replace(comment, () => `${comment.openTag}<w:p${attribute}/>${comment.closeTag}`)
    return id
  }

  attribute(id: string): string {
    this.anyNew = true
    this.#prefix ??= this.#root.namespaces.prefixOf(W14) ?? this.#declare()
    return ` ${this.#prefix}:paraId="${id}"`
  }

  /** Word 2007 refuses a namespace that it neither knows nor is told to ignore. */
  #declare(): string {
    const root = this.#root
    const free = (prefix: string): string => (root.namespaces.uri(prefix) ? free(`${prefix}x`) : prefix)
    const [prefix, known] = [free('w14'), root.namespaces.prefixOf(COMPATIBILITY)]
    const mc = known ?? free('mc')
    const [, ignored = '', source = ''] = root.attributes().find(([name]) => name === 'mc:Ignorable') ?? []
    const declarations = ` xmlns:${prefix}="${W14}"${known ? '' : ` xmlns:${mc}="${COMPATIBILITY}"`}`
    const start =
      root.start + (source ? root.bytes.subarray(root.start).indexOf(source) : root.contentStart - root.start - 1)
    this.#splicer.replace(
      { start, end: start + Buffer.byteLength(source) },
      () => `${declarations} ${mc}:Ignorable="${`${ignored} ${prefix}`.trim()}"`,
    )
    return prefix
  }
}

function addToTag(splicer: Splicer, { contentStart, end }: XmlElement, attributes: string): void {
  splicer.insert(contentStart - (contentStart === end ? 2 : 1), () => attributes)
}

/** The `w15:commentEx` entries. */
class Entries {
  readonly #splicer: Splicer
  readonly #known: Map<string | undefined, XmlElement>
  readonly #prefix: string
  readonly #declaration: string
  #added = ''

  constructor(existing: { root: XmlElement } | undefined) {
    const root = existing?.root ?? parseXml(Buffer.from(`${XML_DECLARATION}<w15:commentsEx xmlns:w15="${W15}"/>`), '')
    const prefix = root.namespaces.prefixOf(W15)
    this.#splicer = new Splicer(root)
    this.#known = new Map(root.children.map((entry) => [localAttribute(entry, 'paraId')?.toUpperCase(), entry]))
    this.#prefix = prefix ?? 'w15'
    this.#declaration = prefix ? '' : ` xmlns:w15="${W15}"`
  }

  set(paragraph: string, resolved: boolean, parent?: string): void {
    const entry = this.#known.get(paragraph.toUpperCase())
    const values = {
      paraId: paragraph,
      paraIdParent: entry ? localAttribute(entry, 'paraIdParent') : parent,
      done: Number(resolved),
    }
    const attributes = Object.entries(values).map(([name, value]) =>
      value === undefined ? '' : ` ${this.#prefix}:${name}="${escapeXml(String(value))}"`,
    )
    const xml = `<${this.#prefix}:commentEx${this.#declaration}${attributes.join('')}/>`
    if (entry) this.#splicer.replace(entry, () => xml)
    else this.#added += xml
  }

  finish(): Buffer {
    if (this.#added) this.#splicer.append(this.#added)
    return this.#splicer.finish()
  }
}

interface Anchor {
  mark: XmlElement
  story: ScannedStory
}

/** A reply has a range and a reference of its own, beside the last of its thread's. */
class ReplyAnchors {
  readonly #marks = new Map<string, Anchor>()
  readonly #splicers = new Map<string, Splicer>()

  constructor({ stories }: Marked) {
    for (const story of stories)
      for (const mark of story.annotations)
        if (mark.name.startsWith('w:comment'))
          this.#marks.getOrInsert(`${mark.name} ${mark.attribute('w:id')}`, { mark, story })
  }

  add(thread: readonly string[], anchors: Anchors): void {
    const last = (name: string): Anchor | undefined =>
      thread.map((id) => this.#marks.get(`${name} ${id}`)).findLast(Boolean)
    const [start, reference] = [last('w:commentRangeStart'), last('w:commentReference')]
    if (!reference) return
    const { part, root } = reference.story
    const splicer = this.#splicers.getOrInsertComputed(part, () => new Splicer(root))
    const path = pathTo(root, reference.mark.start)
    const run = path.findLast(({ name }) => name === 'w:r')
    if (!run) return
    const opens = start?.story === reference.story && start.mark.start < run.start
    if (opens) splicer.insert(pathTo(root, start.mark.start).at(-1)!.end, () => anchors.start)
    splicer.insert(run.end, () => (opens ? '' : anchors.start) + anchors.end)
  }

  finish(word: string): [string, Buffer][] {
    return [...this.#splicers].map(([part, splicer]) => [part, splicer.finish(word)])
  }
}

/** The elements from `root` down to the one that starts at a byte position. */
function pathTo(root: XmlElement, position: number): XmlElement[] {
  if (root.start === position) return [root]
  const { children } = whole(root)
  return [root, ...pathTo(children[firstWhere(children.length, (i) => children[i]!.end > position)]!, position)]
}
