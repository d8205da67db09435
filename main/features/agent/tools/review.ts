import { setTimeout as delay } from 'node:timers/promises'
import { z } from 'zod'
import { LEVELS, type Level } from '../../../core/edit/suggestion.ts'
import { toProblem } from '../../../core/errors.ts'
import { generalSettings } from '../../../core/settings.ts'
import { saveCommands } from '../../../service/commands/save.ts'
import { coveragesOf, uncheckedIn } from '../../../service/coverage.ts'
import { defaultName, withFreeNames } from '../../../service/output-names.ts'
import { reportedSuggestions } from '../../../service/report.ts'
import { sessionFor, type CallContext, type Caller } from '../../../service/tools/caller.ts'
import { paraIdIn } from '../../../service/tools/para-id.ts'
import { inDocument, integer, serviceTool, takeWithin, type ServiceTool } from '../../../service/tools/tool.ts'
import type { Checks } from '../../checks/index.ts'
import type { ModelReviews } from '../../model-review/index.ts'

function languageFor({ workspace, caller }: CallContext): 'en' | 'zh' {
  const { language } = workspace.settings.read(generalSettings)
  return language === 'system' ? (caller.language ?? 'en') : language
}

export const listSuggestions = serviceTool({
  access: 'read',
  description:
    "Lists the suggestions in document order: those of Stet's checks, and the edits that tools made. " +
    'An empty list does not mean that the document was checked. Pass nextOffset as offset for more.',
  input: inDocument.extend({
    state: z.enum(['pending', 'accepted', 'rejected', 'outdated']).nullish(),
    offset: integer.nullish(),
  }),
  run({ docId, state, ...input }, context): object {
    const session = sessionFor(context, docId)
    const all = reportedSuggestions(session, session.review, languageFor(context)).filter(
      (suggestion) => !suggestion.gate && (!state || suggestion.state === state),
    )
    const offset = Math.max(0, input.offset ?? 0)
    const described = Iterator.from(all.slice(offset)).map(({ related, ...suggestion }) => ({
      paraID: paraIdIn(session.review, suggestion.paragraph),
      ...suggestion,
      relatedParaIDs: related?.slice(0, 20).map(({ paragraph }) => paraIdIn(session.review, paragraph)),
    }))
    const suggestions = takeWithin(described, context.caller.maxTokens)
    const next = offset + suggestions.length
    return { suggestionCount: all.length, ...(next < all.length && { truncated: true, nextOffset: next }), suggestions }
  },
})

export const saveCopy = serviceTool({
  onlyFor: 'mcp',
  access: 'edit',
  description:
    'Saves a copy with the edits as tracked changes, and gives its path. Whoever started Stet chose the place; ' +
    'the original is never written. Suggestions that nobody has accepted are left out.',
  input: z.strictObject(inDocument.shape),
  async run({ docId }, context): Promise<object> {
    const { id: session, path: original } = sessionFor(context, docId)
    const language = languageFor(context)
    // A tool stands in for a person's command, and fixes every argument that could do harm.
    const { input, handler } = saveCommands['save.copy']
    const save = async (out: string): Promise<Awaited<ReturnType<typeof handler>>> =>
      handler(input.parse({ session, out, language, author: context.caller.author }), context.workspace)
    const { out } = context.caller
    const { path, edits, notes } = await (out
      ? save(out)
      : withFreeNames([defaultName(original, 'tracked', language)], save))
    return { success: true, path, changes: edits, notes: notes.map(({ message }) => message.en) }
  },
})

/** MCP clients give up on a call after a minute. */
const LONGEST_WAIT_MS = 45_000

/** Resolves to whatever kept a checker from finishing. */
async function review(
  checks: Checks,
  reviews: ModelReviews,
  { model }: Caller,
  session: string,
  level: Level,
): Promise<string[]> {
  const builtIn = await checks.run(session, level)
  const byModel = model && (await reviews.run(session, level, model))
  return [builtIn.problem, byModel?.problem, byModel?.verifierProblem].flatMap((problem) => problem?.message.en ?? [])
}

/** `awaited` holds the reviews that a client started and has not yet heard the end of, by the session's id. */
export const runReview = (
  checks: Checks,
  reviews: ModelReviews,
  awaited = new Map<string, Promise<string[]>>(),
): ServiceTool =>
  serviceTool({
    onlyFor: 'mcp',
    access: 'edit',
    description:
      "Runs Stet's built-in checks, and its model review if the user allowed one. What they find is proposed, not " +
      'applied: get it with list_suggestions. While the answer says "running", call again to wait on.',
    input: inDocument.extend({ level: z.enum(LEVELS).nullish().describe('From the least strict to the most') }),
    async run({ docId, level }, context): Promise<object> {
      const { workspace, caller } = context
      const session = sessionFor(context, docId)
      const running =
        awaited.get(session.id) ??
        review(checks, reviews, caller, session.id, level ?? workspace.settings.read(generalSettings).level).catch(
          (error) => [toProblem(error).message.en],
        )
      awaited.set(session.id, running)
      const problems = await Promise.race([running, delay(LONGEST_WAIT_MS, null, { ref: false })])
      if (problems) awaited.delete(session.id)
      const coverages = coveragesOf(session, workspace.checkers, caller.model ? ['model'] : [])
      const unchecked = uncheckedIn(session.document.blocks, coverages)
      return {
        success: !problems?.length,
        error: problems?.join('\n') || undefined,
        state: problems ? 'ended' : 'running',
        complete: unchecked.length === 0 && !!problems,
        model: caller.model?.model ?? null,
        uncheckedParagraphs: unchecked.length,
        pendingSuggestions: session.review.suggestions().filter((each) => session.review.stateOf(each) === 'pending')
          .length,
      }
    },
  })
