import type { Place } from '../../core/block.ts'
import { EditedDocument } from '../../core/edit/edited-document.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import { openDocument } from '../../docx/document.ts'
import { readInputFile } from '../../platform/files.ts'
import { serveJob } from '../../platform/worker.ts'
import { collectFacts } from './document/facts.ts'
import type { DocumentCheckOptions } from './document/options.ts'

export interface FactsJob {
  path: string
  name: string
  edits: Suggestion[]
  options: DocumentCheckOptions
}

await serveJob(async function* ({ path, name, edits, options }: FactsJob) {
  const document = new EditedDocument(await openDocument(await readInputFile(path), name), edits)
  const back = <Item extends { places: Place[] }>(item: Item): Item => ({
    ...item,
    places: item.places.map((place) => document.placeBack(place)),
  })
  yield collectFacts(document, options).map((fact) => back({ ...fact, conflicts: fact.conflicts.map(back) }))
})
