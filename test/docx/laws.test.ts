import fc from 'fast-check'
import { expect, test } from 'vitest'
import { touchesLocked, type Block } from '../../main/core/block.ts'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import { PARAGRAPH_BREAK, type Changes } from '../../main/core/edit/changes.ts'
import type { Op } from '../../main/core/edit/op.ts'
import { PERSON } from '../../main/core/edit/origins.ts'
import { isThread } from '../../main/core/edit/others.ts'
import { Review } from '../../main/core/edit/review.ts'
import type { Suggestion } from '../../main/core/edit/suggestion.ts'
import type { Verdict } from '../../main/core/revision.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import { revisionsOf, settledCopy } from '../../main/docx/revisions/index.ts'
import { threadsOf } from '../../main/docx/revisions/threads.ts'
import { saveCopy } from '../../main/docx/save.ts'
import { joinPartner } from '../../main/docx/write/splits.ts'
import * as build from '../support/docx.ts'
import { newParagraph, newTable } from './random-changes.ts'
import { judgeSavedCopies, saved } from './saved.ts'

const { p } = build
const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '的', '&', '<', '\t'), minLength: 1, maxLength: 5 })

const INLINES: ((text: string) => build.Content)[] = [
  String,
  build.bold,
  build.footnote,
  build.picture,
  build.equation,
  (text) => build.link('https://example.com', text),
  (text) => build.field('REF a', text),
  (text) => build.field('HYPERLINK "b"', text, build.field('PAGE', '1')),
  (text) => build.control('', text, build.bold(text)),
  (text) => build.control('<w:dataBinding w:xpath="/a" w:storeItemID="x"/>', text),
  (text) => build.inserted('Li', text, build.deleted('Wu', text), build.bold(text)),
  (text) => build.deleted('Li', text),
  (text) => build.commented('Li', 'Why', text),
  (text) => build.bookmark('mark', text),
  (text) => build.textBox(text),
]
const inlines = fc
  .array(fc.tuple(fc.constantFrom(...INLINES), text), { maxLength: 4 })
  .map((items) => () => items.map(([make, text]) => make(text)))
const BLOCKS: ((content: () => build.Content[]) => build.Content)[] = [
  (content) => p(...content()),
  (content) => build.heading(1, ...content()),
  (content) => build.pWith(`<w:rPr><w:del ${build.revision()}/></w:rPr>`, ...content()),
  (content) => build.pWith(`<w:rPr><w:ins ${build.revision()}/></w:rPr>`, ...content()),
  (content) => build.table([p(...content()), 'cell'], [build.cell('', 'one', p(...content()))]),
  (content) => build.control('', p(...content())),
]
const documents = fc
  .array(fc.tuple(fc.constantFrom(...BLOCKS), inlines), { minLength: 1, maxLength: 5 })
  .map((blocks) => blocks.map(([make, content]) => make(content)))

const KINDS = [
  'text',
  'text',
  'text',
  'format',
  'remark',
  'paragraph',
  'table',
  'delete',
  'type',
  'split',
  'join',
  'accept',
  'reject',
  'undo',
] as const
const steps = fc.array(
  fc.record({ kind: fc.constantFrom(...KINDS), a: fc.nat(), b: fc.nat(), c: fc.nat(), text, accepts: fc.boolean() }),
  { minLength: 3, maxLength: 14 },
)

type Step = typeof steps extends fc.Arbitrary<(infer Item)[]> ? Item : never

