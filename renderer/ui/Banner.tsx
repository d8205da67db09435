import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert }
export type Tone = keyof typeof ICONS

/** A message in place, with the action that answers it. */
export function Banner({
  tone,
  actions,
  children,
}: {
  tone: Tone
  actions?: ReactNode
  children: ReactNode
}): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div className={`banner tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon size={16} aria-hidden />
      <div className="banner-text">{children}</div>
      {actions && <div className="banner-actions row wrap">{actions}</div>}
    </div>
  )
}

export function Badge({ tone, title, children }: { tone?: Tone; title?: string; children: ReactNode }): ReactNode {
  return (
    <span className={tone ? `badge tone-${tone}` : 'badge'} title={title}>
      {children}
    </span>
  )
}
