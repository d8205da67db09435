import { CircleCheck, CircleDashed, FileQuestion, ListFilter, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { PERSON } from '../../../main/core/edit/origins.ts'
import { perform } from '../../app/actions.ts'
import { useSession } from '../../app/session.ts'
import { count, defineMessages, useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { useReview } from '../review/store.ts'
import { messages } from './messages.ts'
import { OPEN_ONES, setFilter, useSuggestions } from './store.ts'

const doubts = defineMessages({
  title: { en: 'No suggestions to show', zh: '没有可显示的建议' },
  held: {
    en: (n: number) => `${count(n, 'finding was', 'findings were')} held back, and may be right. `,
    zh: (n: number) => `有 ${n} 条建议被拦截，其中可能有正确的。`,
  },
  dropped: {
    en: (n: number) => `The model reported ${count(n, 'finding')} that could not be placed in the text.`,
    zh: (n: number) => `模型报告的 ${n} 处问题无法在文中定位。`,
  },
})

/** Why the list is empty. It says "clean" only when every paragraph was really read. */
export function NoCards(): ReactNode {
  const t = useMessages(messages)
  const coverage = useSession((state) => state.coverage)
  const doubt = useMessages(doubts)
  const run = useReview((state) => state.run)
  const { filter, cards, loaded } = useSuggestions()
  if (filter.state !== 'pending' || [filter.category, filter.author, filter.round].some((each) => each !== 'all')) {
    return (
      <Empty icon={ListFilter} title={t.noMatch}>
        <Button onClick={() => setFilter(OPEN_ONES)}>{t.backToOpen}</Button>
      </Empty>
    )
  }
  if (!coverage || !loaded) return <Empty icon={CircleDashed} title={t.notReviewed} />

  const worst = (state: 'failed' | 'unread' | 'checked'): number =>
    Math.max(0, ...coverage.map(({ counts }) => counts[state]))
  if (worst('failed') > 0)
    return <Empty icon={TriangleAlert} tone="danger" title={t.failed} text={t.failedText(worst('failed'))} />
  if (worst('unread') > 0)
    return <Empty icon={CircleDashed} title={t.notReviewed} text={t.notReviewedText(worst('unread'))} />
  if (run?.status === 'running') return <Empty icon={CircleDashed} title={t.notReviewed} />
  if (cards.some(({ state, source }) => state !== 'held' && source !== PERSON)) {
    return (
      <Empty icon={CircleCheck} tone="success" title={t.allDecided}>
        <Button onClick={() => perform('save')}>{t.saveCopy}</Button>
      </Empty>
    )
  }
  const held = cards.filter(({ state }) => state === 'held').length
  const dropped = run ? run.dropped.invented + run.dropped.invalid : 0
  if (held + dropped > 0) {
    const text = (held > 0 ? doubt.held(held) : '') + (dropped > 0 ? doubt.dropped(dropped) : '')
    return <Empty icon={FileQuestion} tone="warning" title={doubt.title} text={text} />
  }
  if (worst('checked') === 0) return <Empty icon={FileQuestion} tone="warning" title={t.nothingCheckable} />
  if (coverage.some(({ isQuick }) => !isQuick)) return <Empty icon={CircleCheck} tone="success" title={t.clean} />
  return <Empty icon={CircleCheck} title={t.cleanQuick} text={t.cleanQuickText} />
}