function take(review: Review, { kind, a, b, c, text, accepts }: Step) {
  const all = review.suggestions()
  const chosen = all[a % all.length]
  if (kind === 'accept') return chosen?.decision === 'pending' && review.accept(chosen)
  if (kind === 'reject' || kind === 'undo') {
    return (
      chosen && review.put([{ ...chosen, decision: kind === 'undo' ? 'pending' : 'rejected', acceptedAt: undefined }])
    )
  }
  const block = review.blocks()[a % review.blocks().length]
  if (!block) return
  const [start, end] = [b, c].map((offset) => offset % (block.text.length + 1)).sort((x, y) => x - y) as [
    number,
    number,
  ]
  if (touchesLocked(block, { start, end })) return
  const anchor = anchorAt(block, { start, end })
  const document = review.source as WordDocument
  const home = review.placeOf({ id: 0, op: { kind: 'remark', anchor } }).end
  const typed = (replacement: string): Op => ({ kind: 'text', anchor, replacement, home, pastAtoms: b % 3 === 0 })
  let next = joinPartner(document, block.id, 1)
  while (next && !review.block(next)) next = joinPartner(document, next, 1)
  if (kind === 'join' && !next) return
  const formats: Op[] = [
    { kind: 'format', anchor, format: { italic: true } },
    { kind: 'format', anchor, format: { italic: true, bold: false } },
    { kind: 'format', anchor, format: { italic: false } },
    { kind: 'paragraph', anchor, format: { alignment: 'right', indentFirstLine: 21, charactersFirstLine: 2 } },
    { kind: 'paragraph', anchor, format: { styleName: 'heading 2', headingLevel: 2 }, text: { italic: true } },
  ]
  const ops: Record<typeof kind, () => Op> = {
    text: () => ({ kind: 'text', anchor, replacement: c % 4 ? text : '' }),
    format: () => formats[(a + b + c) % formats.length]!,
    remark: () => ({ kind: 'remark', anchor }),
    paragraph: () => review.insertAfter(b % 5 ? block.id : null, [newParagraph(text)]),
    table: () => review.insertAfter(block.id, [newTable([text])]),
    delete: () => ({ kind: 'delete', blocks: [block.id] }),
    type: () => typed(c % 4 ? text : ''),
    split: () => typed([PARAGRAPH_BREAK, text + PARAGRAPH_BREAK, PARAGRAPH_BREAK.repeat(2) + text][c % 3]!),
    join: () => ({ kind: 'join', block: block.id, next: next! }),
  }
  const seen = { text: block.text, start, end }
  const suggestion: Suggestion = {
    id: all.length + 1,
    op: ops[kind](),
    seen,
    category: 'spell',
    reason: 'Why',
    source: ['type', 'split', 'join'].includes(kind) ? PERSON : 'model',
    decision: 'pending',
  }
  review.put([suggestion])
  return (accepts || b % 2) && review.accept(suggestion)
}

/** A split or a join changes which paragraph a text box is read after, so those come last. */
function boxesLast(blocks: readonly Block[], document: WordDocument) {
  const isBoxed = ({ owner, story }: Block) => Number(!!owner && story === 'body' && !!document.block(owner))
  return blocks.toSorted((a, b) => isBoxed(a) - isBoxed(b))
}

function italics(blocks: readonly Block[], view: Pick<Review, 'textRuns'>) {
  const inItalics = ({ id, text }: Block) =>
    view.textRuns(id).map(({ start, end, format }) => (format.italic ? text.slice(start, end) : ''))
  return blocks
    .flatMap(inItalics)
    .join('')
    .replace(/[\n\u2029]/g, '')
}

/** Line breaks count as paragraph ends, since one stands in for a split inside a link. */
function lines(blocks: readonly Block[], joins: Changes['joins'] = []) {
  const ended = blocks.map(({ id, text }) => (joins.some(({ block }) => block === id) ? text : `${text}\n`))
  return ended.join('').split(/[\n\u2029]/)
}

// Rejecting ours gives the original, and untouched parts keep their bytes: `saved` has the independent checker judge both.
test('after any decisions, both kinds of copy read as the review shows', async () => {
  const property = fc.asyncProperty(documents, steps, async (content, steps) => {
    const original = build.docx(...content, 'last', build.header('head'))
    const document = await openDocument(original, 'generated.docx')
    const review = new Review(document)
    for (const step of steps) take(review, step)
    const changes = review.changes({ comment: () => 'Why' })
    const shown = boxesLast(review.blocks(), document)
    for (const own of review
      .suggestions()
      .filter(({ source, decision }) => source === PERSON && decision === 'accepted'))
      if ('anchor' in own.op && review.block(own.op.anchor.block)) expect(review.stateOf(own)).toBe('accepted')
    for (const view of ['markup', 'final'] as const) new Preview(document).slice(0, view, () => changes)
    // Structure can need an empty paragraph that the review does not list.
    const losesMark = document.blocks.some(({ id }) => document.scanned(id)!.markDeleted)
    const reshaped = losesMark || changes.deletedBlocks.length + changes.insertions.length > 0
    const compared = (texts: string[]) => (reshaped ? texts.filter(Boolean) : texts)
    for (const marks of ['tracked', 'clean'] as const) {
      const { copy } = await saved(original, changes, { marks })
      const blocks = boxesLast(copy.blocks, copy)
      expect(compared(lines(blocks))).toEqual(compared(lines(shown, changes.joins)))
      expect(italics(blocks, copy)).toEqual(italics(shown, review))
      expect(marks === 'clean' && copy.stories.some(({ authors }) => authors.has('Stet'))).toBe(false)
    }

    review.put(
      review.suggestions().map((suggestion) => ({ ...suggestion, decision: 'pending', acceptedAt: undefined })),
    )
    expect((await saved(original, review.changes(), { marks: 'clean' })).receipt.changedParts).toEqual([])
  })
  await fc.assert(property, {
    seed: Number(process.env.STET_SEED ?? 1),
    numRuns: Number(process.env.STET_FUZZ_ROUNDS ?? 120),
  })
})

const ofOthers = fc.record({
  kind: fc.constantFrom('verdict', 'comment', 'reply', 'resolve'),
  a: fc.nat(),
  b: fc.nat(),
  text,
})

