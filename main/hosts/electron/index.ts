import { join, resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { app, dialog, protocol, type BrowserWindow } from 'electron'
import type { Service } from '../../app.ts'
import { toProblem } from '../../core/errors.ts'
import { inLanguage, languageOfLocale } from '../../core/wording.ts'
import { dataHome } from '../../platform/home.ts'
import { superviseMcp } from '../mcp/supervisor.ts'
import { abilities } from './abilities.ts'
import { APP_SCHEME, serveApp } from './app-protocol.ts'
import type { Desktop, DesktopEvent } from './desktop.ts'
import { connectWindow } from './ipc.ts'
import { runCommandAndExit } from './packaged-command.ts'
import { PYTHON_SCHEME } from './python-sandbox.ts'
import { startService } from './service-client.ts'
import { createWindow } from './window.ts'

runCommandAndExit()

const LONGEST_SHUTDOWN_MS = 3000
const home = dataHome()

/** Unpackaged, the first argument that is no switch is the app itself. */
function fileArgument(): string | undefined {
  const file = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 1 : 0]
  return file && resolve(file)
}

let waitingFile = fileArgument()
let deliver: ((path: string) => void) | undefined

function openFile(path: string): void {
  if (deliver) deliver(path)
  else waitingFile = path
}

function desktopOf(window: BrowserWindow): Desktop {
  const send = (event: DesktopEvent): void => window.webContents.send('stet:event', event)
  return {
    window,
    send,
    ready() {
      deliver = (path) => send({ type: 'open-file', path })
      if (waitingFile) deliver(waitingFile)
      waitingFile = undefined
    },
  }
}

function closeBeforeQuitting(service: Service): void {
  app.once('will-quit', (event) => {
    event.preventDefault()
    void Promise.race([service.close(), delay(LONGEST_SHUTDOWN_MS)]).finally(() => app.exit())
  })
}

function crash(error: unknown): void {
  console.error(error)
  dialog.showErrorBox('Stet', inLanguage(toProblem(error).message, languageOfLocale(app.getLocale())))
  app.exit(1)
}

function start(): void {
  const service = startService(home, abilities, crash)
  serveApp()
  const window = createWindow(home)
  connectWindow(service, desktopOf(window))
  superviseMcp(service, languageOfLocale(app.getLocale()))
  closeBeforeQuitting(service)
  window.on('closed', () => app.quit())
  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { file } = data as { file?: string }
    if (file) openFile(file)
    if (window.isMinimized()) window.restore()
    window.focus()
  })
}

app.setPath('userData', join(home, 'chromium'))
// Pages that scroll away are garbage, and by default V8 lets the window's heap grow fourfold before collecting it.
app.commandLine.appendSwitch('js-flags', '--heap-growing-percent=30')
protocol.registerSchemesAsPrivileged([APP_SCHEME, PYTHON_SCHEME])
app.on('web-contents-created', (_event, contents) => {
  contents.on('will-navigate', (event) => event.preventDefault())
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
})
app.on('open-file', (event, path) => {
  event.preventDefault()
  openFile(path)
})

if (app.requestSingleInstanceLock({ file: waitingFile })) app.whenReady().then(start).catch(crash)
else app.quit()
