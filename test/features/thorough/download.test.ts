import { hash, randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { downloadFile } from '../../../main/features/thorough/models/download.ts'
import { withLock } from '../../../main/store/lock.ts'
import { proxiedFetch } from '../../../main/platform/network.ts'
import { stet } from '../../support/cli.ts'
import { docx, p } from '../../support/docx.ts'
import { tempFile, tempFolder } from '../../support/service.ts'
import { startMirror } from '../../support/thorough.ts'

const BYTES = randomBytes(200_000)
const file = { name: 'model.safetensors', bytes: BYTES.length, sha256: hash('sha256', BYTES) }
const { signal } = new AbortController()

async function mirror(listener: RequestListener) {
  const { url, close } = await startMirror(listener)
  onTestFinished(close)
  return url
}

async function download(listener: RequestListener, path = join(tempFolder(), 'part')) {
  await downloadFile({
    fetch: proxiedFetch(),
    url: `${await mirror(listener)}/model`,
    file,
    path,
    signal,
    onBytes() {},
  })
  return readFileSync(path)
}

test('a download follows redirects, and takes up a broken connection where it broke', async () => {
  const starts: number[] = []
  const got = await download(({ url, headers }, response) => {
    if (url === '/model') return void response.writeHead(302, { location: '/store' }).end()
    const from = Number(/\d+/.exec(headers.range ?? '0')![0])
    starts.push(from)
    response.writeHead(from ? 206 : 200, { 'content-length': BYTES.length - from })
    if (starts.length > 1) response.end(BYTES.subarray(from))
    else response.write(BYTES.subarray(0, 5000), () => setTimeout(() => response.destroy(), 500))
  })
  expect(got.equals(BYTES)).toBe(true)
  expect(starts).toEqual([0, 5000])
})

test('a server that ignores the range replaces what was there', async () => {
  const got = await download((_, response) => response.end(BYTES), tempFile('part', BYTES.subarray(0, 999)))
  expect(got.equals(BYTES)).toBe(true)
})

test('a file with the wrong hash is named and discarded', async () => {
  const path = join(tempFolder(), 'part')
  await expect(download((_, response) => response.end('<html>Sign in</html>'), path)).rejects.toThrow(/hash is wrong/)
  expect(existsSync(path)).toBe(false)
})

test('a refusal names the host and the status, and keeps what had come', async () => {
  const path = tempFile('part', BYTES.subarray(0, 999))
  await expect(download((_, response) => response.writeHead(403).end(), path)).rejects.toThrow(/127.0.0.1.*HTTP 403/)
  expect(readFileSync(path)).toHaveLength(999)
})

test.skipIf(!existsSync('/dev/full'))('a full disk is called that', async () => {
  const path = join(tempFolder(), 'part')
  symlinkSync('/dev/full', path)
  await expect(download((_, response) => response.end(BYTES), path)).rejects.toThrow(/the disk is full/)
})

test('two installers take turns', async () => {
  const path = join(tempFolder(), 'lock')
  const steps: string[] = []
  const install = (name: string) =>
    withLock(path, signal, async () => {
      steps.push(name)
      await new Promise((done) => setTimeout(done, 20))
      steps.push(name)
    })
  await Promise.all([install('a'), install('b')])
  expect(steps).toEqual(['a', 'a', 'b', 'b'])
})

test('only --thorough downloads, and a check that could not run is incomplete', async () => {
  const asked: string[] = []
  const HF_ENDPOINT = await mirror(({ url }, response) => (asked.push(url!), response.writeHead(503).end()))
  const [STET_MODELS, report] = [tempFolder(), join(tempFolder(), 'report.json')]
  const args = ['review', tempFile('a.docx', docx(p('请各部门尽快按排人员参加培训。'))), '--report', report]

  expect((await stet(args, { HF_ENDPOINT, STET_MODELS })).status).toBe(0)
  expect([asked, readdirSync(STET_MODELS)]).toEqual([[], []])

  const { status, stderr } = await stet([...args, '--thorough', '--offline'], { HF_ENDPOINT, STET_MODELS })
  expect([status, stderr]).toEqual([2, expect.stringMatching(/could not be downloaded.*HTTP 503/)])
  expect(asked).toEqual([expect.stringMatching(/^\/google-bert\/bert-base-chinese\/resolve\/[\da-f]{40}\//)])
  const written = JSON.parse(readFileSync(report, 'utf8'))
  expect(written).toMatchObject({ complete: false, unchecked: ['body:0'], coverage: { thorough: { failed: 1 } } })
  expect(written.suggestions).toHaveLength(1)
})

test('a folder with no whole model is refused, with what it should hold', async () => {
  const folder = tempFolder()
  writeFileSync(join(folder, 'model.safetensors'), BYTES)
  const { status, stderr } = await stet(['models', '--import', folder], { STET_MODELS: tempFolder() })
  expect([status, stderr]).toEqual([2, expect.stringContaining('needs model.safetensors and tokenizer.json')])
})
