import type { Action } from '../../main/hosts/electron/menu.ts'
import { call, onEvent } from '../api/index.ts'
import { handleKey, onAction, perform } from './actions.ts'
import { openSettings, showDialog, toggleOutline } from './layout.ts'
import { attempt, notify } from './notices.ts'
import { checkDisk, chooseFile, openFile, sessionId, showDocument } from './session.ts'
import { applySettings } from './settings.ts'
import { ACTIONS } from './slots.ts'

/** A pane is marked `data-pane`; inside it, `data-pane-focus` marks what should take the focus. */
function focusNextPane(): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]')].filter((pane) => pane.checkVisibility())
  const next = panes[(panes.findIndex((pane) => pane.contains(document.activeElement)) + 1) % panes.length]
  const visible = (selector: string): HTMLElement | undefined =>
    [...(next?.querySelectorAll<HTMLElement>(selector) ?? [])].find((element) => element.checkVisibility())
  ;(visible('[data-pane-focus]') ?? visible('[tabindex="0"]') ?? visible('button:enabled'))?.focus()
}

function connectActions(): void {
  onAction('open', () => attempt(chooseFile()))
  onAction('close', () => showDocument(null))
  onAction('save', () => sessionId() && showDialog('save'))
  onAction('forget', () => sessionId() && showDialog('forget'))
  onAction('settings', () => openSettings())
  onAction('keys', () => showDialog('keys'))
  onAction('about', () => showDialog('about'))
  onAction('outline', toggleOutline)
  onAction('next-pane', focusNextPane)
  for (const [action, handler] of ACTIONS) if (handler) onAction(action as Action, handler)
  onEvent('action', ({ action }) => perform(action))
  window.addEventListener('keydown', handleKey)
}

async function restore(): Promise<void> {
  applySettings(await call('settings.read', {}))
  showDocument(await call('document.current', {}))
  await call('desktop.ready', {})
}

/** Connects the window to the main process, before the first paint. */
export async function start(): Promise<void> {
  connectActions()
  onEvent('settings', ({ general }) => applySettings(general))
  onEvent('notice', ({ notice }) => notify('warning', notice.message))
  onEvent('open-file', ({ path }) => openFile(path))
  window.addEventListener('focus', () => attempt(checkDisk()))
  applySettings({})
  const restoring = restore()
  attempt(restoring)
  await restoring.catch(() => undefined)
}
