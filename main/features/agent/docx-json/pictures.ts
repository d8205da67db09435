import { fileURLToPath } from 'node:url'
import { imageSize } from 'image-size'
import type { DocumentView } from '../../../core/document.ts'
import type { Picture } from '../../../core/format.ts'
import { findParagraph } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import type { TaskFolder } from '../task-folder.ts'
import type { RunJson } from './schema.ts'
import { rounded } from './styles.ts'

export interface PictureSources {
  view: DocumentView
  folder: TaskFolder
  /** A picture with no size of its own is scaled down to this. */
  textWidth: number
}

type Bitmap = Pick<Picture, 'mediaType' | 'base64' | 'width' | 'height'>

const POINTS_A_PIXEL = 0.75
/** Checked first, so that the measuring library never parses a format that Word could not show anyway. */
const SIGNATURES = { 'image/png': '\x89PNG', 'image/jpeg': '\xFF\xD8\xFF', 'image/gif': 'GIF8', 'image/bmp': 'BM' }

function measure(bytes: Buffer): Bitmap {
  const head = bytes.toString('latin1', 0, 4)
  const mediaType = Object.entries(SIGNATURES).find(([, signature]) => head.startsWith(signature))?.[0]
  const unreadable = refusal('picture-invalid', 'The picture is not a readable PNG, JPEG, GIF or BMP file.')
  if (!mediaType) throw unreadable
  try {
    const { width, height } = imageSize(bytes)
    if (!(width > 0 && height > 0)) throw unreadable
    return {
      mediaType,
      base64: bytes.toString('base64'),
      width: width * POINTS_A_PIXEL,
      height: height * POINTS_A_PIXEL,
    }
  } catch {
    throw unreadable
  }
}

function load(url: string, { view, folder }: PictureSources): Bitmap {
  const data = /^data:image\/[^,]*;base64,/i.exec(url)
  if (data) return measure(Buffer.from(url.slice(data[0].length), 'base64'))
  const [, paraId, atom] = /^picture:(-?\d+)\/(\d+)$/.exec(url) ?? []
  if (paraId) {
    const block = findParagraph(view, Number(paraId))
    const content = block?.atoms[Number(atom)] && view.atomContent(block.id, Number(atom))
    if (content?.kind === 'picture') return content.picture
    throw refusal('picture-missing', `This document has no ${url}. Read the paragraph again for its url.`)
  }
  if (url.startsWith('file:///')) return measure(folder.readBytes(fileURLToPath(url)))
  if (!/^[a-z][a-z\d+.-]+:/i.test(url)) return measure(folder.readBytes(url))
  throw refusal(
    'picture-remote',
    'Pictures are never downloaded. Give data:image/…;base64,… or a file in the task folder.',
  )
}

export function pictureOf(run: RunJson, url: string, sources: PictureSources): Picture {
  const { mediaType, base64, ...natural } = load(url, sources)
  const ratio = natural.height / natural.width || 1
  const width = run.width || (run.height ? run.height / ratio : Math.min(natural.width, sources.textWidth))
  // In the file, the two are one and the same.
  const wrap = run.wrapType === 'none' ? 'inFrontOfText' : (run.wrapType ?? 'inline')
  return {
    mediaType,
    base64,
    width: rounded(width),
    height: rounded(run.height || width * ratio),
    ...(run.altText && { altText: run.altText }),
    ...(wrap !== 'inline' && { floating: { wrap, left: run.left ?? 0, top: run.top ?? 0 } }),
  }
}
