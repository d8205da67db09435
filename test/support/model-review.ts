import type { InputOf } from '../../main/app.ts'
import { docx, type Content } from './docx.ts'
import { type Script } from './model-server.ts'
import { startService, tempModelServer } from './service.ts'

type Options = Partial<InputOf<'review.run'>>

/** A document, open in the real service, with a loopback model to review it. */
export async function reviewing(content: Content[], script: Script, concurrency = 4) {
  const server = await tempModelServer(script)
  const started = startService()
  const session = await started.open(docx(...content))
  const model = { baseUrl: server.url, model: 'mock', concurrency }
  const input = (options: Options = {}) => ({ session: session.id, model, ...options })
  return {
    ...started,
    server,
    session,
    model,
    input,
    run: (options?: Options) => started.service.call('review.run', input(options)),
    state: async () => (await started.service.call('review.state', { session: session.id }))!,
    /** `old→new`, then the gate that held it back, or a question mark if it is unverified. */
    listed: (from = session) =>
      from.review.suggestions().map(({ seen, op, heldBack, unverified }) => {
        const change = `${seen.text.slice(seen.start, seen.end)}→${op.kind === 'text' ? op.replacement : op.kind}`
        return change + (heldBack ? ` (${heldBack.gate})` : unverified ? '?' : '')
      }),
    /** The text with every suggestion that is shown accepted. */
    corrected: () =>
      session.review
        .withPendingAccepted()
        .blocks()
        .map(({ text }) => text),
    unchecked: () => session.review.blocks().filter(({ id }) => session.outcomes('model').get(id)?.state !== 'checked'),
  }
}
