import { stat } from 'node:fs/promises'
import { app, dialog, nativeTheme, shell, type BrowserWindow } from 'electron'
import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { setMenu, type Action } from './menu.ts'

/** What the desktop tells the interface. */
export type DesktopEvent = { type: 'action'; action: Action } | { type: 'open-file'; path: string }

export interface Desktop {
  window: BrowserWindow
  send(event: DesktopEvent): void
  /** Starts delivering the files that the app is asked to open. */
  ready(): void
}

function desktopCommand<Schema extends z.ZodType, Output>(
  input: Schema,
  handler: (input: z.output<Schema>, desktop: Desktop) => Output,
): { input: Schema; handler(input: z.output<Schema>, desktop: Desktop): Output } {
  return { input, handler }
}

const filter = z.object({ name: z.string(), extensions: z.array(z.string()) })
const ofPath = z.object({ path: z.string() })
const OUR_OUTPUT = /\.(do[ct][xm]|xlsx|csv|jsonl?|html|ya?ml|txt|md|log)$/i

/** The commands that need Electron. They are for the window alone. */
export const desktopCommands = {
  'desktop.ready': desktopCommand(z.object({}), (_input, desktop) => {
    desktop.ready()
    return { version: app.getVersion() }
  }),

  'desktop.setAppearance': desktopCommand(
    z.object({ language: z.enum(['en', 'zh']), theme: z.enum(['system', 'light', 'dark']) }),
    ({ language, theme }, desktop) => {
      nativeTheme.themeSource = theme
      setMenu(language, (action) => desktop.send({ type: 'action', action }))
    },
  ),

  /** Null when the person cancels. With no filter, a folder is chosen. */
  'desktop.chooseToOpen': desktopCommand(
    z.object({ filter: filter.optional(), defaultPath: z.string().optional() }),
    async ({ filter: only, defaultPath }, { window }) => {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        defaultPath,
        filters: only && [only],
        properties: [only ? 'openFile' : 'openDirectory'],
      })
      return canceled ? null : (filePaths[0] ?? null)
    },
  ),

  'desktop.chooseToSave': desktopCommand(
    z.object({ filter, defaultPath: z.string() }),
    async ({ filter: only, defaultPath }, { window }) => {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath,
        filters: [only],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      })
      return canceled || !filePath ? null : filePath
    },
  ),

  /** Opens a folder, or a file of a kind that Stet writes, in its own program. Never a program itself. */
  'desktop.openPath': desktopCommand(ofPath, async ({ path }) => {
    const isFolder = (await stat(path).catch(() => null))?.isDirectory() && !/\.app[\\/]*$/i.test(path)
    const failure = isFolder || OUR_OUTPUT.test(path) ? await shell.openPath(path) : 'not a document'
    if (failure)
      throw new StetError('cannot-open', { en: `Cannot open ${path}: ${failure}`, zh: `无法打开 ${path}：${failure}` })
  }),

  /** As the Edit menu does it, at the selection. The page itself may not read the clipboard. */
  'desktop.clipboard': desktopCommand(
    z.object({ action: z.enum(['cut', 'copy', 'paste']) }),
    ({ action }, { window }) => window.webContents[action](),
  ),

  'desktop.showInFolder': desktopCommand(ofPath, ({ path }) => shell.showItemInFolder(path)),

  'desktop.openLink': desktopCommand(z.object({ url: z.url({ protocol: /^(https?|mailto)$/ }) }), ({ url }) =>
    shell.openExternal(url),
  ),
}
