import type { Contribution } from '../../app/contribution.ts'
import { listActions } from './decide.ts'
import { IgnoredSettings } from './IgnoredSettings.tsx'
import { Suggestions } from './Suggestions.tsx'

export const suggestions: Contribution = {
  tabs: [{ id: 'suggestions', label: { en: 'Suggestions', zh: '建议' }, order: 10, View: Suggestions }],
  settings: [{ id: 'ignored', label: { en: 'Never suggested', zh: '不再提示' }, order: 60, View: IgnoredSettings }],
  actions: listActions,
  keys: [
    {
      title: { en: 'In the list of suggestions', zh: '在建议列表中' },
      rows: [
        [{ en: 'Next and previous suggestion', zh: '下一条、上一条建议' }, 'J', 'K', '↓', '↑'],
        [{ en: 'Accept, and move on', zh: '接受并转到下一条' }, 'A'],
        [{ en: 'Reject, and move on', zh: '拒绝并转到下一条' }, 'R'],
        [{ en: 'Edit the fix', zh: '编辑修改内容' }, 'E'],
        [{ en: 'Accept all repeats', zh: '接受全部相同修改' }, 'Shift+A'],
        [{ en: 'Previous and next batch', zh: '上一批、下一批' }, '←', '→'],
      ],
    },
  ],
}
