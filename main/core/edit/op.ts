import { z } from 'zod'
import type { Margins, TextFormat } from '../format.ts'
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
const margins: z.ZodType<Margins> = z.record(z.string(), z.number().optional())
const content = z.custom<NewContent>((value) =>
  ['paragraph', 'table'].includes((value as NewContent | null)?.kind ?? ''),
)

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
  }),
  z.object({ kind: z.literal('remark'), anchor }),
  z.object({ kind: z.literal('format'), anchor, format }),
  z.object({
    kind: z.literal('insert'),
    /** A block or a table; null is the start of the body. */
    after: z.string().nullable(),
    items: z.array(z.object({ order: z.string(), content })),
  }),
  z.object({ kind: z.literal('delete'), blocks: z.array(z.string()) }),
  z.object({ kind: z.literal('join'), block: z.string(), next: z.string() }),
  z.object({ kind: z.literal('margins'), margins }),
])

export type Op = z.infer<typeof opSchema>
/** One that stands in a block's text. The others change the structure. */
export type AnchoredOp = Extract<Op, { anchor: Anchor }>
export type StructuralOp = Exclude<Op, AnchoredOp>
