import { mkdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { _electron, test as base, expect, type ElectronApplication, type Page } from '@playwright/test'

export const root = resolve(import.meta.dirname, '../..')

export function sample(language: 'zh' | 'en') {
  return join(root, `resources/samples/sample-${language}.docx`)
}

export interface LaunchOptions {
  home: string
  args?: string[]
  env?: Record<string, string>
  /** A packaged app, in place of the build in this checkout. */
  executablePath?: string
}

/** The real app in a real window. */
export class App {
  readonly electron: ElectronApplication
  readonly page: Page
  readonly home: string

  constructor(electron: ElectronApplication, page: Page, home: string) {
    this.electron = electron
    this.page = page
    this.home = home
  }

  static async launch({ home, args = [], env = {}, executablePath }: LaunchOptions) {
    const { ELECTRON_RUN_AS_NODE: _asNode, ...inherited } = process.env as Record<string, string>
    const electron = await _electron.launch({
      executablePath,
      args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...(executablePath ? [] : [root]), ...args],
      env: { ...inherited, LC_ALL: 'C.UTF-8', LANGUAGE: 'en_US', STET_HOME: home, ...env },
      colorScheme: null,
      timeout: 120_000,
    })
    const page = await electron.firstWindow({ timeout: 120_000 })
    page.setDefaultTimeout(60_000)
    await page.locator('.app').waitFor()
    return new App(electron, page, home)
  }

  /** Runs a command as the window would. */
  async call(name: string, input: unknown = {}): Promise<any> {
    const result = await this.page.evaluate(([n, i]) => (window as any).stet.call(n, i), [name, input])
    if (!result.ok) throw new Error(result.problem.message.en)
    return result.value
  }

  async session(): Promise<string> {
    return (await this.call('document.current')).id
  }

  /** A real file drop, as from a file manager. */
  async drop(...paths: string[]) {
    const devtools = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files: paths, dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data })
    }
    await devtools.detach()
  }

  /** Drops a file and waits until it is the open document. */
  async open(path: string) {
    await this.drop(path)
    await expect(this.page.locator('.file-name')).toHaveAttribute('title', path)
  }

  /** Native dialogs cannot be driven, so they answer with `path`; by default, a save takes the name on offer. */
  async answerDialogs(path?: string) {
    await this.electron.evaluate(({ dialog }, answer) => {
      dialog.showSaveDialog = (async (_window: unknown, { defaultPath }: any) => ({
        canceled: false,
        filePath: answer ?? defaultPath,
      })) as any
      dialog.showOpenDialog = (async () => ({ canceled: false, filePaths: [answer] })) as any
    }, path)
  }

  async menu(id: string) {
    await this.electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu()!.getMenuItemById(item)!.click(), id)
  }

  async resize(width: number, height: number) {
    await this.electron.evaluate(
      ({ BrowserWindow }, size) => {
        BrowserWindow.getAllWindows()
          .find((window) => window.isVisible())!
          .setContentSize(size.width, size.height)
      },
      { width, height },
    )
  }

  /** Saves a provider at a loopback server and chooses its model. */
  async useModel(baseUrl: string, preset = 'custom') {
    const { id } = await this.call('providers.save', { preset, name: preset, baseUrl, key: 'test-key' })
    await this.call('models.choose', { provider: id, model: 'fake' })
  }

  card(text: string | RegExp) {
    return this.page.locator('article.card').filter({ hasText: text })
  }

  /** Serious and critical findings of axe-core in the app's own interface; a document's look is its author's. */
  async accessibilityViolations() {
    await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'))
    const { violations } = await this.page.evaluate(() =>
      (window as any).axe.run({ exclude: ['[data-document-content]'] }),
    )
    return violations
      .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }: any) => `${id}: ${nodes.map((node: any) => node.html.slice(0, 160)).join(' | ')}`)
  }

  /** As a power cut would: nothing gets to run. */
  async kill() {
    const process = this.electron.process()
    const exited = new Promise((done) => process.once('exit', done))
    process.kill('SIGKILL')
    await exited
  }
}

/** `launch()` starts the app on the test's own data folder; call it again for a restart. */
export const test = base.extend<{
  launch: (options?: Partial<LaunchOptions>) => Promise<App>
  scratch: (name: string) => string
}>({
  scratch: async ({}, use, info) => {
    await use((name) => {
      mkdirSync(dirname(info.outputPath(name)), { recursive: true })
      return info.outputPath(name)
    })
  },
  launch: async ({}, use, info) => {
    const apps: App[] = []
    await use(async (options) => {
      apps.push(await App.launch({ home: info.outputPath('home'), ...options }))
      return apps.at(-1)!
    })
    for (const app of apps) await app.electron.close().catch(() => undefined)
  },
})

export { expect }

/** The second click of a double-click, wherever the pointer is. */
export async function secondClick(page: Page) {
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
}
