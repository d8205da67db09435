import type { Service } from '../../app.ts'
import { toProblem } from '../../core/errors.ts'
import type { Language } from '../../core/wording.ts'
import type { Listening } from './http.ts'

/** Keeps the app's MCP server as the settings say, and reports what became of it. */
export function superviseMcp(service: Service, systemLanguage: Language): void {
  let listening: Listening | undefined
  let queue = Promise.resolve()

  async function restart(): Promise<void> {
    await listening?.close()
    listening = undefined
    const { enabled, port, token } = await service.call('mcp.settings', {})
    if (!enabled) return service.call('mcp.report', { server: { state: 'off' } })
    const { serveHttp } = await import('./http.ts')
    const onRequest = (client?: string): void => void service.call('mcp.seen', { client })
    listening = await serveHttp(service, { port, token, options: { language: systemLanguage }, onRequest })
    await service.call('mcp.report', { server: { state: 'on', url: listening.url } })
  }

  function follow(): void {
    queue = queue
      .then(restart)
      .catch((error) => service.call('mcp.report', { server: { state: 'failed', problem: toProblem(error) } }))
  }

  service.subscribe((event) => {
    if (event.type === 'mcp-settings') follow()
  })
  follow()
}
