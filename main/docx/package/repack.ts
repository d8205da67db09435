import type { Package } from './package.ts'
import { deflatedEntry, JANUARY_1980, storedEntry, writeZip } from './zip-writer.ts'

/**
 * The package with these parts put in, or taken out where null. Every other entry is copied still compressed.
 * `parts` is emptied, so that its memory is free for reading back.
 */
export async function repack(
  files: Package,
  parts: Map<string, Buffer | null>,
  { stored = false, undated = false } = {},
): Promise<Buffer> {
  const entries = new Map(
    files.entries.map((entry) => [entry.name, undated ? { ...entry, modified: JANUARY_1980 } : entry]),
  )
  const deflating = [...parts].flatMap(([part, data]) => {
    const name = files.entry(part)?.name ?? part
    if (!data) entries.delete(name)
    return data ? (stored ? Promise.resolve(storedEntry(name, data)) : deflatedEntry(name, data)) : []
  })
  parts.clear()
  for (const entry of await Promise.all(deflating)) entries.set(entry.name, entry)
  return writeZip([...entries.values()])
}
