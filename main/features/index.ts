import type { Feature } from '../service/feature.ts'
import type { ServiceTool } from '../service/tools/tool.ts'
import type { Workspace } from '../service/workspace.ts'
import { agentFeature } from './agent/index.ts'
import { askFeature } from './ask/index.ts'
import { checksFeature } from './checks/index.ts'
import { compareFeature } from './compare/index.ts'
import { examFeature } from './exam/index.ts'
import { houseStyleFeature } from './house-style/index.ts'
import { modelReviewFeature } from './model-review/index.ts'
import { providersFeature } from './providers/index.ts'
import { revisionsFeature } from './revisions/index.ts'
import { thoroughFeature } from './thorough/index.ts'
import { scrubFeature } from './scrub/index.ts'
import { typingFeature } from './typing/index.ts'
import { writingTestsFeature } from './writing-tests/index.ts'

/** The list of features. One meets another only here, as an argument. Their checkers read in this order. */
export function createFeatures(workspace: Workspace) {
  const providers = providersFeature(workspace)
  const { models } = providers
  const houseStyles = houseStyleFeature(workspace)
  const checks = checksFeature(workspace)
  const reviews = modelReviewFeature(workspace, models)
  const revisions = revisionsFeature(workspace)
  const features = {
    providers,
    houseStyles,
    checks,
    thorough: thoroughFeature(workspace, checks, reviews),
    reviews,
    writingTests: writingTestsFeature(workspace, models, reviews.masker, houseStyles),
    typing: typingFeature(workspace),
    revisions,
    compare: compareFeature(workspace, { factsOf: checks.factsOfPassage, describe: revisions.describe }),
    scrub: scrubFeature(checks.blindNames),
    ask: askFeature(workspace, models, reviews),
    exam: examFeature(workspace, models),
  } satisfies Record<string, Feature>
  const tools = Object.assign({}, ...Object.values<Feature>(features).map((feature) => feature.tools)) as Record<
    string,
    ServiceTool
  >
  return { ...features, agent: agentFeature(workspace, { models, checks, reviews, tools }) }
}
