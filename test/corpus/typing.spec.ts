import { globSync } from 'node:fs'
import { basename } from 'node:path'
import { randomFrom } from '../docx/random-changes.ts'
import { expect, test } from '../support/app.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'
import { compose } from '../support/typing.ts'

const KEYS = ['x', 'y', 'Space', 'Enter', 'Backspace', 'Backspace', 'Delete', 'Home', 'End', 'ArrowDown', 'ArrowUp']
const CHORDS = ['Shift+ArrowDown', 'Shift+ArrowLeft', 'Control+b', 'Control+z', 'Shift+Enter', 'Control+Backspace']
const PLACES = 4

test.skip(!hasShared, NO_SHARED)

for (const [seed, path] of (hasShared ? globSync(shared('real/**/*.docx')).sort() : []).entries()) {
  test(`random keys in ${basename(path)} keep the pages in step with a copy that saves`, async ({
    launch,
    scratch,
  }) => {
    const random = randomFrom(seed + 1)
    const app = await launch()
    const { page } = app
    const faults: string[] = []
    page.on('pageerror', ({ stack = '' }) => faults.push(stack))
    await app.open(path)
    await expect(page.getByLabel('Page (approximate)')).toBeEnabled()
    for (let place = 0; place < PLACES; place++) {
      await page.getByRole('button', { name: place % 2 ? 'Final' : 'Markup', exact: true }).click()
      await page
        .locator('.pages-viewport')
        .evaluate((view, part) => (view.scrollTop = view.scrollHeight * part), random(90) / 100)
      await expect(page.locator('.frame:empty')).toHaveCount(0)
      await page.mouse.click(450 + random(350), 200 + random(500))
      const pressed = []
      for (let i = 0; i < 16; i++) {
        const key = random(4) ? KEYS[random(KEYS.length)]! : CHORDS[random(CHORDS.length)]!
        pressed.push(key)
        await (key === 'y' ? compose(page, ['y', 'yi'], '一') : page.keyboard.press(key))
        const alerts = await page.getByRole('alert').allTextContents()
        if (alerts.some((text) => /changed while|went wrong/.test(text)))
          faults.push(`${pressed.join()}: ${alerts.join()}`)
      }
    }
    await page.screenshot({ path: scratch('typed.png') })
    const saved = await app.call('save.copy', { session: await app.session(), out: scratch('copy.docx') })
    expect(faults).toEqual([])
    expect(saved.edits).toBeGreaterThan(0)
  })
}
