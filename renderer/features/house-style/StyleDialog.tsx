import { useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import type { Sheet } from '../../../main/features/house-style/sheet.ts'
import { problemOf } from '../../api/index.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages } from './messages.ts'
import { PageFields, RoleFields, StructureFields } from './SheetFields.tsx'
import { closeRules, keepStyle, removeStyle, useHouseStyle, type Draft } from './store.ts'

function Form({ draft: { fields, kept, isLearnt, sheet: first } }: { draft: Draft }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [sheet, setSheet] = useState(first)
  const [problem, setProblem] = useState<Problem>()
  const [isBusy, setBusy] = useState(false)
  const [isRemoving, setRemoving] = useState(false)
  const change = (patch: Partial<Sheet>): void => {
    setSheet({ ...sheet, ...patch })
    setProblem(undefined)
  }
  const act = (work: Promise<void>): void => {
    setBusy(true)
    work.catch((error: unknown) => setProblem(problemOf(error))).finally(() => setBusy(false))
  }
  const actions = (
    <>
      {problem && (
        <div className="style-problem">
          <Banner tone="danger">{word(problem.message)}</Banner>
        </div>
      )}
      {kept && (
        <Button
          once
          variant={isRemoving ? 'danger' : 'quiet'}
          onClick={() => (isRemoving ? act(removeStyle(kept)) : setRemoving(true))}
        >
          {isRemoving ? t.removeSurely : t.remove}
        </Button>
      )}
      <span className="grow" />
      <Button onClick={closeRules}>{common.cancel}</Button>
      <Button variant="primary" disabled={isBusy} onClick={() => act(keepStyle(sheet, kept))}>
        {t.keep}
      </Button>
    </>
  )
  return (
    <Dialog title={t.title} onClose={closeRules} actions={actions} wide>
      <p className="muted">{isLearnt ? t.learnt : t.hint}</p>
      <PageFields sheet={sheet} change={change} />
      <RoleFields sheet={sheet} change={change} fields={fields} />
      <StructureFields sheet={sheet} change={change} />
    </Dialog>
  )
}

export function StyleDialog(): ReactNode {
  const draft = useHouseStyle((store) => store.draft)
  return draft && <Form draft={draft} />
}
