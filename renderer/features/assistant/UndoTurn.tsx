import type { ReactNode } from 'react'
import { call, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { count, defineMessages, useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { commonMessages } from '../../ui/messages.ts'

const messages = defineMessages({
  title: { en: 'Undo this turn?', zh: '撤销这一轮的修改？' },
  kept: {
    en: (n: number) => `You have already kept ${count(n, 'edit')} of this turn.`,
    zh: (n: number) => `这一轮中有 ${n} 处修改你已经保留。`,
  },
  dependants: {
    en: (n: number) => `Undoing all of it also takes back ${count(n, 'later edit')} built on it.`,
    zh: (n: number) => `如果全部撤销，之后在此基础上做的 ${n} 处修改也会失效。`,
  },
  all: { en: 'Undo all', zh: '全部撤销' },
  rest: { en: (n: number) => `Undo only the rest (${n})`, zh: (n: number) => `只撤销其余 ${n} 处` },
})

export type UndoCost = Output<'chat.undoCost'>

/** Undoes the turn at once where that loses nothing else; otherwise gives what it would lose. */
export async function undoIfHarmless(turn: string): Promise<UndoCost | null> {
  const ofTurn = { session: sessionId(), turn }
  const cost = await call('chat.undoCost', ofTurn)
  if (cost.kept + cost.dependants > 0) return cost
  await call('chat.undo', ofTurn)
  return null
}

export function UndoTurn({ turn, cost, onClose }: { turn: string; cost: UndoCost; onClose: () => void }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const undo = (onlyTheRest: boolean): void =>
    attempt(call('chat.undo', { session: sessionId(), turn, onlyTheRest }).finally(onClose))
  const actions = (
    <>
      <Button onClick={onClose} data-autofocus>
        {common.cancel}
      </Button>
      <Button variant="danger" onClick={() => undo(false)}>
        {t.all}
      </Button>
      {cost.rest > 0 && (
        <Button variant="primary" onClick={() => undo(true)}>
          {t.rest(cost.rest)}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title={t.title} onClose={onClose} actions={actions}>
      {cost.kept > 0 && <p>{t.kept(cost.kept)}</p>}
      {cost.dependants > 0 && <p>{t.dependants(cost.dependants)}</p>}
    </Dialog>
  )
}
