import { z } from 'zod'

const text = z.string().trim().min(1)
const texts = z.union([text, z.array(text).min(1)])
const bound = z.int().min(0).optional()
const range = z.strictObject({ min: bound, max: bound })

export const testSchema = z.strictObject({
  name: text.describe('What the test is called in the results. No two may be the same.'),
  section: texts
    .optional()
    .describe('Test only the text under this heading. With a list, under any of these headings.'),
  every_section: z
    .union([z.boolean(), z.int().min(1).max(9)])
    .optional()
    .describe('Test each section by itself: the main ones (true), or those of one heading level.'),
  characters: range.optional().describe('The length in characters, without white space or markup.'),
  words: range.optional().describe('The length in words. Each Chinese character counts as one.'),
  contains: texts.optional().describe('Words or phrases that must all appear.'),
  excludes: texts.optional().describe('Words or phrases that must not appear.'),
  pattern: z.string().min(1).optional().describe('A JavaScript regular expression. Put it in single quotes.'),
  count: range.optional().describe('How often the pattern may match.'),
  replace: z.string().optional().describe('Suggests this for each match of the pattern. $1 is its first group.'),
  substitute: z.record(text, z.string()).optional().describe('Words to avoid, each with what to suggest in its place.'),
  ignore_case: z.boolean().optional().describe('By default words ignore case and patterns do not.'),
  house_style: text
    .optional()
    .describe('The formatting must keep to this: own, a preset, or the path of a style file or a template.'),
  message: text.optional().describe('Your own explanation, shown with each finding.'),
  review: text.optional().describe('A criterion in prose, judged by a model.'),
  observed: text.optional().describe('The scale of what was observed, such as "12 participants".'),
  thread: text.optional().describe('One thing for the reviewer to follow through all sections.'),
})

export const fileSchema = z.strictObject({ tests: z.array(testSchema).min(1) })

export type Range = z.infer<typeof range>
export type TestKeys = z.infer<typeof testSchema>

/** A test, with the line of the file on which it starts, and that file's folder. */
export type WritingTest = TestKeys & { line: number; folder?: string }

export const DETERMINISTIC_KEYS = ['characters', 'words', 'contains', 'excludes', 'pattern', 'substitute'] as const

export function listOf(value: string | string[] | undefined): string[] {
  return [value ?? []].flat()
}

/** `(?i)` is how other dialects ask to ignore case. Throws a SyntaxError for a bad pattern. */
export function compilePattern(pattern: string, ignoreCase = false): RegExp {
  const source = pattern.replace(/^\(\?i\)/, '')
  const flags = ignoreCase || source !== pattern ? 'gi' : 'g'
  try {
    return new RegExp(source, `${flags}u`)
  } catch {
    // Unicode mode refuses needless escapes such as \- and \", which other dialects allow.
    return new RegExp(source.replace(/\\([^])/gu, unescapeIfNeedless), `${flags}u`)
  }
}

function unescapeIfNeedless(escape: string, character: string): string {
  return /[\p{L}\d]/u.test(character) ? escape : `\\u{${character.codePointAt(0)!.toString(16)}}`
}
