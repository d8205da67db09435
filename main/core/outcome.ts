import type { Bilingual } from './wording.ts'

/** What became of one block under one checker. A block with no outcome has not been read yet. */
export type Outcome = { state: 'checked' } | { state: 'failed' | 'skipped'; code: string; message: Bilingual }
