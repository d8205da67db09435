import { X } from 'lucide-react'
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react'
import { useMessages } from '../i18n/index.ts'
import { IconButton } from './Button.tsx'
import { commonMessages } from './messages.ts'

interface DialogProps {
  title: string
  onClose: () => void
  /** The buttons along the bottom, the main one last. One with `data-autofocus` takes the focus. */
  actions?: ReactNode
  wide?: boolean
  children: ReactNode
}

/** Modal while it is mounted. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps): ReactNode {
  const t = useMessages(commonMessages)
  const titleId = useId()
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus()
    return () => dialog?.close()
  }, [])

  return (
    <dialog
      ref={ref}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={titleId}
      // Whoever mounted it decides whether it closes. Left to itself, the browser closes it at a second Esc.
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.nativeEvent.isComposing || event.defaultPrevented) return
        if (event.currentTarget.querySelector(':popover-open, select:open')) return
        event.preventDefault()
        onClose()
      }}
      onCancel={(event) => {
        event.stopPropagation()
        onClose()
      }}
    >
      <div className="dialog-title row">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
      {actions && <div className="dialog-actions row wrap">{actions}</div>}
    </dialog>
  )
}
