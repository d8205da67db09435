import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import type { NewParagraph } from '../../main/core/edit/changes.ts'
import type { Op } from '../../main/core/edit/op.ts'
import type { Session } from '../../main/service/session.ts'
import { expect, test, type App } from '../support/app.ts'
import * as w from '../support/docx.ts'
import { pictureFrom, related } from '../support/figures.ts'
import { highlighted, prepare, proposal } from '../support/pages.ts'

type Fixtures = { launch: () => Promise<App>; scratch: (name: string) => string }

async function show({ launch, scratch }: Fixtures, bytes: Buffer, review: (session: Session) => void = () => {}) {
  const path = scratch('pages.docx')
  writeFileSync(path, bytes)
  await prepare(scratch('home'), path, review)
  const app = await launch()
  await app.resize(1400, 900)
  await app.open(path)
  await app.page.locator('.sheet').first().waitFor()
  return { app, page: app.page, block: (id: string) => app.page.locator(`p[data-block="${id}"]`) }
}

const times = <Item>(count: number, make: (i: number) => Item) => Array.from({ length: count }, (_, i) => make(i))

test('a highlight covers its own characters, selects its card, and becomes a redline', async ({ launch, scratch }) => {
  const bytes = w.docx(w.p('Teh cat saw t', w.bold('eh'), w.footnote('A note.'), ' dog'), 'It ran away')
  const { app, page, block } = await show({ launch, scratch }, bytes, (session) => {
    const [first, second] = session.document.blocks
    session.propose([proposal(first!, 12, 17, 'the d'), proposal(second!, 11, 11, '.', 'punctuation')])
  })
  await expect.poll(() => highlighted(page, 'spell')).toEqual({ 'body:0': 'teh d' })
  await expect(page.locator('.caret.punctuation')).toBeVisible()

  await block('body:0').getByText('eh', { exact: true }).click()
  await expect(page.locator('.card[aria-current="true"]')).toHaveAttribute('aria-label', /Reason for spell/)
  await expect.poll(() => highlighted(page, 'focus')).toEqual({ 'body:0': 'teh d' })
  // The click set a caret too, so a letter would be typed.
  await app.menu('accept')
  await expect(block('body:0').locator('.ours.deletion')).toHaveText(['t', 'eh', ' d'])
  await expect(block('body:0').locator('.ours.insertion')).toHaveText('the d')
  await expect(page.locator('.caret.focus')).toBeVisible()
  await block('body:0').locator('.ours.insertion').click()
  await expect(page.locator('.card[aria-current="true"]')).toHaveAttribute('data-state', 'accepted')

  await page.getByRole('button', { name: 'Final' }).click()
  await expect(block('body:0')).toHaveText('Teh cat saw 1the dog')
  await expect(page.locator('.ours')).toHaveCount(0)
  await page.getByRole('button', { name: 'Original' }).click()
  await expect(block('body:0')).toHaveText('Teh cat saw teh1 dog')
  expect(await app.accessibilityViolations()).toEqual([])

  await page.getByRole('tab', { name: 'Assistant' }).click()
  await block('body:0').getByText('dog').dragTo(block('body:1').getByText('It ran away'))
  await expect(page.locator('.chat-selection')).toContainText('Selection in 2 paragraphs')
})

