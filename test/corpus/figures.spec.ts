import { globSync, readFileSync } from 'node:fs'
import { noChanges } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import type { Slice } from '../../main/docx/preview/types.ts'
import { expect, test } from '../support/app.ts'
import { highlighted } from '../support/pages.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'

function kindsOn({ marks, pictures }: Slice): string[] {
  const shapes = marks.flatMap((mark) => (mark.kind === 'figure' ? mark.figure.shapes : []))
  return shapes.flatMap(({ chart, missing, picture }) => {
    if (missing) return `box: ${missing.what} ${missing.format ?? ''}`.trim()
    if (picture === undefined) return chart ? 'chart' : []
    return pictures[picture]!.mediaType.endsWith('mf') ? 'metafile' : 'picture'
  })
}

for (const folder of ['corpus', 'real']) {
  test(`the window draws every metafile and chart of the ${folder} files`, async ({ launch }) => {
    test.skip(!hasShared, NO_SHARED)
    test.setTimeout(600_000)
    const app = await launch()
    const counts: Record<string, number> = {}
    for (const name of globSync('**/*.do[ct][xm]', { cwd: shared(folder), exclude: ['refuse/**'] })) {
      const path = shared(folder, name)
      const preview = new Preview(await openDocument(readFileSync(path), name))
      let isOpen = false
      for (const index of preview.layout().papers.keys()) {
        const kinds = kindsOn(preview.slice(index, 'markup', noChanges))
        for (const kind of kinds) counts[kind] = (counts[kind] ?? 0) + 1
        if (!kinds.includes('metafile') && !kinds.includes('chart')) continue
        if (!isOpen) await app.open(path).then(() => app.page.locator('.sheet').first().waitFor())
        isOpen = true
        await highlighted(app.page, 'spell', index + 1)
        const sheet = app.page.locator(`[data-page="${index + 1}"]`)
        await expect(sheet.locator('img:not([src]), .chart:not([width])')).toHaveCount(0)
        await sheet
          .locator('img')
          .evaluateAll((all: HTMLImageElement[]) => Promise.allSettled(all.map((i) => i.decode())))
        const boxes = kinds.filter((kind) => kind.startsWith('box')).length
        expect.soft(await sheet.locator('.missing').count(), `${name}, page ${index + 1}`).toBe(boxes)
      }
    }
    console.log(folder, counts)
    expect(counts.metafile).toBeGreaterThan(0)
  })
}
