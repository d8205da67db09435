import sessions from './001-sessions.ts'
import providers from './002-providers.ts'
import modelReview from './003-model-review.ts'
import writingTests from './004-writing-tests.ts'
import chats from './005-chats.ts'
import exams from './006-exams.ts'
import traces from './007-traces.ts'
import ownEdits from './008-own-edits.ts'
import filesAndTexts from './009-files-and-texts.ts'
import examSchedules from './010-exam-schedules.ts'
import thorough from './011-thorough.ts'
import checkProgress from './012-check-progress.ts'

/** A database's version is the number of these that it has had. Once released, one never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  sessions,
  providers,
  modelReview,
  writingTests,
  chats,
  exams,
  traces,
  ownEdits,
  filesAndTexts,
  examSchedules,
  thorough,
  checkProgress,
]
