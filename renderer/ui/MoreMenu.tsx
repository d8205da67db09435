import { Ellipsis } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { Button, IconButton } from './Button.tsx'

export interface MenuItem {
  label: string
  onSelect: () => void
  disabled?: boolean
}

interface Props {
  label: string
  /** A function is called only while the menu is open. */
  items: readonly MenuItem[] | (() => MenuItem[])
}

/** Less common actions, behind one button. */
export function MoreMenu({ label, items }: Props): ReactNode {
  const id = useId()
  const [isOpen, setOpen] = useState(false)
  const shown = typeof items !== 'function' ? items : isOpen ? items() : []
  return (
    <>
      <IconButton icon={Ellipsis} label={label} popoverTarget={id} />
      <div
        id={id}
        className="menu"
        popover="auto"
        role="group"
        aria-label={label}
        onBeforeToggle={({ newState }) => newState === 'open' && setOpen(true)}
        onToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {shown.map((item) => (
          <Button
            key={item.label}
            popoverTarget={id}
            popoverTargetAction="hide"
            disabled={item.disabled}
            onClick={item.onSelect}
          >
            {item.label}
          </Button>
        ))}
      </div>
    </>
  )
}
