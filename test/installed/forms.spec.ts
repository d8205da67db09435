// Installs Stet in each way that a stranger would, outside the checkout. Slow, so `npm run test:installed` runs it alone.
import { execFile } from 'node:child_process'
import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, root, sample, test } from '../support/app.ts'
import { checkRedline } from '../support/redline.ts'
import { hasShared, NO_SHARED } from '../support/shared.ts'
import { installModels, TEST_MODELS } from '../support/thorough.ts'

test.skip(process.platform !== 'linux', 'the paths of the installed forms are those of Linux')
test.setTimeout(15 * 60_000)

const {
  ELECTRON_RUN_AS_NODE: _asNode,
  ELECTRON_OVERRIDE_DIST_PATH: _override,
  DISPLAY: _display,
  ...inherited
} = process.env
const env = Object.fromEntries(Object.entries(inherited).filter(([name]) => !name.startsWith('npm_')))
const run = (program: string, args: string[], cwd = root, extra = {}) =>
  promisify(execFile)(program, args, { cwd, env: { ...env, ...extra }, maxBuffer: 2 ** 26 })

test.skip(!hasShared, NO_SHARED)

let folder: string
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'stet 安装 '))))
test.afterEach(() => rmSync(folder, { recursive: true, force: true }))

/** Each installs into `folder`, and gives the command with the arguments that it needs first. */
const FORMS: Record<string, () => Promise<[string, ...string[]]>> = {
  async 'the Linux package'() {
    await run('npm', ['run', 'package', '--', '--dir'])
    cpSync(join(root, 'dist/linux-unpacked'), join(folder, 'app'), { recursive: true })
    return [join(folder, 'app/stet'), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]
  },
  async 'npm pack'() {
    await run('npm', ['pack', '--pack-destination', folder])
    const archive = join(folder, readdirSync(folder)[0]!)
    await run('npm', ['install', '--global', '--prefix', folder, archive], folder, { ONNXRUNTIME_NODE_INSTALL: 'skip' })
    return [join(folder, 'bin/stet')]
  },
  /** With no word to ONNX Runtime, whose download may fail. */
  async 'a git URL'() {
    await run('git', ['clone', '--bare', '--quiet', root, join(folder, 'stet.git')])
    writeFileSync(join(folder, 'package.json'), '{}')
    await run('npm', ['install', `git+${pathToFileURL(join(folder, 'stet.git')).href}`], folder)
    return [join(folder, 'node_modules/.bin/stet')]
  },
}

async function expectSound(original: string, copy: string) {
  expect(readFileSync(copy).equals(readFileSync(original))).toBe(false)
  expect(await checkRedline(original, copy, 'Stet')).toBe('ok')
}

for (const [form, install] of Object.entries(FORMS)) {
  test(`installed from ${form}, stet reviews a file with no display, and in its window`, async ({ launch }) => {
    const [stet, ...flags] = await install()
    const home = join(folder, 'home')
    await run(stet, [...flags, 'review', sample('en'), '--out', 'en.docx', '--report', 'en.json'], folder, {
      STET_HOME: home,
    })
    expect(JSON.parse(readFileSync(join(folder, 'en.json'), 'utf8')).complete).toBe(true)
    await expectSound(sample('en'), join(folder, 'en.docx'))

    if (form !== 'a git URL') {
      await installModels(['en'])
      const args = [...flags, 'review', sample('en'), '--thorough', '--report', 'thorough.json']
      await run(stet, args, folder, { STET_HOME: home, STET_MODELS: TEST_MODELS })
      expect(JSON.parse(readFileSync(join(folder, 'thorough.json'), 'utf8')).coverage.thorough).toMatchObject({
        failed: 0,
        unread: 0,
      })
    }

    const file = join(folder, 'zh.docx')
    copyFileSync(sample('zh'), file)
    const app = await launch({ executablePath: stet, home, args: [file] })
    await app.card('按安排').click()
    await app.page.keyboard.press('a')
    await expect(app.page.locator('.ours.insertion')).toHaveText(['安'])
    await app.answerDialogs()
    await app.menu('save')
    await app.page.getByRole('button', { name: 'Save…' }).click()
    await expect(app.page.getByRole('dialog', { name: 'Saved' })).toBeVisible()
    await expectSound(file, join(folder, 'zh_reviewed.docx'))
    await app.electron.close()
  })
}
