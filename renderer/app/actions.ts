import type { Action } from '../../main/hosts/electron/menu.ts'

export const COMMAND = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+'

const handlers = new Map<Action, () => void>()

/** Says what a menu item, and its key, does. Returns the function that takes it back. */
export function onAction(action: Action, handler: () => void): () => void {
  handlers.set(action, handler)
  return () => {
    if (handlers.get(action) === handler) handlers.delete(action)
  }
}

export function isTyping(target: Element | null = document.activeElement): boolean {
  return !!target?.matches('textarea, input:not([type="checkbox"], [type="radio"])')
}

export function perform(action: Action): void {
  if ((action === 'undo' || action === 'redo') && isTyping()) document.execCommand(action)
  else if (!document.querySelector('dialog[open]')) handlers.get(action)?.()
}

const WITH_COMMAND_KEY: Record<string, Action> = {
  o: 'open',
  s: 'save',
  f: 'find',
  b: 'outline',
  z: 'undo',
  y: 'redo',
  ',': 'settings',
}

/** The keys that work anywhere. Handling one here keeps the native menu from handling it again. */
export function handleKey(event: KeyboardEvent): void {
  if (event.isComposing || event.defaultPrevented || event.altKey) return
  let action = event.ctrlKey || event.metaKey ? WITH_COMMAND_KEY[event.key.toLowerCase()] : undefined
  if (action === 'undo' && event.shiftKey) action = 'redo'
  // ⌘H hides the app.
  if (event.key.toLowerCase() === 'h' && (COMMAND === '⌘' ? event.metaKey && event.shiftKey : event.ctrlKey))
    action = 'replace'
  if (event.key === 'F6') action = 'next-pane'
  if (event.key === '?' && !isTyping()) action = 'keys'
  if (!action) return
  event.preventDefault()
  perform(action)
}
