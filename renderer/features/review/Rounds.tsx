import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Dimension } from '../../../main/features/model-review/rounds/dimensions.ts'
import type { TalliedRound } from '../../../main/features/model-review/rounds/rounds.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { messages } from './messages.ts'
import { useReview } from './store.ts'

const COLUMNS = ['accepted', 'rejected', 'held', 'open'] as const

function RoundView({ round, canRollBack }: { round: TalliedRound; canRollBack: boolean }): ReactNode {
  const t = useMessages(messages)
  const { number, tallies } = round
  const rollBack = (): void => attempt(call('rounds.rollBack', { session: sessionId(), round: number }))
  return (
    <li aria-label={t.round(number)}>
      <div className="row">
        <strong className="grow">{t.round(number)}</strong>
        <Button variant="quiet" icon={Undo2} title={t.rollBackHint(number)} disabled={!canRollBack} onClick={rollBack}>
          {t.rollBack}
        </Button>
      </div>
      <table className="small">
        <thead>
          <tr>
            {(['dimension', ...COLUMNS] as const).map((column) => (
              <th key={column} scope="col">
                {t[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(tallies).map(([dimension, tally]) => (
            <tr key={dimension}>
              <th scope="row">{t[dimension as Dimension]}</th>
              {COLUMNS.map((column) => (
                <td key={column} className={tally[column] === 0 ? 'muted' : 'some'}>
                  {tally[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </li>
  )
}

/** The rounds of deep review, the latest first. */
export function Rounds(): ReactNode {
  const t = useMessages(messages)
  const rounds = useReview((state) => state.rounds)
  if (rounds.length === 0) return null
  const lastAccepted = rounds.findLast(({ tallies }) => Object.values(tallies).some(({ accepted }) => accepted > 0))
  return (
    <details className="review-rounds">
      <summary>{t.rounds(rounds.length)}</summary>
      <ol>
        {rounds.toReversed().map((round) => (
          <RoundView key={round.number} round={round} canRollBack={round.number <= (lastAccepted?.number ?? 0)} />
        ))}
      </ol>
    </details>
  )
}
