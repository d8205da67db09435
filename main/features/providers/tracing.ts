import { z } from 'zod'
import { StetError, toProblem, type Problem } from '../../core/errors.ts'
import { exportSpans } from '../../llm/otlp.ts'
import type { TraceSink, TraceSpan } from '../../llm/trace.ts'
import type { Workspace } from '../../service/workspace.ts'
import { Secrets } from './secrets.ts'
import { TraceStore } from './trace-store.ts'

export const traceSettings = {
  name: 'tracing',
  schema: z.object({
    log: z.boolean().default(false),
    exportTo: z.enum(['off', 'langsmith', 'otlp']).default('off'),
    url: z.string().default(''),
    project: z.string().trim().max(200).default('Stet'),
    /** The header that carries the key to an OTLP endpoint. */
    keyHeader: z
      .string()
      .regex(/^[\w-]+$/)
      .default('Authorization'),
    /** Whether exported spans hold prompts and answers, and so the document's text. */
    includeText: z.boolean().default(false),
  }),
}
export type TraceSettings = z.infer<typeof traceSettings.schema>

export const TRACE_KEY = 'tracing'

const BATCH_SPANS = 32
const BATCH_MILLISECONDS = 2000
/** Beyond this many waiting for a slow endpoint, spans are counted as lost. */
const MOST_WAITING = 2000

/** A server's error may quote the request, so only its first sentence, which is ours, stays. */
function withoutText(span: TraceSpan): TraceSpan {
  const error = span.error && (span.kind === 'tool' ? 'The tool failed.' : span.error.replace(/ \([^]*$/, ''))
  return { ...span, input: [], output: '', error }
}

/** Sends the spans of model and tool calls where the user asked: to the local log, to an endpoint, or nowhere. */
export class Tracing {
  /** Why spans were last lost, and how many since the settings were saved. */
  trouble: { problem: Problem; lost: number } | null = null
  private readonly workspace: Workspace
  private readonly secrets: Secrets
  private waiting: TraceSpan[] = []
  private timer?: NodeJS.Timeout
  private sending = Promise.resolve()

  constructor(workspace: Workspace, secrets: Secrets) {
    this.secrets = secrets
    this.workspace = workspace
  }

  /** Undefined while tracing is off. */
  sinkFor(session?: string): TraceSink | undefined {
    const { log, exportTo } = this.workspace.settings.read(traceSettings)
    return log || exportTo !== 'off' ? (span) => this.record(span, session) : undefined
  }

  private record(span: TraceSpan, session?: string): void {
    const { database, settings } = this.workspace
    if (!database.open) return
    const { log, exportTo } = settings.read(traceSettings)
    try {
      if (log) new TraceStore(database).add(session ?? null, session ? span : withoutText(span))
    } catch (error) {
      // A full disk must not cost the answer that was just paid for.
      this.lose(1, error)
    }
    if (exportTo === 'off') return
    if (this.waiting.length < MOST_WAITING) this.waiting.push(span)
    else this.lose(1, new StetError('trace-slow', { en: 'The trace endpoint is too slow.', zh: '追踪服务响应过慢。' }))
    this.timer ??= setTimeout(() => void this.flush(), BATCH_MILLISECONDS).unref()
  }

  private lose(count: number, error: unknown): void {
    const problem = toProblem(error)
    if (!this.trouble) this.workspace.emit({ type: 'notice', notice: problem })
    this.trouble = { problem, lost: (this.trouble?.lost ?? 0) + count }
  }

  flush(): Promise<void> {
    clearTimeout(this.timer)
    this.timer = undefined
    return (this.sending = this.sending.then(async () => {
      while (this.waiting.length > 0) {
        const batch = this.waiting.splice(0, BATCH_SPANS)
        // What waits behind a failed batch goes with it, so that a dead endpoint cannot hold up closing.
        await this.send(batch).catch((error: unknown) => this.lose(batch.length + this.waiting.splice(0).length, error))
      }
    }))
  }

  async send(spans: TraceSpan[]): Promise<void> {
    const { workspace } = this
    const { exportTo, url, project, keyHeader, includeText } = workspace.settings.read(traceSettings)
    if (exportTo === 'off') return
    const key = workspace.host.window ? await this.secrets.get(TRACE_KEY) : process.env.STET_TRACE_KEY
    // A header holds bytes, so a Chinese name goes as those of its UTF-8.
    const name = Buffer.from(project).toString('latin1')
    const headers: Record<string, string> = exportTo === 'langsmith' ? { 'Langsmith-Project': name } : {}
    if (key) headers[exportTo === 'langsmith' ? 'x-api-key' : keyHeader] = key
    await exportSpans({ url, headers, fetch: workspace.fetch }, includeText ? spans : spans.map(withoutText))
  }
}
