import { z } from 'zod'
import { sessionFor } from '../../service/tools/caller.ts'
import { paraIdIn } from '../../service/tools/para-id.ts'
import { serviceTool, takeWithin, type ServiceTool } from '../../service/tools/tool.ts'
import type { LiveTests } from './live.ts'

export const runWritingTests = (liveTestsOf: (session: string) => LiveTests): ServiceTool =>
  serviceTool({
    onlyFor: 'agent',
    access: 'read',
    description:
      "Runs the document's writing tests on its text as it now reads, and gives each test's status and findings. " +
      'A status of "error" or "skipped" is not a pass.',
    input: z.object({
      yaml: z
        .string()
        .nullish()
        .describe('Only to run other tests, such as "tests: [{name: No filler, excludes: [very, really]}]"'),
    }),
    async run({ yaml }, context): Promise<object> {
      const session = sessionFor(context)
      const { summary, results } = await liveTestsOf(session.id).check(yaml || undefined)
      const share = context.caller.maxTokens / Math.max(1, results.filter(({ findings }) => findings.length > 0).length)
      const described = results.map(({ findings, ...result }) => {
        const placed = findings.map(({ paragraph = '', ...finding }) => ({
          paraID: paraIdIn(session.review, paragraph),
          ...finding,
        }))
        return { ...result, findingCount: findings.length, findings: takeWithin(placed, share) }
      })
      return { summary, results: described }
    },
  })
