import type { ReactNode } from 'react'
import type { Location } from '../../../main/core/location.ts'
import type { Card } from '../../../main/service/cards.ts'
import { useLanguage, useMessages } from '../../i18n/index.ts'
import { isOnlyMarks, legible, nameMarks, withVisibleSpaces } from './marks.ts'
import { messages, storyNames } from './messages.ts'

const LONGEST_SHOWN = 600
const EXCERPT = 48
const BRIEF_CONTEXT = 14
const POINTS_PER_CM = 72 / 2.54

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text
}

/** The change in its sentence. A brief one keeps less of what comes before, so that the change fits on two lines. */
export function Change({ card, brief }: { card: Card; brief?: boolean }): ReactNode {
  const t = useMessages(messages)
  const { kind, original, replacement, after, margins, headline } = card
  if (headline && (margins || card.paper)) return null
  // The headline says what changes, so the text only has to be recognised.
  if (headline && replacement === null)
    return <span className="change excerpt">{shorten(original.trim(), brief ? EXCERPT : 2 * EXCERPT)}</span>
  if (margins) {
    const sides = { top: '↑', bottom: '↓', left: '←', right: '→' }
    const sizes = Object.entries(margins).map(
      ([side, points]: [string, number]) =>
        `${sides[side as keyof typeof sides]} ${(points / POINTS_PER_CM).toFixed(2)} cm`,
    )
    return <span className="change">{`${t.marginChange}  ${sizes.join('  ')}`}</span>
  }
  if ((kind === 'insert' || kind === 'delete') && (original + replacement).trim() === '') {
    return (
      <span className="change">{kind === 'insert' ? <ins>{t.emptyContent}</ins> : <del>{t.emptyContent}</del>}</span>
    )
  }
  const isChinese = /\p{Script=Han}/u.test(card.before + original + after)
  const reach = isChinese ? BRIEF_CONTEXT : BRIEF_CONTEXT * 2
  const cut = brief && card.before.length > reach
  const before = cut ? `…${card.before.slice(-reach).replace(/^[A-Za-z\uDC00-\uDFFF]+/, '')}` : card.before
  const marksOnly = isOnlyMarks(original + (replacement ?? ''))
  const show = (text: string): string => legible(marksOnly ? withVisibleSpaces(text) : shorten(text, LONGEST_SHOWN))
  return (
    <span className={marksOnly ? 'change marks' : 'change'} lang={isChinese ? 'zh-CN' : 'en'}>
      {legible(before)}
      {original && (replacement === null ? <mark>{show(original)}</mark> : <del>{show(original)}</del>)}
      {replacement && <ins>{show(replacement)}</ins>}
      {legible(after)}
    </span>
  )
}

/** "half-width comma → full-width comma" */
export function MarkNames({ card: { original, replacement } }: { card: Card }): ReactNode {
  const language = useLanguage((state) => state.language)
  if (replacement === null || !isOnlyMarks(original + replacement)) return null
  const [from, to] = [nameMarks(original, language), nameMarks(replacement, language)]
  return <p className="muted small">{from && to ? `${from} → ${to}` : from ? `− ${from}` : `+ ${to}`}</p>
}

export function Where({ location: { story, heading, clause } }: { location: Location }): ReactNode {
  const stories = useMessages(storyNames)
  const title = [stories[story], heading, clause].filter(Boolean).join(' › ')
  return (
    <span className="where muted small" title={title}>
      <span className="ellipsis">{[stories[story], heading].filter(Boolean).join(' · ')}</span>
      {clause && <span>{heading || stories[story] ? `\u00A0› ${clause}` : clause}</span>}
    </span>
  )
}
