import { create } from 'zustand'
import type { Problem } from '../../../main/core/errors.ts'
import type { BankView, ListedQuestion } from '../../../main/features/exam/bank.ts'
import type { ExportFormat } from '../../../main/features/exam/export.ts'
import type { QuestionText } from '../../../main/features/exam/question.ts'
import { call, onEvent, problemOf } from '../../api/index.ts'
import { coalesce } from '../../app/coalesce.ts'
import { reveal } from '../../app/focus.ts'
import { showTab, useLayout } from '../../app/layout.ts'
import { notify } from '../../app/notices.ts'
import { onSessionChange, sessionId, useSession } from '../../app/session.ts'
import { currentLanguage } from '../../i18n/index.ts'
import { messages } from './messages.ts'

interface ExamState {
  bank: BankView | null
  byId: Map<string, ListedQuestion>
  problem: Problem | null
  /** The document has changed since the bank was read. */
  isStale: boolean
  selected: string | null
  search: string
  dialog: 'edit' | 'scan' | null
}

const UNREAD: ExamState = {
  bank: null,
  byId: new Map(),
  problem: null,
  isStale: true,
  selected: null,
  search: '',
  dialog: null,
}
const REFRESH_INTERVAL_MS = 700

export const useExam = create<ExamState>(() => UNREAD)

export async function loadBank(): Promise<void> {
  const session = sessionId()
  useExam.setState({ isStale: false })
  const state = await call('exam.bank', { session }).then(
    (bank) => ({ bank, byId: new Map(bank.questions.map((question) => [question.id, question])), problem: null }),
    (error: unknown) => ({ problem: problemOf(error) }),
  )
  if (session === sessionId()) useExam.setState(state)
}

export function selectQuestion(id: string): void {
  const question = useExam.getState().byId.get(id)
  useExam.setState({ selected: id })
  if (question) reveal(question.place)
}

/** Those that match the search, the doubtful ones first. */
export function listed(questions: readonly ListedQuestion[], search: string): ListedQuestion[] {
  const wanted = search.trim().toLowerCase()
  return questions
    .filter(
      ({ number, content, options, tags }) =>
        String(number) === wanted || [content, ...options, ...tags].join('\n').toLowerCase().includes(wanted),
    )
    .sort((a, b) => Math.sign(b.doubts.length) - Math.sign(a.doubts.length))
}

/** With nothing selected, any step goes to the first. */
export function stepInList(step: number): void {
  const { bank, search, selected } = useExam.getState()
  const rows = listed(bank?.questions ?? [], search)
  const at = rows.findIndex(({ id }) => id === selected)
  const target = rows[at < 0 ? 0 : at + step]
  if (target) selectQuestion(target.id)
}

export function editSelected(): void {
  stepInList(0)
  if (useExam.getState().selected) useExam.setState({ dialog: 'edit' })
}

/** A menu item brings the list forward, reading the bank if need be, but never acts behind practice. */
export async function inList(work: () => void): Promise<void> {
  if (!sessionId() || useLayout.getState().fullView) return
  showTab('questions')
  if (!useExam.getState().bank) await loadBank()
  work()
}

export function showSource(id: string): void {
  useLayout.setState({ fullView: null, tab: 'questions' })
  useExam.setState({ search: '' })
  selectQuestion(id)
}

export async function correct(question: string, text: QuestionText | null): Promise<void> {
  await call('exam.correct', { session: sessionId(), question, text })
  await loadBank()
}

export async function restore(question?: string): Promise<void> {
  await call('exam.restore', { session: sessionId(), question })
  await loadBank()
}

export async function exportAs(format: ExportFormat): Promise<void> {
  const { id: session, path: original } = useSession.getState().document!
  const path = await call('desktop.chooseToSave', {
    filter: { name: format.toUpperCase(), extensions: [format] },
    defaultPath: `${original.replace(/\.\w+$/, '')}.${format}`,
  })
  if (!path) return
  const { notes } = await call('exam.export', { session, path, format, language: currentLanguage() })
  notify('success', { en: messages.en.exported(path), zh: messages.zh.exported(path) })
  for (const note of notes) notify('warning', note)
}

onSessionChange(() => useExam.setState(UNREAD))

onEvent('suggestions', ({ session, blocks, reshaped }) => {
  if (session === sessionId() && (blocks.length > 0 || reshaped)) useExam.setState({ isStale: true })
})

const loadBankSoon = coalesce(REFRESH_INTERVAL_MS, (session: string) => {
  if (session === sessionId()) void loadBank()
})

onEvent('exam-scan', ({ session, status }) => {
  if (session !== sessionId()) return
  if (status.state !== 'running') return void loadBank()
  useExam.setState(({ bank }) => ({ bank: bank && { ...bank, scan: status } }))
  loadBankSoon(session)
})

onEvent('exam-carried', ({ session }) => {
  if (session === sessionId()) useExam.setState({ isStale: true })
})
