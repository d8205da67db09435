import { Review } from '../../core/edit/review.ts'
import type { WordDocument } from '../../docx/document.ts'
import { embeddedDocuments } from '../../docx/read/embedded.ts'

/** Beyond any real suggestion's, and the same each time, since the questions' ids come from it. */
const FIRST_ID = 1_000_000_000

/** The text as Word would show it: exam sites export a bank as a web page inside an empty document. */
export function withEmbedded(document: WordDocument, review: Review): { view: Review; unreadable: string[] } {
  if (document.unread.embeddedChunks === 0) return { view: review, unreadable: [] }
  const view = new Review(document, review.suggestions())
  const embedded = embeddedDocuments(document)
  // Each goes straight after its paragraph, so the later ones go in first.
  for (const [at, { after, content }] of [...embedded.entries()].reverse()) {
    if (!content?.length) continue
    view.accept({
      id: FIRST_ID + at,
      op: view.insertAfter(after, content),
      seen: { text: '', start: 0, end: 0 },
      category: 'format',
      reason: '',
      source: 'embedded',
      decision: 'pending',
    })
  }
  return { view, unreadable: embedded.filter(({ content }) => !content).map(({ name }) => name) }
}
