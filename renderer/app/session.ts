import { create } from 'zustand'
import type { DocumentInfo } from '../../main/service/commands/documents.ts'
import type { Coverage } from '../../main/service/coverage.ts'
import { call, onEvent } from '../api/index.ts'
import { currentLanguage } from '../i18n/index.ts'
import { coalesce } from './coalesce.ts'
import { useLayout } from './layout.ts'
import { attempt, useNotices } from './notices.ts'

interface SessionState {
  /** The open document; its `id` is the `session` that commands take. */
  document: DocumentInfo | null
  /** Of each checker that has been asked, the quickest first. Null until it is known. */
  coverage: Coverage[] | null
  opening: boolean
  changedOnDisk: boolean
}

export const useSession = create<SessionState>(() => ({
  document: null,
  coverage: null,
  opening: false,
  changedOnDisk: false,
}))

/** Empty while no document is open. */
export function sessionId(): string {
  return useSession.getState().document?.id ?? ''
}

export function useSessionId(): string {
  return useSession((state) => state.document?.id ?? '')
}

/** Calls back whenever another document is opened, or none is: the time for a feature to reset its store. */
export function onSessionChange(listener: (session: string | null) => void): void {
  useSession.subscribe(({ document }, previous) => {
    if (document?.id !== previous.document?.id) listener(document?.id ?? null)
  })
}

export function showDocument(document: DocumentInfo | null): void {
  const previous = sessionId()
  window.document.title = document ? `${document.name} – Stet` : 'Stet'
  if (document?.id === previous) return useSession.setState({ document, changedOnDisk: false })
  useLayout.setState({ fullView: null, dialog: null })
  useSession.setState({ document, coverage: null, changedOnDisk: false })
  if (previous) attempt(call('document.close', { session: previous }))
  if (document) attempt(loadCoverage())
}

async function open(request: Promise<DocumentInfo>): Promise<void> {
  useNotices.setState({ notices: [] })
  useSession.setState({ opening: true })
  try {
    showDocument(await request)
  } finally {
    useSession.setState({ opening: false })
  }
}

export function openFile(path: string): void {
  attempt(open(call('document.open', { path, showBeginning: sessionId() === '' })))
}

export function openSample(language: 'zh' | 'en'): void {
  attempt(open(call('document.openSample', { language })))
}

export async function chooseFile(): Promise<void> {
  const filter = {
    name: currentLanguage() === 'zh' ? 'Word 文档' : 'Word files',
    extensions: ['docx', 'docm', 'dotx', 'dotm'],
  }
  const defaultPath = useSession.getState().document?.path
  const path = await call('desktop.chooseToOpen', { filter, defaultPath })
  if (path) openFile(path)
}

export async function checkDisk(): Promise<void> {
  const session = sessionId()
  const changedOnDisk = session !== '' && (await call('document.changedOnDisk', { session }))
  if (session === sessionId()) useSession.setState({ changedOnDisk })
}

async function loadCoverage(): Promise<void> {
  const session = sessionId()
  const coverage = session
    ? Object.values(await call('document.coverage', { session })).filter((asked) => !!asked)
    : null
  if (session === sessionId()) useSession.setState({ coverage })
}

const COVERAGE_INTERVAL_MS = 300
const loadCoverageSoon = coalesce(COVERAGE_INTERVAL_MS, () => attempt(loadCoverage()))

onEvent('coverage', ({ session }) => {
  if (session === sessionId()) loadCoverageSoon()
})

// An agent or an MCP client may open a document too.
onEvent('opened', ({ session }) => {
  if (!useSession.getState().opening && session !== sessionId())
    attempt(call('document.info', { session }).then(showDocument))
})
