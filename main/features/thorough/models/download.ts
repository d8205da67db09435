import { createHash } from 'node:crypto'
import { createReadStream, statSync } from 'node:fs'
import { open, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { messageOf, StetError } from '../../../core/errors.ts'
import { fileError } from '../../../platform/files.ts'
import type { Fetch } from '../../../platform/network.ts'
import type { PublishedFile } from './catalogue.ts'

export interface Download {
  fetch: Fetch
  url: string
  file: PublishedFile
  /** What an earlier try left here is kept, and only the rest is asked for. */
  path: string
  signal: AbortSignal
  onBytes(bytes: number): void
}

const MOST_REDIRECTS = 10
const SILENCE_MILLISECONDS = 60_000

export function bytesAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0
}

export async function isIntact(path: string, { sha256 }: PublishedFile, signal: AbortSignal): Promise<boolean> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash, { signal })
  return hash.digest('hex') === sha256
}

/** The request holds no text of the user's, and the answer is checked by its hash, so it may go wherever it is sent. */
async function request({ fetch, url }: Download, from: number, signal: AbortSignal): Promise<Response> {
  const headers = { 'accept-encoding': 'identity', ...(from > 0 && { range: `bytes=${from}-` }) }
  for (let address = url, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(address, { headers, signal })
    if (response.ok) return response
    await response.body?.cancel()
    const location = response.status < 400 && response.headers.get('location')
    if (!location) throw new Error(`HTTP ${response.status}`)
    address = new URL(location, address).href
  }
  throw new Error('too many redirects')
}

async function fetchRest(download: Download): Promise<void> {
  const { path, file } = download
  const silence = new AbortController()
  const timer = setTimeout(() => silence.abort(new Error('no answer for a minute')), SILENCE_MILLISECONDS)
  const cannotWrite = (error: unknown): never => {
    throw fileError('write', path, error)
  }
  try {
    const response = await request(download, bytesAt(path), AbortSignal.any([download.signal, silence.signal]))
    // A server that knows no ranges sends the whole file.
    const target = await open(path, response.status === 206 ? 'a' : 'w').catch(cannotWrite)
    try {
      let bytes = bytesAt(path)
      for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
        timer.refresh()
        await target.appendFile(chunk).catch(cannotWrite)
        download.onBytes((bytes += chunk.length))
        if (bytes > file.bytes) break
      }
    } finally {
      await target.close()
    }
  } finally {
    clearTimeout(timer)
  }
}

/** Afterwards `path` holds exactly the published file. A connection that breaks is taken up again while it brings more. */
export async function downloadFile(download: Download): Promise<void> {
  const { url, file, path, signal } = download
  const { host } = new URL(url)
  for (let had = bytesAt(path); had < file.bytes; had = bytesAt(path)) {
    try {
      await fetchRest(download)
      break
    } catch (error) {
      signal.throwIfAborted()
      if (error instanceof StetError) throw error
      if (bytesAt(path) > had) continue
      const cause = messageOf((error as Error).cause ?? error)
      throw new StetError('download-failed', {
        en: `The model could not be downloaded from ${host} (${cause}). Try again, name a mirror in Settings or HF_ENDPOINT, or import a folder.`,
        zh: `无法从 ${host} 下载模型（${cause}）。请重试，或在设置中（也可用 HF_ENDPOINT）指定镜像，或从文件夹导入。`,
      })
    }
  }
  if (await isIntact(path, file, signal)) return
  await rm(path)
  throw new StetError('model-hash', {
    en: `The ${file.name} that ${host} sent is not the publisher’s: its hash is wrong. It was discarded. Try again, or use another mirror.`,
    zh: `从 ${host} 下载的 ${file.name} 与发布方的文件不符（哈希值错误），已丢弃。请重试或更换镜像。`,
  })
}
