import { z } from 'zod'
import { parseHttpUrl } from '../../llm/config.ts'
import { traced, type TraceSpan } from '../../llm/trace.ts'
import { command, noInput } from '../../service/command.ts'
import { scrub } from '../../store/database.ts'
import type { Models } from './models.ts'
import { TraceStore } from './trace-store.ts'
import { TRACE_KEY, traceSettings } from './tracing.ts'

export const traceCommands = ({ secrets, tracing }: Models) => ({
  'traces.settings': command('person-only', noInput, (_input, workspace) => ({
    settings: workspace.settings.read(traceSettings),
    key: secrets.stateOf(TRACE_KEY),
    trouble: tracing.trouble,
  })),

  /** With no `key`, the stored one stays, unless the server changes. */
  'traces.configure': command(
    'person-only',
    z.object({
      settings: traceSettings.schema,
      key: z.string().optional(),
      storeKeyUnprotected: z.boolean().default(false),
    }),
    async ({ settings, key, storeKeyUnprotected }, workspace) => {
      const url = settings.exportTo === 'off' ? settings.url : parseHttpUrl(settings.url).href
      const hasMoved = URL.parse(url)?.origin !== URL.parse(workspace.settings.read(traceSettings).url)?.origin
      if (key !== undefined || hasMoved) await secrets.put(TRACE_KEY, key?.trim() ?? '', storeKeyUnprotected)
      workspace.settings.write(traceSettings, { ...settings, url })
      tracing.trouble = null
    },
  ),

  /** Sends one span that holds no text, and fails as the endpoint does. */
  'traces.test': command('person-only', noInput, async () => {
    const spans: TraceSpan[] = []
    await traced(
      (span) => spans.push(span),
      () => Promise.resolve(),
      () => ({ kind: 'chain', name: 'connection test', input: [], output: '' }),
    )
    await tracing.send(spans)
  }),

  'traces.list': command('person-only', z.object({ limit: z.int().positive() }), ({ limit }, { database }) =>
    new TraceStore(database).list(limit),
  ),

  'traces.read': command('person-only', z.object({ id: z.int() }), ({ id }, { database }) =>
    new TraceStore(database).content(id),
  ),

  'traces.clear': command('person-only', noInput, (_input, { database }) => {
    new TraceStore(database).clear()
    scrub(database)
  }),
})
