import type { Contribution } from '../../app/contribution.ts'
import { BankHint } from './BankHint.tsx'
import { Practice } from './practice/Practice.tsx'
import { Questions } from './Questions.tsx'

export const exam: Contribution = {
  tabs: [{ id: 'questions', label: { en: 'Questions', zh: '题库' }, order: 50, View: Questions }],
  aboveSuggestions: [BankHint],
  fullViews: { practice: Practice },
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
