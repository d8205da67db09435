import { z } from 'zod'
import type { Margins, ParagraphChange, TextFormat } from '../format.ts'
import type { Revision } from '../revision.ts'
import type { Thread } from '../thread.ts'
import type { Anchor } from './anchor.ts'
import type { NewContent } from './changes.ts'

const piece = z.object({ source: z.int(), start: z.int(), end: z.int() })
const anchor: z.ZodType<Anchor> = z.object({
  block: z.string(),
  covered: z.array(piece),
  before: piece.nullable(),
  after: piece.nullable(),
})
const format: z.ZodType<TextFormat> = z.looseObject({})
const paragraph: z.ZodType<ParagraphChange> = z.looseObject({})
const margins: z.ZodType<Margins> = z.record(z.string(), z.number().optional())
const content = z.custom<NewContent>((value) =>
  ['paragraph', 'table'].includes((value as NewContent | null)?.kind ?? ''),
)
const revision = z.custom<Revision>((value) => typeof (value as Revision | null)?.mark === 'number')
const thread = z.custom<Thread>((value) => typeof (value as Thread | null)?.id === 'string')
/** What this review has said in a thread, oldest first. */
const posts = z.array(z.object({ text: z.string(), date: z.string(), source: z.string() }))

/** An op as it is stored. A new kind needs a migration, even an empty one, so that an older Stet refuses the database. */
export const opSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('text'),
    anchor,
    replacement: z.string(),
    format: format.optional(),
    /** Set on a person's edit, which is never outdated: its offset in the original, for when its neighbours are gone. */
    home: z.int().optional(),
    pastAtoms: z.boolean().optional(),
    /** What goes with the new text, as an indent does with the loss of the spaces that stood for it. */
    paragraph: paragraph.optional(),
  }),
  z.object({ kind: z.literal('remark'), anchor }),
  z.object({ kind: z.literal('format'), anchor, format }),
  /** `text` is laid over the whole paragraph. */
  z.object({ kind: z.literal('paragraph'), anchor, format: paragraph, text: format.optional() }),
  z.object({
    kind: z.literal('insert'),
    /** A block or a table; null is the start of the body. */
    after: z.string().nullable(),
    items: z.array(z.object({ order: z.string(), content })),
  }),
  z.object({ kind: z.literal('delete'), blocks: z.array(z.string()) }),
  z.object({ kind: z.literal('join'), block: z.string(), next: z.string() }),
  z.object({ kind: z.literal('margins'), margins }),
  z.object({ kind: z.literal('paper'), paper: z.object({ width: z.number(), height: z.number() }) }),
  /** Another author's revision. The decision on it is its verdict. */
  z.object({ kind: z.literal('resolve'), revision }),
  z.object({ kind: z.literal('thread'), thread, posts, resolved: z.boolean() }),
  z.object({
    kind: z.literal('comment'),
    anchor,
    /** Where it ends if not in its own block: how many blocks further on, and at which offset of the original there. */
    reach: z.object({ blocks: z.int(), end: z.int() }).optional(),
    posts,
    resolved: z.boolean(),
  }),
])

export type Op = z.infer<typeof opSchema>
/** One that stands in a block's text. The others change the structure. */
export type AnchoredOp = Extract<Op, { anchor: Anchor }>
export type StructuralOp = Exclude<Op, AnchoredOp>
