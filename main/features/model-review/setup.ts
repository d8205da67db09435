import type { Destination } from '../../core/destination.ts'
import { StetError } from '../../core/errors.ts'
import { maskerFor, type Masker } from '../../core/masking.ts'
import type { Pass } from '../../core/pass.ts'
import { blocksIn } from '../../core/scope.ts'
import type { Rates } from '../../llm/choice.ts'
import type { Model, Usage } from '../../llm/types.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { estimateUsage, planReview, type Plan } from './proofread/plan.ts'
import { proofreadingPass } from './proofread/request.ts'
import { dimensionPass } from './rounds/dimensions.ts'
import type { Round } from './rounds/rounds.ts'
import type { RunOptions } from './run.ts'
import { reviewSettings, type ReviewSettings } from './settings.ts'
import { ModelReviewStore } from './store.ts'

/** A run's options, with the settings filled in and the models made. */
export interface Setup {
  settings: ReviewSettings
  model: Model
  verifier?: Model
  /** The reviewing model's, then that of a verifier of its own. */
  destinations: Destination[]
  rates: { model?: Rates; verifier?: Rates }
  votes: number
  masker?: Masker
  /** Sends nothing. */
  plan(passes: readonly Pass[]): Promise<Plan & { estimate: Usage }>
}

export function passesOf(options: RunOptions, run: string, round?: Round): Pass[] {
  if (!round) return [proofreadingPass(options.level, run)]
  const tag = { run: round.run, round: round.number }
  return round.dimensions.map((dimension) => dimensionPass(dimension, tag, round.rejections))
}

export async function setUp(
  workspace: Workspace,
  models: Models,
  session: Session,
  options: RunOptions,
): Promise<Setup> {
  const settings = workspace.settings.read(reviewSettings)
  const verifies = options.verify ?? settings.verify
  // A command names its model, and sends text to no other that the window may have stored.
  const stored = workspace.host.window ? models.ifStored(settings.verifier) : null
  const otherChoice = verifies ? (options.verifier ?? stored) : null
  const model = await models.create(options.model, session.id)
  const verifier = otherChoice ? await models.create(otherChoice, session.id) : verifies ? model : undefined
  const rates = {
    model: models.ratesFor(options.model),
    verifier: models.ratesFor(otherChoice ?? options.model),
  }
  if (options.budget.cost !== undefined && !rates.model) {
    throw new StetError('rates-missing', {
      en: 'A budget in money needs the model’s rates. Enter them in the settings, or set a budget in tokens.',
      zh: '按金额设置预算需要先填写模型单价。请在设置中填写，或改用 token 预算。',
    })
  }
  const votes = options.verify === false ? 1 : (options.votes ?? settings.votes)
  const masker =
    (options.mask ?? settings.mask) ? maskerFor([...settings.maskedNames, ...options.maskedNames]) : undefined
  const { review } = session
  const cache = new ModelReviewStore(workspace.database, session.id)
  const { batchCharacters } = settings
  return {
    settings,
    model,
    verifier,
    destinations: await Promise.all(
      [options.model, ...(otherChoice ? [otherChoice] : [])].map((choice) => models.destinationOf(choice)),
    ),
    rates,
    votes,
    masker,
    async plan(passes) {
      const blocks = blocksIn(review.blocks(), options.scope)
      const plan = await planReview({ review, blocks, passes, model, cache, votes, batchCharacters, masker })
      return { ...plan, estimate: estimateUsage(plan.toSend, votes, verifies) }
    },
  }
}