test('verdicts and threads, mixed with every other op, leave exactly what settling and replying by hand would', async () => {
  const mixed = fc.tuple(steps, fc.array(fc.tuple(fc.nat(), ofOthers), { minLength: 1, maxLength: 6 }))
  const property = fc.asyncProperty(documents, mixed, async (content, [own, others]) => {
    const document = await openDocument(build.docx(...content, 'last', build.header('head')), 'generated.docx')
    const base = { seen: { text: '', start: 0, end: 0 }, category: 'format', reason: '', decision: 'pending' } as const
    const fromFile: Op[] = [
      ...revisionsOf(document).map((revision): Op => ({ kind: 'resolve', revision })),
      ...threadsOf(document).map((thread): Op => ({ kind: 'thread', thread, posts: [], resolved: false })),
    ]
    const review = new Review(
      document,
      fromFile.map((op, i) => ({ ...base, id: 1000 + i, op, source: 'file' })),
    )
    const verdicts = new Map<string, Verdict>()
    const takeOther = ({ kind, a, b, text }: (typeof others)[number][1]) => {
      const post = { text: `Said ${text}`, date: '2030-01-01T00:00:00Z', source: PERSON }
      const threads = [...review.others(), ...review.suggestions()].filter(({ op }) => isThread(op))
      const thread = threads[a % threads.length]
      const block = review.blocks()[a % review.blocks().length]
      if (kind === 'verdict') {
        const author = ['Li', 'Wu', 'Other'][a % 3]!
        const theirs = review.others().filter(({ op }) => op.kind === 'resolve' && op.revision.author === author)
        verdicts.set(author, b % 3 ? 'reject' : 'accept')
        review.put(theirs.map((each) => ({ ...each, decision: b % 3 ? 'rejected' : 'accepted' })))
      } else if (kind === 'comment' && block?.story === 'body' && !block.inTextBox) {
        const anchor = anchorAt(block, { start: b % (block.text.length + 1), end: block.text.length })
        const reach = b % 2 ? { blocks: 1, end: b % 5 } : undefined
        const op: Op = { kind: 'comment', anchor, reach, posts: [post], resolved: false }
        review.accept({ ...base, id: review.suggestions().length + 1, op, source: PERSON })
      } else if (kind !== 'comment' && thread && isThread(thread.op)) {
        const change = kind === 'reply' ? { posts: [...thread.op.posts, post] } : { resolved: true }
        review.put([{ ...thread, op: { ...thread.op, ...change }, decision: 'accepted' }])
      }
    }
    own.forEach((step, i) => {
      take(review, step)
      for (const [at, other] of others) if (at % own.length === i) takeOther(other)
    })
    const changes = review.changes({ comment: () => 'Reason', person: 'Ann' })
    for (const view of ['markup', 'final'] as const) new Preview(document).slice(0, view, () => changes)
    const copyOf = async (wanted: Changes, marks: 'tracked' | 'clean') =>
      openDocument((await saveCopy(document, wanted, { author: 'Stet', marks })).bytes, 'copy.docx')

    const pending = await copyOf({ ...changes, verdicts: [] }, 'tracked')
    const said = (posts: { text: string }[], resolved: boolean) =>
      `${posts.map(({ text }) => text).join('|')} ${resolved}`
    const shown = [...review.others(), ...review.suggestions().filter(({ decision }) => decision === 'accepted')]
      .flatMap((each) => review.show(each).thread ?? [])
      .map(({ posts, resolved }) => said(posts, resolved))
    const threads = threadsOf(pending).filter(({ author }) => author !== 'Stet')
    expect(threads.map((thread) => said([thread, ...thread.replies], thread.resolved)).sort()).toEqual(shown.sort())

    // A table of ours keeps a paragraph from joining the next. The receipt refuses that copy, as it should.
    const blocksJoin = ({ after, content }: Changes['insertions'][number]) =>
      content.some(({ kind }) => kind === 'table') &&
      document
        .scanned(after ?? '')
        ?.paragraphs.at(-1)!
        .source.startsWith('<w:p><w:pPr><w:rPr><w:ins')
    if (verdicts.get('Other') === 'reject' && changes.insertions.some(blocksJoin)) return
    const byHand = await openDocument(await settledCopy(pending, ({ author }) => verdicts.get(author)), 'by-hand.docx')
    for (const marks of ['tracked', 'clean'] as const)
      expect(lines((await copyOf(changes, marks)).blocks).filter(Boolean)).toEqual(lines(byHand.blocks).filter(Boolean))
  })
  await fc.assert(property, {
    seed: Number(process.env.STET_SEED ?? 1),
    numRuns: Number(process.env.STET_FUZZ_ROUNDS ?? 60),
  })
})

judgeSavedCopies()
