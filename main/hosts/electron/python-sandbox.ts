import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { extname } from 'node:path'
import { BrowserWindow, session, type Session } from 'electron'
import { resourcePath } from '../../platform/paths.ts'
import type { PythonRequest } from '../../service/host.ts'

export const PYTHON_SCHEME = {
  scheme: 'stet-python',
  privileges: { standard: true, secure: true, supportFetchAPI: true },
}
const ORIGIN = `${PYTHON_SCHEME.scheme}://sandbox/`
const PAGE = '<!doctype html><script type="module" src="page.js"></script>'
const CONTENT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'"
const OUR_FILES = ['page.js', 'worker.js', 'runner.py']
const PYODIDE_FILES = ['pyodide.mjs', 'pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json']
const MEDIA_TYPES: Record<string, string> = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
}
const LONGEST_START_MS = 180_000
/** An idle Python holds some hundred megabytes. */
const IDLE_MS = 10 * 60_000

async function contentOf(name: string): Promise<BodyInit | null> {
  if (OUR_FILES.includes(name)) return readFile(resourcePath('python', name))
  if (PYODIDE_FILES.includes(name)) return readFile(createRequire(import.meta.url).resolve(`pyodide/${name}`))
  return name === '' ? PAGE : null
}

/** Lives in memory, serves a fixed list of files, and reaches nothing else. */
function isolatedSession(): Session {
  const isolated = session.fromPartition('python', { cache: false })
  if (isolated.protocol.isProtocolHandled(PYTHON_SCHEME.scheme)) return isolated
  isolated.protocol.handle(PYTHON_SCHEME.scheme, async ({ url }) => {
    const name = url.slice(ORIGIN.length)
    const body = await contentOf(name)
    const type = MEDIA_TYPES[extname(name)] ?? 'application/octet-stream'
    const headers = { 'content-type': type, 'content-security-policy': CONTENT_POLICY }
    return new Response(body, { status: body ? 200 : 404, headers })
  })
  isolated.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(ORIGIN) }))
  isolated.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  isolated.setPermissionCheckHandler(() => false)
  isolated.setSpellCheckerEnabled(false)
  return isolated
}

/** Pyodide under Node is no sandbox, so it runs in a worker of a hidden page that has no preload and no network. */
class Sandbox {
  readonly owner: string
  private readonly window: BrowserWindow
  private readonly ended: Promise<null>
  private readonly started: Promise<unknown>
  private timer?: NodeJS.Timeout

  constructor(owner: string) {
    this.owner = owner
    this.window = new BrowserWindow({
      show: false,
      webPreferences: { session: isolatedSession(), sandbox: true, spellcheck: false, backgroundThrottling: false },
    })
    this.ended = new Promise((resolve) => this.window.once('closed', () => resolve(null)))
    this.window.webContents.once('render-process-gone', () => this.end())
    this.endAfter(LONGEST_START_MS)
    this.started = Promise.race([this.ended, this.window.loadURL(ORIGIN).then(() => this.ask(null))])
  }

  get isAlive(): boolean {
    return !this.window.isDestroyed()
  }

  private ask(request: string | null): Promise<string | null> {
    if (!this.isAlive) return this.ended
    return Promise.race([this.ended, this.window.webContents.executeJavaScript(`ask(${JSON.stringify(request)})`)])
  }

  private endAfter(milliseconds: number): void {
    clearTimeout(this.timer)
    if (this.isAlive) this.timer = setTimeout(() => this.end(), milliseconds)
  }

  async run(request: PythonRequest): Promise<string | null> {
    try {
      await this.started
      this.endAfter(request.seconds * 1000)
      const reply = await this.ask(JSON.stringify(request))
      if (reply?.endsWith('"crashed":true}')) this.end()
      this.endAfter(IDLE_MS)
      return reply
    } catch (error) {
      this.end()
      throw error
    }
  }

  end(): void {
    clearTimeout(this.timer)
    if (this.isAlive) this.window.destroy()
  }
}

let current: Sandbox | undefined

export function runPython(request: PythonRequest): Promise<string | null> {
  if (current?.owner !== request.owner) current?.end()
  if (!current?.isAlive) current = new Sandbox(request.owner)
  return current.run(request)
}

export async function stopPython(): Promise<void> {
  current?.end()
}
