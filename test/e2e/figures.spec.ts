import { writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import type { Locator } from '@playwright/test'
import { expect, test } from '../support/app.ts'
import * as w from '../support/docx.ts'
import * as f from '../support/figures.ts'

const RED = '<spPr><a:solidFill><a:srgbClr val="FF0000"/></a:solidFill></spPr>'

const redShare = (picture: Locator) =>
  picture.evaluate((source: HTMLImageElement) => {
    const context = new OffscreenCanvas(100, 100).getContext('2d')!
    context.drawImage(source, 0, 0, 100, 100)
    const pixels = new Uint32Array(context.getImageData(0, 0, 100, 100).data.buffer)
    return pixels.filter((pixel) => pixel === 0xff0000ff).length / pixels.length
  })

test('metafiles, charts, equations and a page number look as in Word', async ({ launch, scratch }) => {
  const number = w.textBox('7').xml.replace(/<wps:bodyPr[^>]*?(\/?)>/, '<wps:bodyPr wrap="none"$1>')
  const centred = '<wp:positionH relativeFrom="margin"><wp:align>center</wp:align></wp:positionH><wp:wrapNone/>'
  const tab = w.raw('<w:r><w:tab/></w:r>')
  const display = (text: string) => w.p(w.wrap('<m:oMathPara>', [w.equation(text)], '</m:oMathPara>'))
  const files = w.docxFiles(
    w.p(f.pictureFrom('plain', 'a.wmf'), f.pictureFrom('packed', 'a.wmz'), f.pictureFrom('cut', 'cut.wmf')),
    w.p(f.chartFrom('bars'), f.diagram),
    display('a b'),
    display(Array(30).fill('total').join('+')),
    display('x'.repeat(150)),
    w.p(w.raw(number.replace('<wp:inline>', `<wp:anchor>${centred}`).replace('</wp:inline>', '</wp:anchor>'))),
    w.pWith('<w:jc w:val="center"/>', `Page 8${' '.repeat(60)}`),
    w.pWith(
      '<w:tabs><w:tab w:val="left" w:pos="400"/><w:tab w:val="right" w:pos="8000"/></w:tabs><w:jc w:val="center"/>',
      '1',
      tab,
      w.bold('Scope'),
      tab,
      '3',
    ),
    ...['Upper', 'Lower'].map((text) => w.pWith('<w:pBdr><w:bottom w:val="single" w:sz="6"/></w:pBdr>', text)),
  )
  const path = scratch('figures.docx')
  writeFileSync(
    path,
    w.zip({
      ...files,
      ...f.DIAGRAM_PARTS,
      'word/a.wmf': f.redMetafile(),
      'word/a.wmz': gzipSync(f.redMetafile()),
      'word/cut.wmf': f.redMetafile().subarray(0, 12),
      'word/bars.xml': f.chartPart(f.plot('bar', f.series('Spring', [3, 2, 3], RED))),
    }),
  )
  const app = await launch()
  const { page } = app
  await app.open(path)

  await expect(page.locator('.missing')).toHaveAttribute('aria-label', 'Picture that cannot be shown here (WMF)')
  for (const i of [0, 1]) await expect.poll(() => redShare(page.locator('.sheet img').nth(i))).toBeGreaterThan(0.9)
  await expect.poll(() => redShare(page.getByRole('img', { name: 'Rain <mm>' }))).toBeGreaterThan(0.05)
  await expect(page.locator('[data-caption="Plan"]')).toBeVisible()

  const boxOf = async (locator: Locator) => (await locator.boundingBox())!
  const [short, long] = [page.locator('p[data-block="body:2"]'), page.locator('p[data-block="body:3"]')]
  const line = await boxOf(short)
  const [a, b] = [await boxOf(short.locator('mi').first()), await boxOf(short.locator('mi').last())]
  expect(b.x - a.x - a.width).toBeGreaterThan(2)
  expect(line.height).toBeCloseTo((await boxOf(short.locator('.display'))).height, 0)
  expect((await boxOf(long)).height).toBeGreaterThan(1.5 * line.height)
  const edges = await page.locator('math').evaluateAll((all) => all.map((math) => math.getBoundingClientRect().right))
  expect(Math.max(...edges)).toBeLessThanOrEqual(line.x + line.width + 1)

  for (const label of [page.locator('.box').getByText('7'), page.getByText('Page 8')]) {
    const { x, width } = await boxOf(label)
    expect(Math.abs(x + width / 2 - line.x - line.width / 2)).toBeLessThan(2)
  }
  expect((await boxOf(page.locator('.sheet').getByText('Scope'))).x).toBeLessThan(line.x + line.width / 4)
  await expect(page.locator('.sheet p', { hasText: 'Upper' })).toHaveCSS('border-bottom-style', 'none')
  await expect(page.locator('.sheet p', { hasText: 'Lower' })).toHaveCSS('border-bottom-style', 'solid')
})
