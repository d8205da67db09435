import type { Masker } from '../../core/masking.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { HouseStyles } from '../house-style/index.ts'
import type { Models } from '../providers/index.ts'
import { writingTestCommands } from './commands.ts'
import { LiveTests, type TestsView } from './live.ts'
import { Verdicts } from './run.ts'
import { runWritingTests } from './tools.ts'
import { reviewersFrom } from './with-model.ts'

declare module '../../service/events.ts' {
  interface Events {
    tests: { session: string; view: TestsView }
  }
}

export function writingTestsFeature(
  workspace: Workspace,
  models: Models,
  masker: () => Masker | undefined,
  styles: HouseStyles,
) {
  const reviewers = reviewersFrom(models, masker)
  const liveTestsOf = workspace.perSession((session) => new LiveTests(workspace, reviewers, styles, session))
  return {
    commands: writingTestCommands(liveTestsOf, reviewers, styles, new Verdicts()),
    tools: { run_writing_tests: runWritingTests(liveTestsOf) },
  }
}
