// A review of 300 pages against a loopback model: its pace, its cost after an edit, and a service that keeps failing.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createApp, type InputOf } from '../../main/app.ts'
import { openDocument } from '../../main/docx/document.ts'
import { docx } from '../support/docx.ts'
import { withFolder } from '../support/measuring.ts'
import { FAULTS, startModelServer, type Reply, type Script } from '../support/model-server.ts'
import { paragraphsSent, proofreader, unreliable } from '../support/proofreader.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'

const CONCURRENCY = 16
const SECONDS_PER_REQUEST = 1

function report(met: boolean, line: string) {
  console.log(`${met ? 'met   ' : 'MISSED'} ${line}`)
  return met
}

async function measure(folder: string, language: string) {
  const file = join(folder, `${language}.docx`)
  writeLongDocument(file, 300, language)
  const planted: Record<string, any>[] = JSON.parse(readFileSync(file.replace('.docx', '.errors.json'), 'utf8'))
  const good = proofreader(Object.fromEntries(planted.map(({ original, suggestion }) => [original, suggestion])))
  const server = await startModelServer(good)

  /** Reviews as the command line does, with the built-in checks beside it. Runs with one `home` share a cache. */
  const review = async (path: string, home: string, script: Script, options: Partial<InputOf<'review.run'>> = {}) => {
    Object.assign(server, { script })
    server.requests.length = 0
    const { service, workspace } = createApp({ home: join(folder, language + home) })
    const session = await workspace.open(path)
    const model = { baseUrl: server.url, model: 'mock', concurrency: CONCURRENCY, timeoutSeconds: 3 }
    await Promise.all([
      service.call('review.run', { session: session.id, model, ...options }),
      home === 'pace' && service.call('checks.run', { session: session.id, level: 'editor' }),
    ])
    const found = session.review.suggestions().filter(({ source }) => source === 'model')
    const result = {
      suggestions: found.map(({ op, heldBack, unverified }) => JSON.stringify([op, heldBack, unverified])).sort(),
      heldBack: found.filter(({ heldBack }) => heldBack).length,
      unchecked: session.review.blocks().filter(({ id }) => session.outcomes('model').get(id)?.state === 'failed'),
      blocks: session.review.blocks(),
      requests: [...server.requests],
    }
    await service.close()
    return result
  }

  const times: number[] = []
  const slow: Script = async (request) => {
    times.push(performance.now())
    const due = sleep(SECONDS_PER_REQUEST * 1000)
    const reply = good(request)
    await due
    times.push(performance.now())
    return reply
  }
  const { length: requests } = (await review(file, 'pace', slow, { verify: false })).requests
  const pace = (times.at(-1)! - times[0]!) / 1000 / (Math.ceil(requests / CONCURRENCY) * SECONDS_PER_REQUEST)

  const calm = await review(file, 'calm', good)
  const texts = (await openDocument(readFileSync(file), 'long.docx')).blocks.map(({ text }) => text)
  const versions = [texts, texts.map((text, i) => (i % 100 === 50 ? `${text} Edited.` : text))]
  const sent: number[] = []
  for (const [i, version] of versions.entries()) {
    writeFileSync(join(folder, `v${i}.docx`), docx(...version))
    const run = await review(join(folder, `v${i}.docx`), 'versions', good)
    sent.push(run.requests.reduce((sum, { body }) => sum + JSON.stringify(body).length, 0))
  }

  const faults: Reply[] = [
    FAULTS.rateLimit,
    FAULTS.serverError,
    { fault: 'hang' },
    { fault: 'cut-off' },
    { fault: 'broken-json' },
  ]
  const stormy = await review(file, 'stormy', unreliable(good, faults))
  const isSame = String(stormy.suggestions) === String(calm.suggestions) && stormy.unchecked.length === 0

  const down = await review(file, 'down', (request) => (request.number < 40 ? good(request) : FAULTS.serverError), {
    verify: false,
  })
  const answered = new Set(paragraphsSent(down.requests.slice(0, 40)).map((text) => text.replace(/⟦\w+⟧/g, '')))
  const unanswered = down.blocks.filter(({ text }) => /\p{L}/u.test(text) && !answered.has(text))
  const isExact = String(unanswered.map(({ id }) => id)) === String(down.unchecked.map(({ id }) => id))
  await server.close()

  console.log(
    `300 pages (${language}): ${planted.length} planted typos, ${calm.suggestions.length} suggestions, ${calm.heldBack} held back`,
  )
  return [
    report(pace <= 1.15, `${requests} requests take ${pace.toFixed(3)} times the least possible (at most 1.15)`),
    report(
      sent[1]! <= 0.03 * sent[0]!,
      `with 1% of the paragraphs edited, ${((100 * sent[1]!) / sent[0]!).toFixed(1)}% is sent again (at most 3%)`,
    ),
    report(
      isSame,
      `with 30% of requests failing, the same suggestions, in ${stormy.requests.length} requests instead of ${calm.requests.length}`,
    ),
    report(
      isExact,
      `with the service down after 40 answers, exactly the ${unanswered.length} unanswered paragraphs are named`,
    ),
  ].every(Boolean)
}

export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  return withFolder(async (folder) => [await measure(folder, 'zh'), await measure(folder, 'en')].every(Boolean))
}
