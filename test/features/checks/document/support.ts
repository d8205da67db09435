import { describe, expect, test } from 'vitest'
import type { DocumentSource } from '../../../../main/core/document.ts'
import type { Finding } from '../../../../main/core/edit/suggestion.ts'
import {
  DOCUMENT_CHECKS,
  documentCheckSettings,
  type DocumentCheckOptions,
} from '../../../../main/features/checks/document/index.ts'
import { documentOf, table, type Content } from '../../../support/docx.ts'

export const defaults = documentCheckSettings.schema.parse({})

export function runCheck(id: string, document: DocumentSource, options: Partial<DocumentCheckOptions> = {}) {
  return DOCUMENT_CHECKS.find((check) => check.id === id)!.run(document, { ...defaults, ...options })
}

/** What the default level shows: remarks on style wait for the expert's. */
export async function cardsOf(id: string, content: Content[], options?: Partial<DocumentCheckOptions>) {
  return runCheck(id, await documentOf(...content), options).filter(({ category }) => category !== 'style')
}

/** The flagged text, and "→ fix" where there is one. */
export function shown(document: DocumentSource, { block, start, end, replacement }: Finding) {
  return document.block(block)!.text.slice(start, end) + (replacement === null ? '' : ` → ${replacement}`)
}

/** A table from rows such as "a | b | c". */
export const grid = (...rows: string[]) => table(...rows.map((row) => row.split('|').map((text) => text.trim())))

/** A document, then all that the check must flag in it. With nothing after it, it is a trap. */
type Case = [content: Content | Content[], ...flagged: string[]]

export function cases(id: string, list: Case[], options?: Partial<DocumentCheckOptions>) {
  describe(id, () => {
    for (const [content, ...flagged] of list) {
      const parts = [content].flat()
      const words = parts
        .map((part) => (typeof part === 'string' ? part : part.xml.replace(/(<[^>]*>)+/g, ' ')))
        .join(' ¶ ')
      test(`${flagged.length > 0 ? 'flags' : 'leaves'} ${words.slice(0, 110)}`, async () => {
        const document = await documentOf(...parts)
        expect(runCheck(id, document, options).map((finding) => shown(document, finding))).toEqual(flagged)
      })
    }
  })
}
