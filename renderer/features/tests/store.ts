import { create } from 'zustand'
import type { TestsView } from '../../../main/features/writing-tests/live.ts'
import { call, onEvent, type Input } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId, useSession } from '../../app/session.ts'
import { currentLanguage } from '../../i18n/index.ts'
import { ensureModel } from '../providers/index.ts'
import { messages } from './messages.ts'

export const useTests = create<{ view: TestsView | null }>(() => ({ view: null }))

function show(session: string, view: TestsView): void {
  if (session === sessionId()) useTests.setState({ view })
}

export function loadTests(): void {
  const session = sessionId()
  attempt(call('tests.view', { session }).then((view) => show(session, view)))
}

function yamlFilter(): { name: string; extensions: string[] } {
  return { name: messages[currentLanguage()].yamlFiles, extensions: ['yaml', 'yml'] }
}

function pathBesideDocument(): string {
  return (useSession.getState().document?.path ?? '').replace(/\.\w+$/, '.tests.yaml')
}

export async function chooseTestsFile(): Promise<void> {
  const path = await call('desktop.chooseToOpen', { filter: yamlFilter(), defaultPath: pathBesideDocument() })
  if (path) await call('tests.setFile', { session: sessionId(), path })
}

export async function createTestsFile(pack: Input<'tests.createFile'>['pack']): Promise<void> {
  const path = await call('desktop.chooseToSave', { filter: yamlFilter(), defaultPath: pathBesideDocument() })
  if (path) await call('tests.createFile', { session: sessionId(), path, pack })
}

/** Without a model, the deterministic tests still run. */
export async function runTests(): Promise<void> {
  const session = sessionId()
  const needsModel = (await call('tests.view', { session })).results.some(({ kind }) => kind === 'reviewer')
  await call('tests.run', { session, model: needsModel ? await ensureModel() : null })
}

export async function keepReviewing(on: boolean): Promise<void> {
  await call('tests.keepReviewing', { session: sessionId(), on: on && (await ensureModel()) !== null })
}

onEvent('tests', ({ session, view }) => show(session, view))
onSessionChange(() => useTests.setState({ view: null }))
