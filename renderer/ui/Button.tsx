import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { dropRepeatedClick } from './repeated-click.ts'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet' | 'danger'
  icon?: LucideIcon
  /** Ignores the second click of a double-click, for a button that takes the place of the one just clicked. */
  once?: boolean
}

export function Button({ variant, icon: Icon, once, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${variant ?? ''} ${className}`}
      onClickCapture={once ? dropRepeatedClick : undefined}
      {...rest}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  )
}

/** `label` is its tooltip and its name for screen readers. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button variant="quiet" aria-label={label} title={label} {...rest} className={`icon ${rest.className ?? ''}`} />
  )
}
