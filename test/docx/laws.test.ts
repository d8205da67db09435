import fc from 'fast-check'
import { expect, test } from 'vitest'
import { touchesLocked, type Block } from '../../main/core/block.ts'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import type { Op } from '../../main/core/edit/op.ts'
import { Review } from '../../main/core/edit/review.ts'
import type { Suggestion } from '../../main/core/edit/suggestion.ts'
import { openDocument } from '../../main/docx/document.ts'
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
  const ops: Record<typeof kind, () => Op> = {
    text: () => ({ kind: 'text', anchor, replacement: c % 4 ? text : '' }),
    format: () => ({ kind: 'format', anchor, format: { italic: true } }),
    remark: () => ({ kind: 'remark', anchor }),
    paragraph: () => review.insertAfter(b % 5 ? block.id : null, [newParagraph(text)]),
    table: () => review.insertAfter(block.id, [newTable([text])]),
    delete: () => ({ kind: 'delete', blocks: [block.id] }),
  }
  const seen = { text: block.text, start, end }
  const suggestion: Suggestion = {
    id: all.length + 1,
    op: ops[kind](),
    seen,
    category: 'spell',
    reason: 'Why',
    source: 'model',
    decision: 'pending',
  }
  review.put([suggestion])
  return (accepts || b % 2) && review.accept(suggestion)
}

/** The italic text of each paragraph that has any. */
function italics(blocks: readonly Block[], view: Pick<Review, 'textRuns'>) {
  const inItalics = ({ id, text }: Block) =>
    view.textRuns(id).map(({ start, end, format }) => (format.italic ? text.slice(start, end) : ''))
  return blocks.map((block) => inItalics(block).join('')).filter(Boolean)
}

// Rejecting ours gives the original, and untouched parts keep their bytes: `saved` has the independent checker judge both.
test('after any decisions, both kinds of copy read as the review shows', async () => {
  const property = fc.asyncProperty(documents, steps, async (content, steps) => {
    const original = build.docx(...content, 'last', build.header('head'))
    const review = new Review(await openDocument(original, 'generated.docx'))
    for (const step of steps) take(review, step)
    const changes = review.changes({ comment: () => 'Why' })
    // Structure can need an empty paragraph that the review does not list.
    const reshaped = changes.deletedBlocks.length + changes.insertions.length > 0
    const compared = (texts: string[]) => (reshaped ? texts.filter(Boolean) : texts)
    for (const marks of ['tracked', 'clean'] as const) {
      const { texts, copy } = await saved(original, changes, { marks })
      expect(compared(texts)).toEqual(compared(review.blocks().map((block) => block.text)))
      expect(italics(copy.blocks, copy)).toEqual(italics(review.blocks(), review))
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

judgeSavedCopies()