test('every kind of change shows, apart from those of other authors', async ({ launch, scratch }) => {
  const bytes = w.docx(
    w.p('Pay ', w.deleted('Ann', 'soon'), w.inserted('Ann', 'within days'), ' ', w.commented('Bob', 'Which?', 'here')),
    'Make this bold.',
    'This goes.',
  )
  const { page, block } = await show({ launch, scratch }, bytes, (session) => {
    const [first, second] = session.document.blocks
    const paragraph = (...inlines: NewParagraph['inlines']): NewParagraph => ({
      kind: 'paragraph',
      format: {},
      inlines,
    })
    const picture = { mediaType: 'image/png', base64: w.PNG_BASE64, width: 60, height: 30 }
    const cells = [{ column: 0, rowSpan: 1, colSpan: 1, content: [paragraph({ text: 'New cell' })] }]
    const ops: Op[] = [
      { kind: 'format', anchor: anchorAt(second!, { start: 5, end: 9 }), format: { bold: true } },
      { kind: 'delete', blocks: ['body:2'] },
      { kind: 'margins', margins: { left: 144 } },
      session.review.insertAfter('body:1', [
        paragraph({ text: 'New text' }, { picture }, { pageBreak: true }),
        { kind: 'table', columnWidths: [200], rows: [{ cells }] },
      ]),
    ]
    const base = proposal(second!, 5, 9, null)
    session.propose([proposal(first!, 11, 15, 'weeks'), base, ...ops.map((op) => ({ ...base, op }))], { accept: true })
  })
  await expect(page.locator('p .theirs')).toHaveText(['soon', 'within '])
  await expect(page.locator('.theirs.deletion')).toHaveAttribute('title', 'Deleted · Ann')
  await expect(block('body:0').locator('.ours.deletion')).toHaveAttribute(
    'title',
    'Inserted · Ann\nDeleted · This review',
  )
  await expect(page.locator('.flag.theirs')).toHaveAttribute('aria-label', 'Comment: Bob: Which?')
  await expect(page.locator('.flag.ours')).toHaveAttribute('aria-label', 'Comment: This review: Reason for spell')
  await expect(page.locator('.ours.format')).toHaveCSS('font-weight', '700')
  await expect(block('body:2').locator('.ours.deletion').first()).toHaveText('This goes.')
  await expect(page.locator('td .ours.insertion').first()).toHaveText('New cell')
  await expect(page.locator('.ours.insertion img')).toHaveJSProperty('naturalWidth', 1)
  await expect(page.locator('.sheet .notice')).toHaveAttribute('data-label', 'Page break')
  await expect(page.locator('.sheet')).toHaveCSS('padding-left', '192px')

  await page.getByRole('button', { name: 'Final' }).click()
  await expect(page.locator('.body p')).toHaveText(['Pay within weeks here', 'Make this bold.', 'New text', 'New cell'])
  await page.getByRole('button', { name: 'Original' }).click()
  await expect(page.locator('.body p')).toHaveText(['Pay soonwithin days here', 'Make this bold.', 'This goes.'])
  await expect(page.locator('.sheet')).toHaveCSS('padding-left', '96px')
})

test('a long document keeps few pages, true numbers and its place', async ({ launch, scratch }) => {
  // Capital Ws are far wider than the estimate, so every page turns out taller than its paper.
  const clause = (i: number) =>
    w.item(
      1,
      0,
      `Clause ${i + 1} ${'WWWW '.repeat(60)}`,
      w.footnote(`Note ${i + 1}`),
      ...(i === 0 ? [w.picture()] : []),
    )
  const bytes = w.docx(w.list(1, ['decimal', '%1.']), ...times(400, clause))
  const { page, block } = await show({ launch, scratch }, bytes, (session) => {
    session.propose([proposal(session.document.block('body:349')!, 7, 10, 'CCCL')])
    session.record('model', ['body:200'], {
      state: 'failed',
      code: 'refused',
      message: { en: 'Key refused', zh: '密钥被拒' },
    })
  })
  const pictureUrl = await page.locator('.sheet img').getAttribute('src')
  await page.locator('article.card').click()
  await expect(block('body:349').locator('.label')).toBeInViewport()
  await expect(block('body:349').locator('.label')).toHaveText('350.')
  await expect(block('body:349').locator('sup')).toHaveText('350')
  await expect(block('footnotes:349')).toHaveText('350Note 350')
  expect(await page.locator('.frame').count()).toBeLessThan(6)
  const loads = (src: string | null) =>
    Object.assign(new Image(), { src })
      .decode()
      .then(
        () => true,
        () => false,
      )
  expect(await page.evaluate(loads, pictureUrl)).toBe(false)

  // Scrolling up meets pages whose height is not yet known. What is in sight must move by the scroll alone.
  const drifts = await page.evaluate(async () => {
    const viewport = document.querySelector('.pages-viewport')!
    const root = document.querySelector('.pages-host')!.shadowRoot!
    const found: number[] = []
    for (let step = 0; step < 16; step++) {
      const seen = [...root.querySelectorAll('.body p')].find((p) => p.getBoundingClientRect().top > 100)!
      const before = seen.getBoundingClientRect().top
      viewport.scrollTop -= 400
      do await new Promise(requestAnimationFrame)
      while (root.querySelector('.frame:empty'))
      found.push(Math.abs(seen.getBoundingClientRect().top - before - 400))
    }
    return found
  })
  expect(Math.max(...drifts)).toBeLessThan(2)

  await page.keyboard.press('Control+f')
  await page.keyboard.insertText('clause 12')
  await expect(page.locator('.pages-finder output')).toHaveText('1/11')
  await page.keyboard.press('Enter')
  await expect.poll(() => highlighted(page, 'current-match')).toEqual({ 'body:119': 'Clause 12' })
  await expect(block('body:119')).toBeInViewport()

  const failed = page.locator('.coverage-strip [data-state="failed"]')
  await expect(failed).toHaveAttribute('title', /Key refused/)
  await failed.click()
  await expect(block('body:200')).toBeAttached()

  await page.locator('.pages-number input').fill('10')
  await page.keyboard.press('Enter')
  await expect(page.locator('[data-page="10"] > .sheet')).toBeInViewport()
  const width = async () => (await page.locator('[data-page="10"]').boundingBox())!.width
  const before = await width()
  await page.getByRole('button', { name: 'Zoom in' }).click()
  await expect.poll(width).toBeGreaterThan(before)
  await expect(page.locator('.pages-number input')).toHaveValue('10')
})

