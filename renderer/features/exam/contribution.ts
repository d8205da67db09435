import type { Contribution } from '../../app/contribution.ts'
import { onSessionChange } from '../../app/session.ts'
import { BankHint } from './BankHint.tsx'
import { practiseAt } from './practice/desk.ts'
import { Practice } from './practice/Practice.tsx'
import { forgetPractice } from './practice/store.ts'
import { windowDesk } from './practice/window-desk.ts'
import { Questions } from './Questions.tsx'
import { editSelected, inList, stepInList } from './store.ts'

practiseAt(windowDesk)
onSessionChange(forgetPractice)

export const exam: Contribution = {
  tabs: [{ id: 'questions', label: { en: 'Questions', zh: '题库' }, order: 50, View: Questions }],
  aboveSuggestions: [BankHint],
  fullViews: { practice: Practice },
  actions: {
    'next-question': () => void inList(() => stepInList(1)),
    'previous-question': () => void inList(() => stepInList(-1)),
    'edit-question': () => void inList(editSelected),
  },
  keys: [
    {
      title: { en: 'In the list of questions', zh: '在题目列表中' },
      rows: [
        [{ en: 'Next and previous question', zh: '下一题、上一题' }, 'J', 'K', '↓', '↑'],
        [{ en: 'Edit the question', zh: '编辑题目' }, 'E'],
      ],
    },
    {
      title: { en: 'In practice', zh: '练习时' },
      rows: [
        [{ en: 'Choose an option', zh: '选择选项' }, '1–9'],
        [{ en: 'Check the answer, then go on', zh: '提交答案，再按则继续' }, 'Enter'],
        [{ en: 'Next and previous question', zh: '下一题、上一题' }, '→', '←'],
        [{ en: 'Leave', zh: '退出' }, 'Esc'],
      ],
    },
  ],
}
