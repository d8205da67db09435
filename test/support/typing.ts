import type { Page } from '@playwright/test'

/** The screen position of the gap before `text` in the pages, or after it. */
function gapAt(page: Page, text: string, side: 'before' | 'after') {
  const find = ([wanted, isAfter]: readonly [string, boolean]) => {
    const root = document.querySelector('.pages-host')?.shadowRoot
    const walker = document.createTreeWalker(root ?? document.head, NodeFilter.SHOW_TEXT)
    for (let node; (node = walker.nextNode() as Text | null);) {
      const at = node.data.indexOf(wanted)
      if (at < 0) continue
      const range = new Range()
      range.setStart(node, isAfter ? at + wanted.length - 1 : at)
      range.setEnd(node, isAfter ? at + wanted.length : at + 1)
      const view = document.querySelector('.pages-viewport')!
      const [{ top }, frame] = [range.getBoundingClientRect(), view.getBoundingClientRect()]
      if (top < frame.top || top > frame.bottom - 40) view.scrollTop += top - frame.top - frame.height / 2
      const { left, right, y, height } = range.getBoundingClientRect()
      return { x: isAfter ? right - 1 : left + 1, y: y + height / 2 }
    }
  }
  return page.waitForFunction(find, [text, side === 'after'] as const).then(async (gap) => (await gap.jsonValue())!)
}

export async function clickAt(page: Page, text: string, side: 'before' | 'after' = 'after') {
  const { x, y } = await gapAt(page, text, side)
  await page.mouse.click(x, y)
}

/** Drags from the start of one text to the end of another. */
export async function selectText(page: Page, from: string, to = from) {
  const [start, end] = [await gapAt(page, from, 'before'), await gapAt(page, to, 'after')]
  await page.mouse.click(start.x, start.y)
  await page.keyboard.down('Shift')
  await page.mouse.click(end.x, end.y)
  await page.keyboard.up('Shift')
}

export async function chooseFromMenu(page: Page, text: string, entry: string) {
  const { x, y } = await gapAt(page, text, 'before')
  await page.mouse.click(x + 3, y, { button: 'right' })
  await page.getByRole('menuitem', { name: entry }).click()
}

/** As a pinyin input method does: each of `steps` replaces the one before, and `result` is then committed. */
export async function compose(page: Page, steps: string[], result: string, meanwhile?: () => Promise<unknown>) {
  const devtools = await page.context().newCDPSession(page)
  for (const text of steps)
    await devtools.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length })
  await meanwhile?.()
  if (result) await devtools.send('Input.insertText', { text: result })
  else await devtools.send('Input.imeSetComposition', { text: '', selectionStart: 0, selectionEnd: 0 })
  await devtools.detach()
}

/** Each line of the drawn pages: [-deleted-], {+inserted+}, and +¶ or -¶ for a changed mark. */
export function shownMarkup(page: Page): Promise<string[]> {
  return page.locator('.sheet p').evaluateAll((paragraphs) =>
    paragraphs.map((paragraph) =>
      [...paragraph.children]
        .map((span) => {
          const sign = span.matches('.ours.insertion') ? '+' : span.matches('.ours.deletion') ? '-' : ''
          if (!sign || span.matches('.end')) return sign ? `${sign}¶` : span.textContent
          return sign === '+' ? `{+${span.textContent}+}` : `[-${span.textContent}-]`
        })
        .join('')
        .replace(/\+\}\{\+|-\]\[-/g, ''),
    ),
  )
}
