import { writeFileSync } from 'node:fs'
import { expect, test } from '../support/app.ts'
import { docxFiles, p, zip } from '../support/docx.ts'

test('the page ahead of the scan gives way to the refusal of a damaged file, and to the pages of a sound one', async ({
  launch,
  scratch,
}) => {
  const files = docxFiles(...Array.from({ length: 5500 }, (_, i) => p(`Clause ${i}. ${'It is agreed. '.repeat(85)}`)))
  const body = String(files['word/document.xml']).replace('Clause 5499.', '<w:t>')
  writeFileSync(scratch('damaged.docx'), zip({ ...files, 'word/document.xml': body }))
  writeFileSync(scratch('sound.docx'), zip(files))
  const app = await launch()
  const { page } = app

  await app.drop(scratch('damaged.docx'))
  await expect(page.getByText('Cannot open damaged.docx')).toBeVisible()
  await expect(page.locator('.workbench')).toHaveCount(0)

  await app.open(scratch('sound.docx'))
  await expect(page.locator('.pages-host .sheet p').first()).toContainText('Clause 0.')
  await expect(page.locator('.pages-beginning')).toHaveCount(0)
})
