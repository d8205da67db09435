import type { BlockId } from '../../core/block.ts'
import type { DocumentSource } from '../../core/document.ts'
import type { Finding } from '../../core/edit/suggestion.ts'
import { toProblem, type Problem } from '../../core/errors.ts'
import { DOCUMENT_CHECKS, type DocumentCheckOptions } from './document/index.ts'
import { ParagraphChecker } from './paragraphs.ts'
import type { SkipCode } from './prose.ts'
import type { ProseOptions } from './rules.ts'

export interface CheckRequest {
  /** Ids of the whole-document checks to run. */
  checks: string[]
  options: DocumentCheckOptions
  /** The paragraphs to read for spelling and grammar. */
  blocks: BlockId[]
  /** How many of them, from the first, are read before the whole-document checks. */
  urgent: number
  prose: ProseOptions
}

export type CheckResult =
  | { kind: 'document'; check: string; findings: Finding[] }
  | { kind: 'document-failed'; check: string; problem: Problem }
  | { kind: 'paragraphs'; findings: Finding[]; blocks: { id: BlockId; skip?: SkipCode }[] }

const BATCH_MILLISECONDS = 300
const BATCH_BLOCKS = 1000
const URGENT_BATCH_BLOCKS = 10

/** Reads the urgent paragraphs, runs the whole-document checks, which find the gravest faults, and reads the rest. */
export async function* runChecks(document: DocumentSource, request: CheckRequest): AsyncGenerator<CheckResult> {
  const checker = new ParagraphChecker(document, request.prose)
  yield* readParagraphs(document, checker, request.blocks.slice(0, request.urgent), URGENT_BATCH_BLOCKS)
  for (const check of DOCUMENT_CHECKS.filter(({ id }) => request.checks.includes(id))) {
    try {
      yield { kind: 'document', check: check.id, findings: check.run(document, request.options) }
    } catch (error) {
      yield { kind: 'document-failed', check: check.id, problem: toProblem(error) }
    }
  }
  yield* readParagraphs(document, checker, request.blocks.slice(request.urgent), BATCH_BLOCKS)
}

async function* readParagraphs(
  document: DocumentSource,
  checker: ParagraphChecker,
  blocks: readonly BlockId[],
  batchBlocks: number,
): AsyncGenerator<CheckResult> {
  for (let next = 0; next < blocks.length;) {
    const batch: CheckResult = { kind: 'paragraphs', findings: [], blocks: [] }
    const due = performance.now() + BATCH_MILLISECONDS
    while (next < blocks.length && batch.blocks.length < batchBlocks && performance.now() < due) {
      const id = blocks[next++]!
      const result = await checker.check(document.block(id)!)
      batch.blocks.push(typeof result === 'string' ? { id, skip: result } : { id })
      if (typeof result !== 'string') for (const finding of result) batch.findings.push(finding)
    }
    yield batch
  }
}
