import { Fragment, useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { MenuEntry, MenuTarget } from '../../app/contribution.ts'
import { MENU_SECTIONS } from '../../app/slots.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { messages } from './messages.ts'
import { usePages } from './store.ts'

const close = (): void => usePages.setState({ menu: null })

function moveAmongItems(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step) return
  event.preventDefault()
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')]
  const at = items.indexOf(document.activeElement as HTMLElement)
  items.at(at < 0 && step < 0 ? -1 : (at + step) % items.length)?.focus()
}

function Menu({ x, y, target }: { x: number; y: number; target: MenuTarget }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const ref = useRef<HTMLDivElement>(null)
  const sections = MENU_SECTIONS.map((entriesFor) => entriesFor(target)).filter((entries) => entries.length > 0)
  useLayoutEffect(() => {
    const menu = ref.current!
    const opener = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement
    menu.showPopover()
    menu.style.setProperty('--x', `${x}px`)
    menu.style.setProperty('--y', `${y}px`)
    menu.focus()
    const giveBack = (): void => {
      if (menu.contains(document.activeElement)) (opener as HTMLElement | null)?.focus({ preventScroll: true })
    }
    menu.addEventListener('beforetoggle', giveBack)
    return () => menu.removeEventListener('beforetoggle', giveBack)
  }, [x, y])
  const dismiss = (): void => {
    ref.current?.hidePopover()
    close()
  }
  const choose = ({ onSelect }: MenuEntry): void => {
    dismiss()
    onSelect()
  }
  // It opens while the button is still down, and the browser's own dismissal would take its release for a click outside.
  return (
    <div
      ref={ref}
      className="menu pages-menu"
      popover="manual"
      role="menu"
      aria-label={t.contextMenu}
      tabIndex={-1}
      hidden={sections.length === 0}
      onKeyDown={(event) => (event.key === 'Escape' ? dismiss() : moveAmongItems(event))}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || close()}
    >
      {sections.map((entries, i) => (
        <Fragment key={i}>
          {i > 0 && <hr />}
          {entries.map((entry) => (
            <Fragment key={entry.label.en}>
              <Button role="menuitem" disabled={entry.disabled} onClick={() => choose(entry)}>
                {word(entry.label)}
                {entry.keys && (
                  <span className="muted small" aria-hidden>
                    {entry.keys}
                  </span>
                )}
              </Button>
              {entry.Note && <entry.Note />}
            </Fragment>
          ))}
        </Fragment>
      ))}
    </div>
  )
}

/** What the features offer for the text under the pointer. */
export function ContextMenu(): ReactNode {
  const menu = usePages((state) => state.menu)
  return menu && <Menu {...menu} />
}
