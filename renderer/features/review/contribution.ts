import type { Contribution } from '../../app/contribution.ts'
import { ReviewButton } from './ReviewButton.tsx'
import { ReviewProgress } from './ReviewProgress.tsx'
import { ReviewSettings } from './ReviewSettings.tsx'
import { Rounds } from './Rounds.tsx'

export const review: Contribution = {
  settings: [{ id: 'review', label: { en: 'Review', zh: '模型审阅' }, order: 30, View: ReviewSettings }],
  topBar: [ReviewButton],
  aboveSuggestions: [ReviewProgress, Rounds],
}
