import { languageOf, type Bilingual } from '../../../main/core/wording.ts'
import type { Task } from '../../../main/features/ask/tasks.ts'
import type { Contribution, MenuEntry, MenuTarget } from '../../app/contribution.ts'
import { attempt } from '../../app/notices.ts'
import { SendsTo } from '../providers/index.ts'
import { AskStatus, QuestionDialog } from './Ask.tsx'
import { ask, useAsk } from './store.ts'

const INTO_ENGLISH = { en: 'Translate into English', zh: '译成英文' }
const INTO_CHINESE = { en: 'Translate into Chinese', zh: '译成中文' }

function contextMenu(target: MenuTarget): MenuEntry[] {
  if (target.current.length === 0 || target.text.trim() === '') return []
  const entry = (task: Task, label: Bilingual): MenuEntry => ({ label, onSelect: () => attempt(ask({ target, task })) })
  const language = languageOf(target.text)
  return [
    entry('proofread', { en: 'Proofread', zh: '校对' }),
    entry('rewrite', { en: 'Rewrite', zh: '改写' }),
    entry('shorten', { en: 'Shorten', zh: '精简' }),
    { ...entry('translate', language === 'zh' ? INTO_ENGLISH : INTO_CHINESE), disabled: !language },
    { label: { en: 'Ask…', zh: '提问…' }, onSelect: () => useAsk.setState({ composing: target }), Note: SendsTo },
  ]
}

export const askAboutSelection: Contribution = {
  contextMenu,
  aboveSuggestions: [AskStatus],
  overlays: [QuestionDialog],
}
