import { writeFileSync } from 'node:fs'
import { expect, test } from '../support/app.ts'
import { docx, field, footnote, header, p, table } from '../support/docx.ts'
import { startModelServer } from '../support/model-server.ts'
import { prepare } from '../support/pages.ts'
import { chooseFromMenu, clickAt, compose, selectText, shownMarkup } from '../support/typing.ts'

test('typing on the pages', async ({ launch, scratch }) => {
  const path = scratch('letter.docx')
  writeFileSync(
    path,
    docx(
      p('The seller ships goods.', footnote('A note')),
      p('See ', field('REF a', 'Table 1'), ' below.'),
      p(),
      table(['甲方', 'Seller']),
      p('First half'),
      p('second half, seller.'),
      header('Draft'),
    ),
  )
  await prepare(scratch('home'), path, () => undefined)
  const app = await launch()
  const { page } = app
  const { keyboard } = page
  const shows = (line: string) => expect.poll(() => shownMarkup(page)).toContain(line)
  await app.open(path)

  await test.step('a burst is drawn at once, and is one undo step', async () => {
    await clickAt(page, 'ships')
    await keyboard.press('Backspace')
    await keyboard.type('ped all?')
    await keyboard.press('Backspace')
    await shows('The seller ship[-s-]{+ped all+} goods.1')
    await keyboard.press('Control+z')
    await keyboard.type('!')
    await shows('The seller ships{+!+} goods.1')
  })

  await test.step('after a note’s mark, in a note, a header and an empty paragraph', async () => {
    await keyboard.press('End')
    await keyboard.type(' More')
    await keyboard.press('Enter')
    await keyboard.type('New')
    await shows('The seller ships{+!+} goods.1{+ More+}+¶')
    await shows('{+New+}')
    await keyboard.press('ArrowDown')
    await keyboard.press('ArrowDown')
    await keyboard.type('Filled')
    await shows('{+Filled+}')
    await clickAt(page, 'A note')
    await keyboard.type('s')
    await clickAt(page, 'Draft')
    await keyboard.type(' 2')
    await shows('Draft{+ 2+}')
  })

  await test.step('an input method, over a selection in a cell', async () => {
    await selectText(page, '甲')
    await compose(page, ['y', 'yi'], '乙', () => shows('[-甲-]{+yi+}方'))
    await compose(page, ['b'], '')
    await compose(page, ['b', 'bing'], '丙')
    await shows('[-甲-]{+乙丙+}方')
  })

  await test.step('locked text says why', async () => {
    await clickAt(page, 'Tab')
    await keyboard.type('xyz')
    await expect(page.getByRole('alert')).toContainText('cross-reference')
    await shows('See Table 1 below.')
  })

  await test.step('a key that overtakes a refusal leaves its reason in place', async () => {
    await clickAt(page, 'Tab')
    await page.getByLabel('Text of the pages').evaluate((track) => {
      for (const inputType of ['deleteContentBackward', 'insertLineBreak'])
        track.dispatchEvent(new InputEvent('beforeinput', { inputType }))
    })
    await shows('See Table 1 below.')
    await expect(page.getByRole('alert')).toContainText('cross-reference')
  })

  await test.step('joining, cutting, pasting and bold', async () => {
    await clickAt(page, 'second', 'before')
    await keyboard.press('Backspace')
    await keyboard.type(', ')
    await shows('First half{+, +}-¶')
    await selectText(page, 'below')
    await keyboard.press('Control+x')
    await clickAt(page, 'First', 'before')
    await chooseFromMenu(page, 'First', 'Paste')
    await shows('{+below+}First half{+, +}-¶')
    await selectText(page, 'second')
    await chooseFromMenu(page, 'second', 'Bold')
    await keyboard.press('Control+i')
    await expect(page.locator('.sheet .format', { hasText: 'second' })).toHaveCSS('font-weight', '700')
    await expect(page.locator('.sheet .format', { hasText: 'second' })).toHaveCSS('font-style', 'italic')
  })

  await test.step('replacing all but one', async () => {
    await keyboard.press('Control+h')
    await keyboard.type('seller')
    await page.getByLabel('Replace with').fill('vendor')
    await page.getByRole('checkbox', { name: /^The seller/ }).uncheck()
    expect(await app.accessibilityViolations()).toEqual([])
    await page.getByRole('button', { name: 'Replace 2' }).click()
    await shows('[-Seller-]{+Vendor+}')
    await expect(page.getByRole('button', { name: 'Replace 0' })).toBeDisabled()
  })

  await test.step('asking about a selection, first with no model', async () => {
    await selectText(page, 'Filled')
    await chooseFromMenu(page, 'Filled', 'Shorten')
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
    const server = await startModelServer(() => ({ answer: { answer: 'It is complete.' } }))
    try {
      await app.useModel(server.url)
      await selectText(page, 'Filled')
      await chooseFromMenu(page, 'Filled', 'Ask…')
      await keyboard.type('Is anything missing?')
      await keyboard.press('Enter')
      await expect(page.locator('.card[aria-current="true"]')).toContainText('It is complete.')
    } finally {
      await server.close()
    }
  })

  await test.step('the final view takes keys too, across a join', async () => {
    await page.getByRole('button', { name: 'Final' }).click()
    await shows('belowFirst half, second half, vendor.')
    await clickAt(page, 'second')
    await keyboard.press('Control+Backspace')
    await keyboard.type('last')
    await expect(page.locator('.sheet .typed')).toHaveCount(0)
    expect(await shownMarkup(page)).toEqual([
      'Draft 2',
      'The seller ships! goods.1 More',
      'New',
      'See Table 1 .',
      'Filled',
      '乙丙方',
      'Vendor',
      'belowFirst half, last half, vendor.',
      '1A notes',
    ])
  })
})
