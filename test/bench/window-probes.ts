import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { App } from '../support/app.ts'
import { prepare, proposal } from '../support/pages.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'

/** A temporary folder for one section, and the windows that it opens. */
export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'stet-bench-'))
  readonly #apps: App[] = []

  static async run(measure: (bench: Bench) => Promise<boolean>) {
    if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
    const bench = new Bench()
    try {
      return await measure(bench)
    } finally {
      await bench.closeAll()
      rmSync(bench.folder, { recursive: true })
    }
  }

  longFile(pages: number) {
    return writeLongDocument(join(this.folder, `${pages}.docx`), pages)
  }

  async launch(home = mkdtempSync(join(this.folder, 'home-'))) {
    const app = await App.launch({ home })
    this.#apps.push(app)
    await app.resize(1400, 900)
    return app
  }

  /** A window on a file that has `count` suggestions, spread evenly in pairs: accepting one moves on to its neighbour. */
  async launchWithSuggestions(path: string, count: number) {
    const home = mkdtempSync(join(this.folder, 'home-'))
    await prepare(home, path, (session) => {
      const blocks = session.document.blocks.filter(
        ({ text, locked, story }) => story === 'body' && text.length > 8 && locked.length === 0,
      )
      const pairs = Math.min(count / 2, blocks.length)
      const chosen = Array.from({ length: pairs }, (_, i) => blocks[Math.floor((i * blocks.length) / pairs)]!)
      session.propose(
        chosen.flatMap((block, i) => [proposal(block, 1, 2, `a${i}`), proposal(block, 5, 6, `b${i}`, 'grammar')]),
      )
    })
    const app = await this.launch(home)
    const { firstPage } = await dropToFirstPage(app, path)
    await app.page.locator('article.card').first().waitFor()
    // With every check switched off, this waits only until each paragraph has been passed.
    await app.call('checks.run', { session: await app.session(), level: 'editor' })
    return { app, firstPage }
  }

  async closeAll() {
    for (const app of this.#apps.splice(0)) await app.electron.close()
  }
}

/** Milliseconds from the drop to the frames that show the first page, and that page ready to be worked in. */
export async function dropToFirstPage(app: App, path: string): Promise<{ firstPage: number; ready: number }> {
  await app.page.evaluate(() => {
    const dropped = new Promise<number>((done) => addEventListener('drop', () => done(performance.now()), true))
    const until = async (isShown: () => unknown) => {
      const start = await dropped
      while (!isShown()) await new Promise(requestAnimationFrame)
      await new Promise((painted) => setTimeout(painted))
      return performance.now() - start
    }
    const pageIn = (host: string) => document.querySelector(host)?.shadowRoot?.querySelector('.sheet p')
    Object.assign(window, {
      firstPage: until(() => pageIn('.beginning-host') ?? pageIn('.pages-host')),
      ready: until(() => pageIn('.pages-host')),
      firstFinding: () => until(() => [...CSS.highlights].some(([name]) => !name.startsWith('comment'))),
    })
  })
  await app.drop(path)
  return app.page.evaluate(async () => ({
    firstPage: await (window as any).firstPage,
    ready: await (window as any).ready,
  }))
}

/** After `dropToFirstPage`: milliseconds from the drop to the first underline on the pages that are drawn. */
export function dropToFirstFinding(app: App): Promise<number> {
  return app.page.evaluate(() => (window as any).firstFinding())
}

/** Clicks a card far down or up the list, and accepts it if asked. Each time ends with the frame that shows the result. */
export function jump(app: App, ordinal: number, accept: boolean): Promise<{ jump: number; accept: number }> {
  return app.page.evaluate(
    async ([fraction, accepts]) => {
      const frame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))
      const timed = async (act: () => void, isDone: () => unknown) => {
        // A person acts at any point of a frame. Always starting at its beginning would round every time to frames.
        await new Promise((waited) => setTimeout(waited, fraction * 17))
        const start = performance.now()
        act()
        do {
          await frame()
          if (performance.now() - start > 60_000) throw new Error('The pages never showed it.')
        } while (!isDone())
        return performance.now() - start
      }
      const list = document.querySelector('.card-list')!
      const viewport = document.querySelector('.pages-viewport')!.getBoundingClientRect()
      const focused = () => [...(CSS.highlights.get('focus') ?? [])][0]?.startContainer.parentElement?.closest('p')
      const isInSight = () => {
        const { top = Infinity, bottom = 0 } = focused()?.getBoundingClientRect() ?? {}
        return top < viewport.bottom && bottom > viewport.top
      }
      const pick = () =>
        [...list.querySelectorAll<HTMLElement>('.card:not([aria-current="true"])')].find(({ ariaLabel }) =>
          ariaLabel?.includes('Reason for spell'),
        )
      // Other authors' revisions are cards too, and may fill the list's whole height.
      const pickOrScrollOn = () => pick() ?? void (list.scrollTop += list.clientHeight)
      await timed(() => (list.scrollTop = fraction * list.scrollHeight), pickOrScrollOn)
      const [card, before] = [pick()!, focused()?.dataset.block]
      const times = {
        jump: await timed(
          () => card.click(),
          () => focused()?.dataset.block !== before && isInSight(),
        ),
        accept: 0,
      }
      if (!accepts) return times
      // A reader looks before deciding, by which time the neighbouring pages are drawn.
      const root = document.querySelector('.pages-host')!.shadowRoot!
      while (root.querySelector('.frame:empty')) await frame()
      const redline = `p[data-block="${focused()!.dataset.block}"] .ours.insertion`
      const press = () =>
        document.activeElement!.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true }))
      times.accept = await timed(press, () => root.querySelector(redline))
      return times
    },
    // The golden ratio spreads the jumps over the whole list, each far from the one before.
    [((ordinal + 1) * 0.618034) % 1, accept] as const,
  )
}

/** The most megabytes that the renderer of the newest window has held so far. */
export function peakMegabytes(app: App): Promise<number> {
  return app.electron.evaluate(({ app: electron, BrowserWindow }) => {
    const [newest] = BrowserWindow.getAllWindows().sort((a, b) => b.id - a.id)
    const { memory } = electron.getAppMetrics().find(({ pid }) => pid === newest!.webContents.getOSProcessId())!
    return memory.peakWorkingSetSize / 1024
  })
}
