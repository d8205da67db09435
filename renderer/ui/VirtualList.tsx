import { useVirtualizer } from '@tanstack/react-virtual'
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
} from 'react'

interface Props<Row> extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  rows: readonly Row[]
  usualHeight: number
  /** By default, a row is known by its position. Pass the same function each time. */
  keyOf?: (row: Row) => string | number
  padding?: number
  /** The row to keep in view, and what tells one selection from the next. `at` is -1 for none. */
  selection?: { at: number; id: unknown }
  /** The focus goes to the selected row's `aria-current` element, so that it is spoken and the keys keep working. */
  focusFollows?: boolean
  children(row: Row, index: number): ReactNode
}

/** A scrolling list that mounts only the rows in view. Each stands in a `.virtual-row`. */
export function VirtualList<Row>(props: Props<Row>): ReactNode {
  const { rows, usualHeight, keyOf, padding = 0, selection, focusFollows, children, className, ...attributes } = props
  const { at, id } = selection ?? { at: -1 }
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keyOf?.(rows[index]!) ?? index, [rows, keyOf]),
    estimateSize: () => usualHeight,
    overscan: 4,
    paddingStart: padding,
    paddingEnd: padding,
  })
  const items = list.getVirtualItems()
  const top = list.measurementsCache[at]?.start
  const isMounted = items.some(({ index }) => index === at)

  // Rows that arrive above the selected one must not move it on the screen.
  const anchor = useRef<{ id?: unknown; at: number; top?: number }>({ at })
  useLayoutEffect(() => {
    const previous = anchor.current
    anchor.current = { id, at, top }
    if (!scroller.current || top === undefined) return
    if (previous.id !== id) list.scrollToIndex(at)
    else if (previous.at !== at && previous.top !== undefined) scroller.current.scrollTop += top - previous.top
  }, [list, id, at, top])

  const focusedFor = useRef<unknown>(undefined)
  useEffect(() => {
    const current = scroller.current?.querySelector<HTMLElement>('.virtual-row > [aria-current="true"]')
    if (!focusFollows) focusedFor.current = undefined
    else if (current && focusedFor.current !== id) {
      focusedFor.current = id
      // A search box beside the list may be what moved the selection, or a click that set a caret.
      if (document.activeElement?.matches('[role="tabpanel"] input[type="search"], [data-keeps-focus]')) return
      current.focus({ preventScroll: true })
      current.scrollIntoView({ block: 'nearest' })
    } else if (!current && focusedFor.current !== undefined && document.activeElement === document.body) {
      scroller.current?.focus({ preventScroll: true })
    }
  }, [id, focusFollows, isMounted])

  const itemAttributes = (index: number): HTMLAttributes<HTMLDivElement> | undefined =>
    attributes.role === 'list'
      ? { role: 'listitem', 'aria-posinset': index + 1, 'aria-setsize': rows.length }
      : undefined
  return (
    <div ref={scroller} className={`virtual-list ${className ?? ''}`} {...attributes}>
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ key, index, start }) => (
          <div
            key={key}
            ref={list.measureElement}
            data-index={index}
            className="virtual-row"
            style={{ top: start }}
            {...itemAttributes(index)}
          >
            {children(rows[index]!, index)}
          </div>
        ))}
      </div>
    </div>
  )
}

/** For a list of buttons: the arrow keys move the focus from row to row. */
export function moveFocus(event: KeyboardEvent): void {
  const row = (event.target as HTMLElement).closest('.virtual-row')
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key]
  if (!next) return
  event.preventDefault()
  next.querySelector('button')?.focus()
}
