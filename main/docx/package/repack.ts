import type { Package } from './package.ts'
import { deflatedEntry, writeZip } from './zip-writer.ts'

/**
 * The package with these parts put in, or taken out where null. Every other entry is copied still compressed.
 * `parts` is emptied, so that its memory is free for reading back.
 */
export async function repack(files: Package, parts: Map<string, Buffer | null>): Promise<Buffer> {
  const entries = new Map(files.entries.map((entry) => [entry.name, entry]))
  const deflating = [...parts].flatMap(([part, data]) => {
    const name = files.entry(part)?.name ?? part
    if (!data) entries.delete(name)
    return data ? deflatedEntry(name, data) : []
  })
  parts.clear()
  for (const entry of await Promise.all(deflating)) entries.set(entry.name, entry)
  return writeZip([...entries.values()])
}
