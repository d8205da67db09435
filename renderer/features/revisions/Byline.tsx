import type { CSSProperties, ReactNode } from 'react'
import { originOf, PERSON } from '../../../main/core/edit/origins.ts'
import type { ShownPost } from '../../../main/core/edit/shown-thread.ts'
import { useLanguage, useMessages, useWording } from '../../i18n/index.ts'
import { authorColour } from '../../ui/authors.ts'
import { messages } from './messages.ts'

export type Signature = Omit<ShownPost, 'text'>

export function colourOf({ author }: Signature): string {
  return author === undefined ? 'var(--accent)' : authorColour(author)
}

export function useName(): (signature: Signature) => string {
  const t = useMessages(messages)
  const word = useWording()
  return ({ author, source }) =>
    source === undefined ? author || t.unknownAuthor : source === PERSON ? t.you : word(originOf({ source }).label)
}

/** The file holds the clock on its author's wall, so no time zone is applied. */
export function When({ date = '' }: Signature): ReactNode {
  const language = useLanguage((state) => state.language)
  const time = new Date(`${date.slice(0, 19)}Z`)
  if (!(time.getUTCFullYear() > 1900)) return null
  const format = { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' } as const
  return <time className="muted small">{time.toLocaleString(language === 'zh' ? 'zh-CN' : 'en-GB', format)}</time>
}

export function Author(signature: Signature): ReactNode {
  const name = useName()(signature)
  return (
    <span
      className="category author small ellipsis"
      style={{ '--category': colourOf(signature) } as CSSProperties}
      title={name}
    >
      {name}
    </span>
  )
}
