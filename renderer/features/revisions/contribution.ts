import type { Place } from '../../../main/core/block.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call } from '../../api/index.ts'
import type { Contribution, MenuEntry, MenuTarget } from '../../app/contribution.ts'
import { useFocus } from '../../app/focus.ts'
import { attempt, notify } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { forgetAuthors } from '../../ui/authors.ts'
import { decide } from '../suggestions/decide.ts'
import { isOpen, useSuggestions } from '../suggestions/store.ts'
import { NewComment, startComment } from './NewComment.tsx'
import './revisions.css'

const COMMENT_KEYS = navigator.userAgent.includes('Mac') ? '⌥⌘M' : 'Ctrl+Alt+M'

onSessionChange((session) => {
  forgetAuthors()
  if (session) attempt(call('revisions.load', { session }))
})

/** The open revisions that a selection or a caret touches. A deletion has no width, so edges count for it. */
function revisionsAt(selection: readonly Place[]): Card[] {
  const byBlock = Map.groupBy(selection, ({ block }) => block)
  const touches = (place: Place): boolean =>
    !!byBlock
      .get(place.block)
      ?.some(({ start, end }) =>
        start === end || place.start === place.end
          ? start <= place.end && place.start <= end
          : start < place.end && place.start < end,
      )
  return useSuggestions.getState().cards.filter((card) => isOpen(card) && card.revision?.places.some(touches))
}

function verdictEntries(cards: readonly Card[]): MenuEntry[] {
  const n = cards.length
  const what =
    n === 1 ? { en: 'Tracked Change', zh: '此修订' } : { en: `${n} Tracked Changes`, zh: `所选的 ${n} 处修订` }
  if (n === 0) return []
  return [
    { label: { en: `Accept ${what.en}`, zh: `接受${what.zh}` }, onSelect: () => decide(cards, 'accepted') },
    { label: { en: `Reject ${what.en}`, zh: `拒绝${what.zh}` }, onSelect: () => decide(cards, 'rejected') },
  ]
}

function contextMenu({ original, current, text }: MenuTarget): MenuEntry[] {
  const [places, offsets] = current.length > 0 ? [current, 'current' as const] : [original, 'original' as const]
  const comment = {
    label: { en: 'New Comment', zh: '新建批注' },
    keys: COMMENT_KEYS,
    disabled: places.length === 0,
    onSelect: () => startComment({ places, offsets, quote: text }),
  }
  return [comment, ...verdictEntries(revisionsAt(original))]
}

function commentOnSelection(): void {
  const { selection } = useFocus.getState()
  if (selection.length > 0) startComment({ places: selection, offsets: 'original', quote: '' })
  else if (sessionId()) notify('info', { en: 'Select the text to comment on first.', zh: '请先选中要批注的文字。' })
}

export const revisions: Contribution = {
  aboveSuggestions: [NewComment],
  contextMenu,
  actions: { comment: commentOnSelection },
  keys: [
    {
      title: { en: 'Comments', zh: '批注' },
      rows: [
        [{ en: 'Comment on the selection', zh: '为所选文字添加批注' }, COMMENT_KEYS],
        [{ en: 'Send a comment or a reply', zh: '提交批注或回复' }, 'Ctrl+Enter'],
        [{ en: 'Resolve the selected thread', zh: '将所选批注标记为已解决' }, 'A'],
      ],
    },
  ],
}
