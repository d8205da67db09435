import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createService, type Service } from '../../main/app.ts'
import { estimateTokens } from '../../main/llm/tokens.ts'
import { startModelServer } from '../support/model-server.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'

const PAGES_READ = 30
const CALLS: [label: string, tool: string, input: object][] = [
  ['the outline', 'read_outline', {}],
  ['a page from the middle', 'read_document', { startParaIndex: 16_000 }],
  ['a search by text', 'search_document', { query: { filters: { regex: '验收' } } }],
  ['a search by formatting alone', 'search_document', { query: { filters: { bold: true } } }],
  ['an edit', 'edit_document', { paraID: 116_001, runs: [{ text: '期限为30天。' }] }],
  ['a page break', 'insert_break', { paraID: 100_002, breakType: 'wdPageBreak' }],
]

async function timed<Result>(label: string, work: () => Promise<Result>) {
  const before = process.cpuUsage()
  const result = await work()
  const { user, system } = process.cpuUsage(before)
  console.log(`${label}: ${((user + system) / 1e6).toFixed(2)} s of CPU`)
  return result
}

/** A scripted model reads page after page in one turn. */
async function readOn(service: Service, session: string) {
  const pages: string[] = []
  const server = await startModelServer(({ number, toolResults }) => {
    if (number > 0) pages.push(toolResults.at(-1)!)
    const input = { startParaIndex: JSON.parse(pages.at(-1) ?? '{}').nextParaIndex }
    return number < PAGES_READ ? { calls: [{ name: 'read_document', input }] } : { text: 'Done.' }
  })
  const ended = new Promise<string>((resolve) =>
    service.subscribe(
      (event) => event.type === 'chat-turn' && event.turn.state !== 'running' && resolve(event.turn.state),
    ),
  )
  await service.call('chat.send', {
    session,
    chat: 'bench',
    mode: 'ask',
    request: 'Read on',
    model: { baseUrl: server.url, model: 'fake' },
  })
  const state = await ended
  const largest = Math.max(...server.requests.map(({ body }) => estimateTokens(JSON.stringify(body))))
  console.log(
    `a turn that read ${estimateTokens(pages.join(''))} tokens sent at most ${largest} in one request (${state})`,
  )
  await server.close()
  return state === 'answered'
}

export default async function measure() {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}`)
  const home = mkdtempSync(join(tmpdir(), 'stet-bench-'))
  const service = createService({ home })
  try {
    const path = join(home, 'long.docx')
    writeLongDocument(path, 3000, 'zh')
    const { id } = await timed('opening 3,000 pages', () => service.call('document.open', { path }))
    for (const [label, name, input] of CALLS) {
      const { text, isError } = await timed(label, () => service.call('mcp.call', { name, input, options: {} }))
      if (isError) throw new Error(text)
    }
    return await readOn(service, id)
  } finally {
    await service.close()
    rmSync(home, { recursive: true })
  }
}
