import { create } from 'zustand'
import type { StyleEntry } from '../../../main/features/house-style/library.ts'
import type { StyleStatus } from '../../../main/features/house-style/run.ts'
import type { Sheet } from '../../../main/features/house-style/sheet.ts'
import { call, onEvent, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { currentLanguage } from '../../i18n/index.ts'
import { messages } from './messages.ts'

/** A style in its form. `kept` is the id of the user's own style that it came from. */
export interface Draft {
  sheet: Sheet
  fields: Output<'houseStyle.fields'>
  kept?: string
  isLearnt: boolean
}

const UNCHECKED: StyleStatus = { style: null, state: 'idle' }
/** The first page and the built-in checks come first. */
const HEAD_START_MS = 600

export const useHouseStyle = create<{ status: StyleStatus; styles: StyleEntry[]; draft: Draft | null }>(() => ({
  status: UNCHECKED,
  styles: [],
  draft: null,
}))

async function loadStyles(): Promise<void> {
  useHouseStyle.setState({ styles: await call('houseStyle.list', {}) })
}

export function checkAgainst(style: string | null): void {
  useHouseStyle.setState({ status: { style, state: style ? 'running' : 'idle' } })
  attempt(call('houseStyle.check', { session: sessionId(), style, remember: true }))
}

/** `style` is a style's id, or the path of a template or a style file. */
export async function openRules(style: string): Promise<void> {
  const language = currentLanguage()
  const [sheet, fields] = await Promise.all([
    call('houseStyle.sheet', { style, language }),
    call('houseStyle.fields', {}),
  ])
  const kind = useHouseStyle.getState().styles.find(({ id }) => id === style)?.kind
  if (kind === 'preset') sheet.name = messages[language].copyOf(sheet.name)
  useHouseStyle.setState({ draft: { sheet, fields, kept: kind === 'kept' ? style : undefined, isLearnt: !kind } })
}

export async function learnFromFile(): Promise<void> {
  const filter = { name: messages[currentLanguage()].styleFiles, extensions: ['docx', 'dotx', 'yaml', 'yml'] }
  const path = await call('desktop.chooseToOpen', { filter })
  if (path) await openRules(path)
}

export function closeRules(): void {
  useHouseStyle.setState({ draft: null })
}

export async function keepStyle(sheet: Sheet, replaces: string | undefined): Promise<void> {
  const id = await call('houseStyle.keep', { sheet, replaces })
  await loadStyles()
  closeRules()
  checkAgainst(id)
}

export async function removeStyle(style: string): Promise<void> {
  await call('houseStyle.remove', { style })
  if (useHouseStyle.getState().status.style === style) checkAgainst(null)
  await loadStyles()
  closeRules()
}

onSessionChange(() => {
  useHouseStyle.setState({ status: UNCHECKED, draft: null })
  const session = sessionId()
  setTimeout(() => {
    if (!session || session !== sessionId()) return
    attempt(loadStyles())
    attempt(call('houseStyle.resume', { session }))
  }, HEAD_START_MS)
})

onEvent('houseStyle', ({ session, status }) => {
  if (session === sessionId()) useHouseStyle.setState({ status })
})
