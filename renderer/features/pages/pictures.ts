import type { Chart, Shape, Size, Slice } from '../../../main/docx/preview/types.ts'
import { element, PIXELS_PER_POINT } from './dom.ts'
import { metafileAsSvg } from './metafiles.ts'

/** Chromium keeps a decoded `img` whole, however small it is shown. A larger picture is shrunk to a canvas. */
const MOST_BYTES_IN_IMG = 200_000
/** Enough pixels for twice the normal zoom. */
const SHARPNESS = 2
const MOST_PIXELS = 4096

const MOST_KEPT_PIXELS = 12_000_000

/** The latest shrunk pictures, oldest first, so that a page that is drawn again has them at once. */
const kept = new Map<string, ImageBitmap>()

function keep(key: string, bitmap: ImageBitmap): void {
  kept.set(key, bitmap)
  let pixels = 0
  for (const [older, { width, height }] of [...kept].reverse()) {
    pixels += width * height
    if (pixels <= MOST_KEPT_PIXELS) continue
    kept.get(older)!.close()
    kept.delete(older)
  }
}

function pixelsFor(points: number, cutBefore = 0, cutAfter = 0): number {
  const whole = points / Math.max(0.05, 1 - cutBefore - cutAfter)
  return Math.min(MOST_PIXELS, Math.ceil(whole * PIXELS_PER_POINT * SHARPNESS * devicePixelRatio) || 1)
}

/** The pictures of one page, and the memory that they hold. */
export class Pictures {
  readonly #releases: (() => void)[] = []

  draw({ bytes, mediaType, checksum }: Slice['pictures'][number], shape: Shape, failed: () => void): HTMLElement {
    const identity = `${checksum} ${bytes.length}`
    if (/[ew]mf$/.test(mediaType)) return this.#metafile(identity, bytes, failed)
    const blob = (): Blob => new Blob([bytes as BufferSource], { type: mediaType })
    const isSmall = bytes.length <= MOST_BYTES_IN_IMG || mediaType === 'image/svg+xml'
    return isSmall ? this.#image(blob(), failed) : this.#canvas(identity, blob, shape, failed)
  }

  chart(chart: Chart, size: Size, failed: () => void): HTMLElement {
    const canvas = element('canvas', 'chart')
    const signal = this.#untilDisposed()
    const longest = Math.max(size.width, size.height)
    const paint = async (): Promise<void> => {
      const { paintChart } = await import('./charts.ts')
      if (signal.aborted) return
      const bitmap = paintChart(chart, size, pixelsFor(longest) / (longest * PIXELS_PER_POINT))
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height })
      canvas.getContext('2d')!.drawImage(bitmap, 0, 0)
      bitmap.close()
    }
    paint().catch(failed)
    this.#releases.push(() => (canvas.width = 0))
    return canvas
  }

  dispose(): void {
    for (const release of this.#releases) release()
  }

  #untilDisposed(): AbortSignal {
    const controller = new AbortController()
    this.#releases.push(() => controller.abort())
    return controller.signal
  }

  #metafile(identity: string, bytes: Uint8Array, failed: () => void): HTMLElement {
    const image = element('img', '')
    const signal = this.#untilDisposed()
    metafileAsSvg(identity, bytes, signal).then((svg) => signal.aborted || this.#image(svg, failed, image), failed)
    return image
  }

  #image(blob: Blob, failed: () => void, image = element('img', '')): HTMLElement {
    const src = URL.createObjectURL(blob)
    this.#releases.push(() => URL.revokeObjectURL(src))
    return Object.assign(image, { decoding: 'async', onerror: failed, src })
  }

  #canvas(identity: string, blob: () => Blob, { width, height, crop = [] }: Shape, failed: () => void): HTMLElement {
    const canvas = element('canvas', '')
    const [resizeWidth, resizeHeight] = [pixelsFor(width, crop[0], crop[2]), pixelsFor(height, crop[1], crop[3])]
    const key = `${identity} ${resizeWidth} ${resizeHeight}`
    const show = (bitmap: ImageBitmap): void => {
      Object.assign(canvas, { width: resizeWidth, height: resizeHeight }).getContext('2d')!.drawImage(bitmap, 0, 0)
    }
    const decode = async (): Promise<void> => {
      const bitmap = await createImageBitmap(blob(), { resizeWidth, resizeHeight, resizeQuality: 'medium' })
      if (canvas.isConnected) show(bitmap)
      keep(key, bitmap)
    }
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return
      sight.disconnect()
      decode().catch(failed)
    })
    const known = kept.get(key)
    if (known) show(known)
    else sight.observe(canvas)
    this.#releases.push(() => {
      sight.disconnect()
      canvas.width = 0
    })
    return canvas
  }
}
