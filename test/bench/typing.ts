import { setTimeout as sleep } from 'node:timers/promises'
import type { App } from '../support/app.ts'
import { holds, median } from './ratios.ts'
import { Bench } from './window-probes.ts'

const ROUNDS = 8
const WORDS = 'typed word '
const BETWEEN_KEYS_MS = 60
/** Long enough for the edit to be announced and the page to be redrawn. */
const PAUSE_MS = 700

/** From each key's event to the end of the frame that follows its text. */
async function typeWords({ page }: App) {
  const times: number[] = []
  for (const key of WORDS) {
    await page.evaluate(() => {
      ;(window as any).painted = new Promise((resolve) => {
        const pressed = ({ timeStamp }: Event) =>
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)))
        addEventListener('keypress', pressed, { once: true, capture: true })
      })
    })
    await page.keyboard.press(key)
    times.push(await page.evaluate(() => (window as any).painted))
    // An uneven pace, so that keys do not fall in step with the frames.
    await sleep(BETWEEN_KEYS_MS + ((times.length * 7) % 17))
  }
  await sleep(PAUSE_MS)
  return times
}

async function inPages(app: App) {
  await app.page.bringToFront()
  await app.page
    .locator('.sheet .body p[data-block]')
    .nth(2)
    .click({ position: { x: 60, y: 8 } })
  const typed = async () => (await app.page.locator('.sheet .ours.insertion').allTextContents()).join('').length
  const before = await typed()
  const times = await typeWords(app)
  if ((await typed()) !== before + WORDS.length) throw new Error('The keys did not reach the page.')
  return times
}

async function inTextBox(app: App) {
  await app.page.evaluate(() => {
    const box = document.body.appendChild(document.createElement('textarea'))
    Object.assign(box.style, { position: 'fixed', inset: '200px' })
    box.id = 'plain'
    box.focus()
  })
  const times = await typeWords(app)
  await app.page.locator('#plain').evaluate((box) => box.remove())
  return times
}

async function measure(bench: Bench) {
  const { app: short } = await bench.launchWithSuggestions(bench.longFile(30), 50)
  const { app: long } = await bench.launchWithSuggestions(bench.longFile(3000), 5000)
  const times = { '30 pages': [] as number[], 'a text box': [] as number[], '3,000 pages': [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    times['30 pages'].push(...(await inPages(short)))
    times['a text box'].push(...(await inTextBox(short)))
    times['3,000 pages'].push(...(await inPages(long)))
  }
  for (const [where, all] of Object.entries(times)) {
    const slow = all.toSorted((a, b) => a - b)[Math.floor(all.length * 0.95)]!
    console.log(`A key in ${where}: median ${median(all).toFixed(1)} ms, 95th percentile ${slow.toFixed(1)} ms`)
  }
  const against = (other: keyof typeof times) => median(times['3,000 pages']) / median(times[other])
  return [
    holds('a key at 3,000 pages, against 30', against('30 pages'), 'at most', 1.3),
    holds('a key at 3,000 pages, against a text box', against('a text box'), 'at most', 2),
  ].every(Boolean)
}

/** How soon a key is painted. */
export default () => Bench.run(measure)
