import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { Service } from '../../app.ts'
import { modelChoiceFrom, withModelOptions, type ModelOptions } from '../../llm/cli-options.ts'
import { checkOutputs } from '../../platform/outputs.ts'
import { language, note } from '../../platform/terminal.ts'
import type { McpOptions } from '../mcp/server.ts'
import { withService } from './with-service.ts'

interface Options extends ModelOptions {
  port: number
  stdio?: boolean
  out?: string
  author?: string
  folder?: string
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(text)
}

async function overStdio(service: Service, options: McpOptions, interrupted: Promise<unknown>): Promise<void> {
  const [{ serveStdio }, { createMcpServer }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('../mcp/server.ts'),
  ])
  const server = serveStdio(() => createMcpServer(service, options))
  await Promise.race([interrupted, once(process.stdin, 'end'), once(process.stdin, 'close')])
  await server.close()
}

async function overHttp(
  service: Service,
  options: McpOptions,
  port: number,
  interrupted: Promise<unknown>,
): Promise<void> {
  const { serveHttp } = await import('../mcp/http.ts')
  const given = process.env.STET_MCP_TOKEN?.trim()
  const token = given || randomBytes(24).toString('hex')
  const server = await serveHttp(service, { port, token, options })
  if (!given) {
    note({
      en: `STET_MCP_TOKEN is not set, so the token is ${token}`,
      zh: `未设置 STET_MCP_TOKEN，本次的令牌为 ${token}`,
    })
  }
  note({ en: `Listening at ${server.url} (Ctrl+C stops)`, zh: `正在监听 ${server.url} （按 Ctrl+C 停止）` })
  await interrupted
  await server.close()
}

export function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve a document to MCP clients, with no window; the token comes from STET_MCP_TOKEN')
    .argument('<FILE.docx>')
    .option('--port <N>', 'the port on 127.0.0.1; 0 takes a free one', parsePort, 3880)
    .addOption(new Option('--stdio', 'speak on standard input and output instead').conflicts('port'))
    .option('--out <OUT.docx>', 'where save_copy writes (default: a new name beside the file)')
    .option('--author <NAME>', 'the name on the changes')
    .option('--folder <DIR>', 'the task folder, from which a client may insert pictures')
  withModelOptions(command).action(async (file: string, { port, stdio, out, author, folder, ...model }: Options) => {
    const options = { out: out && resolve(out), author, folder, language, model: modelChoiceFrom(model) }
    await checkOutputs([file], [options.out])
    await withService(async (service) => {
      await service.call('document.open', { path: file })
      const interrupted = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
      await (stdio ? overStdio(service, options, interrupted) : overHttp(service, options, port, interrupted))
    })
  })
}
