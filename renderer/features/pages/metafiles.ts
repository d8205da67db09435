/** A picture that takes longer is given up, and its worker with it. */
const PATIENCE_MS = 20_000
/** The converter is large, so it is let go soon after the last picture. */
const IDLE_MS = 10_000
const MOST_KEPT_BYTES = 8_000_000

/** The latest converted pictures, oldest first, so that a page that is drawn again has them at once. */
const kept = new Map<string, Blob>()
let worker: Worker | undefined
let timer: ReturnType<typeof setTimeout> | undefined
let queue: Promise<unknown> = Promise.resolve()

function stop(): void {
  worker?.terminate()
  worker = undefined
}

function convert(bytes: Uint8Array): Promise<Blob> {
  const { promise, resolve, reject } = Promise.withResolvers<Blob>()
  const giveUp = (): void => {
    stop()
    reject(new Error('The picture could not be converted.'))
  }
  clearTimeout(timer)
  timer = setTimeout(giveUp, PATIENCE_MS)
  worker ??= new Worker(new URL('./metafile.worker.ts', import.meta.url), { type: 'module' })
  worker.onerror = giveUp
  worker.onmessage = ({ data }: MessageEvent<Blob | null>) => {
    clearTimeout(timer)
    timer = setTimeout(stop, IDLE_MS)
    if (data) resolve(data)
    else reject(new Error('The picture is damaged.'))
  }
  worker.postMessage(bytes, [])
  return promise
}

function keep(identity: string, svg: Blob): Blob {
  kept.set(identity, svg)
  let bytes = 0
  for (const [older, { size }] of [...kept].reverse()) if ((bytes += size) > MOST_KEPT_BYTES) kept.delete(older)
  return svg
}

/** An EMF or WMF picture as SVG. They are converted one at a time, and not at all once their page has gone. */
export function metafileAsSvg(identity: string, bytes: Uint8Array, signal: AbortSignal): Promise<Blob> {
  const known = kept.get(identity)
  if (known) return Promise.resolve(known)
  const turn = queue.then(async () => {
    signal.throwIfAborted()
    return kept.get(identity) ?? keep(identity, await convert(bytes))
  })
  queue = turn.catch(() => undefined)
  return turn
}