test('a document runs nothing, fetches nothing and restyles nothing', async ({ launch, scratch }) => {
  const requests: unknown[] = []
  const server = createServer(({ url }, response) => response.end(String(requests.push(url))))
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening))
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const script = `<script>top.ran = true; fetch('${origin}/script')</script>`
  const font = `x; } :host, body, .topbar, p { display: none; background: url(${origin}/font) } q {`
  const files = w.docxFiles(
    w.raw('<w:altChunk r:id="chunk"/>', related('chunk', 'aFChunk', 'chunk.html')),
    w.p(
      w.link('javascript:top.ran=true', 'script link'),
      w.link('file:///nowhere', 'file link'),
      w.link(`${origin}/link`, 'web link'),
    ),
    w.style('Odd', 'Odd', `<w:rPr><w:rFonts w:ascii="${font}"/><w:color w:val="000; } p { display: none"/></w:rPr>`),
    w.styled('Odd', 'Odd font'),
    w.p(
      pictureFrom('far', `${origin}/picture`, 'External'),
      pictureFrom('svg', 'a.svg'),
      pictureFrom('emf', 'a.emf'),
      pictureFrom('big', 'big.png'),
    ),
    w.p(
      w.raw(
        `<w:r><w:pict><v:rect fillcolor="url(${origin}/fill)" style="position:fixed;inset:0;width:9pt;height:9pt;background:url(${origin}/vml)"/></w:pict></w:r>`,
      ),
    ),
    w.p('<img src=x onerror="top.ran=true">'),
  )
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${script}<image href="${origin}/svg"/></svg>`
  const bytes = w.zip({
    ...files,
    'word/chunk.html': script,
    'word/a.svg': svg,
    'word/big.png': Buffer.concat([Buffer.from(w.PNG_BASE64, 'base64'), Buffer.alloc(300_000)]),
    'word/a.emf': '\x01\0\0\0',
  })
  try {
    const { app, page } = await show({ launch, scratch }, bytes)
    await app.electron.evaluate(({ shell }) => {
      const opened: string[] = ((globalThis as any).opened = [])
      shell.openExternal = async (url) => void opened.push(url)
    })
    await expect(page.locator('.missing')).toHaveCount(3)
    expect(await page.locator('.missing').evaluateAll((boxes) => boxes.map((box) => box.ariaLabel))).toEqual([
      'Embedded content, neither shown nor checked',
      'Linked picture, not loaded',
      'Picture that cannot be shown here (EMF)',
    ])
    await expect(page.locator('.sheet img')).toHaveJSProperty('naturalWidth', 9)
    await expect(page.locator('.sheet canvas')).toHaveJSProperty(
      'width',
      Math.ceil((800 / 3) * (await page.evaluate(() => devicePixelRatio))),
    )
    await expect(page.getByText('Odd font')).toBeVisible()
    await expect(page.getByText('<img src=x')).toBeVisible()
    await expect(
      page.locator('.pages-host').locator('style, script, iframe, a, [style*="url("], [style*="fixed"]'),
    ).toHaveCount(0)

    for (const text of ['script link', 'file link', 'web link']) {
      await page.getByText(text).click()
      await page.getByText(text).click({ modifiers: ['ControlOrMeta'] })
    }
    await expect.poll(() => app.electron.evaluate(() => (globalThis as any).opened)).toEqual([`${origin}/link`])
    expect(await page.evaluate(() => (window as any).ran)).toBeUndefined()
    expect(requests).toEqual([])
  } finally {
    server.close()
  }
})
