import { join } from 'node:path'
import { readInLibreOffice } from './libreoffice.ts'
import { withApp } from './measuring.ts'
import { shared } from './shared.ts'

/**
 * Reviews real documents as `stet review` does, and has one LibreOffice reject all changes in original and copy.
 * Gives, for each file whose notes or text then differ, the first place where they do.
 */
export function differencesAfterRejecting(names: string[]) {
  return withApp(async ({ service }, folder) => {
    const paths: string[] = []
    for (const name of names) {
      const [path, out] = [shared('real', name), join(folder, name)]
      const { id: session } = await service.call('document.open', { path })
      await service.call('checks.run', { session, level: 'expert' })
      await service.call('save.copy', { session, out, include: 'undecided', comments: true })
      await service.call('document.close', { session })
      paths.push(path, out)
    }
    const read = await readInLibreOffice(paths.map((path) => [path, 'notes-then-reject']))
    const differences: Record<string, { original?: string; copy?: string } | 'another order'> = {}
    for (const [i, name] of names.entries()) {
      const [original, copy] = [read[2 * i]!, read[2 * i + 1]!]
      const at = [...original, undefined].findIndex((line, j) => line !== copy[j])
      const isReordered = original.toSorted().join('\n') === copy.toSorted().join('\n')
      if (at >= 0 && at <= original.indexOf('FRAMES'))
        differences[name] = isReordered ? 'another order' : { original: original[at], copy: copy[at] }
    }
    return differences
  })
}
