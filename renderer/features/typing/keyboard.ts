import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import type { Unit } from '../../../main/core/text/erase.ts'
import type { Emphasis } from '../../../main/core/edit/emphasis.ts'

/** What the keys, an input method and the clipboard ask for. */
export interface Intents {
  type(text: string): void
  paste(text: string): void
  /** The unfinished text of an input method, with the caret in it. */
  compose(text: string, caret: number): void
  commit(text: string): void
  erase(step: 1 | -1, unit: Unit): void
  emphasize(emphasis: Emphasis): void
  travel(direction: 'undo' | 'redo'): void
  /** False if the browser may move the caret itself. */
  move(...how: Parameters<Selection['modify']>): boolean
  /** The selected text; with `cut`, it is then erased. */
  take(cut: boolean): string
  caretRect(): DOMRect
  leave(): void
}

/** The part of the EditContext API that is used here, which TypeScript does not declare. */
interface EditContext extends EventTarget {
  readonly text: string
  updateText(start: number, end: number, text: string): void
  updateSelection(start: number, end: number): void
  updateControlBounds(bounds: DOMRect): void
  updateSelectionBounds(bounds: DOMRect): void
  updateCharacterBounds(start: number, bounds: DOMRect[]): void
}
declare const EditContext: new () => EditContext

const ERASURES: Record<string, Unit> = {
  Content: 'character',
  Word: 'word',
  SoftLine: 'paragraph',
  HardLine: 'paragraph',
}
const TEXTS: Record<string, string> = { insertParagraph: PARAGRAPH_BREAK, insertLineBreak: '\n' }
const EMPHASES: Record<string, Emphasis> = { b: 'bold', i: 'italic', u: 'underline' }
const MOVES: Record<string, [direction: string, granularity: string]> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
}

function pressed(event: KeyboardEvent, intents: Intents): void {
  const { key, shiftKey, altKey } = event
  const [withCommand, letter] = [(event.ctrlKey || event.metaKey) && !altKey, key.toLowerCase()]
  // Elsewhere in the window, a question mark lists the keys.
  if (key === '?') event.stopPropagation()
  if (event.isComposing) return
  // Only the pages in sight exist, so the viewport does the long jumps.
  if (key === 'Escape' || key.startsWith('Page') || (withCommand && /^(Home|End)$/.test(key))) return intents.leave()
  if (MOVES[key]) {
    const [direction, granularity] = MOVES[key]
    const reach = granularity === 'character' && (event.ctrlKey || altKey) ? 'word' : granularity
    if (!intents.move(shiftKey ? 'extend' : 'move', direction, reach)) return
  } else if (!withCommand) return
  else if (EMPHASES[letter] && !shiftKey) intents.emphasize(EMPHASES[letter])
  else if (letter === 'z' || letter === 'y') intents.travel(letter === 'y' || shiftKey ? 'redo' : 'undo')
  else if (key === 'Tab') intents.type('\t')
  else return
  event.preventDefault()
}

/**
 * Makes `host` take text. With an EditContext the browser moves the caret and runs the input method, but never changes
 * the DOM. Its buffer holds only the composition. Returns the switch that turns it on and off.
 */
export function connectKeyboard(host: HTMLElement, intents: Intents, signal: AbortSignal): (on: boolean) => void {
  const context = new EditContext()
  let isComposing = false
  const listen = <Detail>(target: EventTarget, type: string, listener: (event: Event & Detail) => void): void =>
    target.addEventListener(type, listener as EventListener, { signal })
  const drain = (): string => {
    const { text } = context
    context.updateText(0, text.length, '')
    context.updateSelection(0, 0)
    return text
  }
  const showBounds = (): DOMRect => {
    const caret = intents.caretRect()
    context.updateControlBounds(caret)
    context.updateSelectionBounds(caret)
    return caret
  }

  listen(context, 'compositionstart', () => {
    isComposing = true
    showBounds()
  })
  listen(context, 'compositionend', () => {
    isComposing = false
    intents.commit(drain())
  })
  listen<{ selectionEnd: number }>(context, 'textupdate', ({ selectionEnd }) =>
    isComposing ? intents.compose(context.text, selectionEnd) : intents.type(drain()),
  )
  listen<{ rangeStart: number; rangeEnd: number }>(context, 'characterboundsupdate', ({ rangeStart, rangeEnd }) =>
    context.updateCharacterBounds(rangeStart, Array<DOMRect>(rangeEnd - rangeStart).fill(showBounds())),
  )

  const isOn = (): boolean => 'editContext' in host && host.editContext === context
  listen<InputEvent>(host, 'beforeinput', (event) => {
    const { inputType } = event
    if (inputType === 'insertText') return
    event.preventDefault()
    const [, unit = '', direction] = /^delete(\w+)(Backward|Forward)$/.exec(inputType) ?? []
    if (ERASURES[unit]) intents.erase(direction === 'Forward' ? 1 : -1, ERASURES[unit])
    if (TEXTS[inputType]) intents.type(TEXTS[inputType])
  })
  listen<KeyboardEvent>(host, 'keydown', (event) => isOn() && pressed(event, intents))
  listen<ClipboardEvent>(host, 'paste', (event) => {
    event.preventDefault()
    const text = event.clipboardData?.getData('text/plain') ?? ''
    if (isOn() && text) intents.paste(text.replace(/\r\n?|\n/g, PARAGRAPH_BREAK).replace(/[\v\u2028]/g, '\n'))
  })
  // The browser's own copy would take struck-out text and lists' labels along.
  for (const type of ['copy', 'cut'])
    listen<ClipboardEvent>(host, type, (event) => {
      const text = isOn() ? intents.take(type === 'cut') : ''
      if (!text) return
      event.preventDefault()
      event.clipboardData?.setData('text/plain', text)
    })
  return (on) => void Object.assign(host, { editContext: on ? context : null })
}
