import { z } from 'zod'

export const WRAP_TYPES = [
  'inline',
  'topBottom',
  'square',
  'none',
  'tight',
  'through',
  'behindText',
  'inFrontOfText',
] as const

/** Word's largest page side, in points. */
export const MAX_LENGTH = 1584
const MAX_COLUMNS = 63
const length = z.number().min(0).max(MAX_LENGTH)
const offset = z.number().min(-MAX_LENGTH).max(MAX_LENGTH)

export const runSchema = z.object({
  text: z.string().nullish(),
  rStyle: z.string().nullish(),
  url: z.string().nullish().describe('A picture, in place of text: data:image/… or a file in the task folder'),
  width: length.nullish(),
  height: length.nullish(),
  left: offset.nullish(),
  top: offset.nullish(),
  wrapType: z.enum(WRAP_TYPES).nullish(),
  altText: z.string().nullish(),
  formula: z.string().nullish().describe('An equation in LaTeX, without dollar signs; in place of text'),
  formulaError: z.string().nullish().describe('Given by a read where an equation stands'),
})

const cellParagraphSchema = z.object({
  pStyle: z.string().nullish(),
  runs: z.array(runSchema).nullish(),
  text: z.string().nullish(),
  rStyle: z.string().nullish(),
})

const cellSchema = z.object({
  cStyle: z.string().nullish(),
  text: z.string().nullish(),
  rStyle: z.string().nullish(),
  paragraphs: z.array(cellParagraphSchema).nullish(),
  omitted: z.boolean().optional().describe('Given by a read for a cell outside its range'),
})

const tableSchema = z.object({
  rows: z.int().min(1),
  columns: z.int().min(1).max(MAX_COLUMNS),
  cells: z.array(z.array(cellSchema)).describe('rows × columns; a cell covered by a merge is {}'),
  tStyle: z.string().nullish(),
  columnWidths: z.array(length).nullish(),
  rowHeights: z.array(z.union([length, z.array(length)])).nullish(),
  rowHeightRules: z.array(z.int().min(0).max(2)).nullish(),
})

/** The items are checked in styles.ts, which can name the position that is wrong. */
export const stylesSchema = z.record(
  z.string(),
  z.array(z.unknown().meta({ anyOf: ['string', 'number', 'boolean'].map((type) => ({ type })) })),
)

export const docxJsonSchema = z.looseObject({
  paragraphs: z.array(
    z.object({
      pStyle: z.string().nullish(),
      runs: z.array(runSchema).nullish(),
      tables: z.array(tableSchema).nullish(),
    }),
  ),
  styles: stylesSchema.default({}),
})

export type RunJson = z.infer<typeof runSchema>
export type CellParagraphJson = z.infer<typeof cellParagraphSchema>
export type CellJson = z.infer<typeof cellSchema>
export type TableJson = z.infer<typeof tableSchema>
export type StylesJson = z.infer<typeof stylesSchema>
export type DocxJson = z.infer<typeof docxJsonSchema>
