import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { modelFolder } from '../../main/features/thorough/models/folders.ts'
import { expect, test } from '../support/app.ts'
import { docx, p } from '../support/docx.ts'
import { installModels, startMirror, TEST_MODELS } from '../support/thorough.ts'

test('the thorough check is offered with its size, fails aloud, and once chosen reads the next file too', async ({
  launch,
  scratch,
}) => {
  test.setTimeout(30 * 60_000)
  await installModels(['zh'])
  const mirror = await startMirror((_, response) => response.writeHead(503).end())
  const [first, second, models] = [scratch('first.docx'), scratch('second.docx'), scratch('models')]
  writeFileSync(first, docx(p('这项工作得到了各级领导的高度重和大力支持。')))
  writeFileSync(second, docx(p('我们必须采取有效的措施来了保护环境。')))
  mkdirSync(models)
  const app = await launch({ env: { STET_MODELS: models, HF_ENDPOINT: mirror.url } })
  const { page } = app
  const section = page.getByRole('region', { name: 'Thorough check' })
  await app.open(first)
  await section.getByRole('button', { name: 'Check thoroughly (412 MB download)' }).click()
  await expect(section.getByRole('alert')).toContainText('HTTP 503')
  await expect(page.locator('.coverage-summary summary')).toContainText(
    'Thorough check · 0 of 1 paragraph checked · 1 failed',
  )
  expect(await app.accessibilityViolations()).toEqual([])
  mirror.close()

  rmSync(modelFolder(models, 'zh'), { recursive: true })
  symlinkSync(modelFolder(TEST_MODELS, 'zh'), modelFolder(models, 'zh'))
  await section.getByRole('button', { name: 'Retry' }).click()
  await expect(page.getByRole('article', { name: '“视” seems to be missing' })).toBeVisible()
  await expect(page.locator('.coverage-summary summary')).toHaveText('Thorough check · 1 of 1 paragraph checked')

  await app.open(second)
  await expect(page.getByRole('article', { name: '“了” does not belong' })).toBeVisible()

  await app.menu('settings')
  await page.getByRole('tab', { name: 'Thorough check' }).click()
  const chinese = page.getByRole('listitem', { name: 'Chinese' })
  await chinese.getByRole('button', { name: 'Remove' }).click()
  await expect(chinese).toContainText('Not downloaded')
  expect((await app.call('thorough.status', { session: await app.session() })).state).toBe('paused')
  expect(await app.accessibilityViolations()).toEqual([])
})
