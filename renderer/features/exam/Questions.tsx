import { FileQuestion, GraduationCap, SearchX } from 'lucide-react'
import { useEffect, useMemo, type ReactNode } from 'react'
import type { BankView } from '../../../main/features/exam/bank.ts'
import { showFullView, useLayout } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge, Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { MoreMenu } from '../../ui/MoreMenu.tsx'
import { Coverage } from './Coverage.tsx'
import { EditDialog } from './EditDialog.tsx'
import './exam.css'
import { messages } from './messages.ts'
import { usePractice } from './practice/store.ts'
import { QuestionList } from './QuestionList.tsx'
import { offerScan, ScanDialog } from './ScanDialog.tsx'
import { exportAs, listed, loadBank, restore, useExam } from './store.ts'

function Toolbar({ bank: { questions, removed, scan } }: { bank: BankView }): ReactNode {
  const t = useMessages(messages)
  const search = useExam((state) => state.search)
  const isPractising = usePractice((state) => state.screen.name !== 'home')
  const doubtful = questions.filter(({ doubts }) => doubts.length > 0).length
  const isEmpty = questions.length === 0
  const items = [
    { label: t.scan, disabled: scan?.state === 'running', onSelect: offerScan },
    { label: t.exportHtml, disabled: isEmpty, onSelect: () => attempt(exportAs('html')) },
    { label: t.exportXlsx, disabled: isEmpty, onSelect: () => attempt(exportAs('xlsx')) },
    { label: t.exportCsv, disabled: isEmpty, onSelect: () => attempt(exportAs('csv')) },
    { label: t.exportJson, disabled: isEmpty, onSelect: () => attempt(exportAs('json')) },
    ...(removed > 0 ? [{ label: t.bringBack(removed), onSelect: () => attempt(restore()) }] : []),
  ]
  return (
    <>
      <div className="row wrap">
        <h2>{t.questions(questions.length)}</h2>
        {doubtful > 0 && <Badge tone="warning">{t.toCheck(doubtful)}</Badge>}
        <span className="grow" />
        <Button variant="primary" icon={GraduationCap} disabled={isEmpty} onClick={() => showFullView('practice')}>
          {isPractising ? t.backToPractice : t.practise}
        </Button>
        <MoreMenu label={t.more} items={items} />
      </div>
      {!isEmpty && (
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onChange={(event) => useExam.setState({ search: event.target.value })}
        />
      )}
    </>
  )
}

function NoQuestions({ bank: { scan, unreadable } }: { bank: BankView }): ReactNode {
  const t = useMessages(messages)
  // While text is unread, "no questions" would claim too much.
  if (unreadable.length > 0 || (scan && scan.left + scan.failed.length > 0)) return null
  return (
    <Empty icon={FileQuestion} title={t.noQuestions} text={scan ? t.noQuestionsAfterScan : t.noQuestionsHint}>
      {!scan && <Button onClick={offerScan}>{t.scan}</Button>}
    </Empty>
  )
}

export function Questions(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const { bank, byId, problem, isStale, search, dialog, selected } = useExam()
  const isShown = useLayout((state) => state.tab === 'questions')
  useEffect(() => {
    if (isShown && isStale) void loadBank()
  }, [isShown, isStale])
  const questions = bank?.questions
  const rows = useMemo(() => listed(questions ?? [], search), [questions, search])

  if (problem)
    return (
      <Banner tone="danger" actions={<Button onClick={() => void loadBank()}>{common.retry}</Button>}>
        {word(problem.message)}
      </Banner>
    )
  if (!bank)
    return (
      <p className="empty muted" role="status">
        {t.reading}
      </p>
    )
  const edited = dialog === 'edit' && byId.get(selected ?? '')
  return (
    <>
      <div className="exam-toolbar">
        <Toolbar bank={bank} />
        <Coverage bank={bank} />
      </div>
      {bank.questions.length === 0 ? (
        <NoQuestions bank={bank} />
      ) : rows.length === 0 ? (
        <Empty icon={SearchX} title={t.noMatch} />
      ) : (
        <QuestionList rows={rows} />
      )}
      {edited && <EditDialog question={edited} />}
      {dialog === 'scan' && <ScanDialog earlier={bank.scan} />}
    </>
  )
}
