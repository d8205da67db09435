/** A picture without its metadata, and the readable words that this held. Its pixels keep their bytes. */
export interface Stripped {
  bytes: Buffer
  said: string
}

const PNG = Buffer.from('89504e470d0a1a0a', 'hex')
const PNG_METADATA = new Set(['tEXt', 'iTXt', 'zTXt', 'eXIf', 'tIME', 'caBX'])
const [START_OF_SCAN, APP0, APP1, APP2, APP14, APP15, COMMENT] = [0xda, 0xe0, 0xe1, 0xe2, 0xee, 0xef, 0xfe]
const END_OF_IMAGE = Buffer.from([0xff, 0xd9])
const ORIENTATION = 0x0112

/** Undefined for another format, or where it is too damaged to take apart. */
export function stripPicture(bytes: Buffer): Stripped | undefined {
  const isJpeg = bytes[0] === 0xff && bytes[1] === 0xd8
  const pieces = isJpeg ? jpegPieces(bytes) : bytes.subarray(0, 8).equals(PNG) ? pngPieces(bytes) : undefined
  if (!pieces) return undefined
  if (pieces.dropped.length === 0) return { bytes, said: '' }
  const words = Buffer.concat(pieces.dropped.map((piece) => piece.subarray(0, 1024)))
    .toString('latin1')
    .match(/[\w][\w .:/-]{4,}/g)
  return { bytes: Buffer.concat(pieces.kept), said: words?.slice(0, 4).join(', ').slice(0, 120) ?? '' }
}

interface Pieces {
  kept: Buffer[]
  dropped: Buffer[]
}

function pngPieces(bytes: Buffer): Pieces | undefined {
  const pieces: Pieces = { kept: [PNG], dropped: [] }
  for (let at = PNG.length; at + 12 <= bytes.length;) {
    const [end, type] = [at + 12 + bytes.readUInt32BE(at), bytes.toString('latin1', at + 4, at + 8)]
    if (PNG_METADATA.has(type)) pieces.dropped.push(bytes.subarray(at + 8, end - 4))
    else pieces.kept.push(bytes.subarray(at, end))
    if (type === 'IEND')
      return end < bytes.length ? { ...pieces, dropped: [...pieces.dropped, bytes.subarray(end)] } : pieces
    at = end
  }
  return undefined
}

function jpegPieces(bytes: Buffer): Pieces | undefined {
  const pieces: Pieces = { kept: [bytes.subarray(0, 2)], dropped: [] }
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff;) {
    const marker = bytes[at + 1]!
    if (marker === 0xff) {
      at++
      continue
    }
    if (marker === START_OF_SCAN) {
      // Phones add previews and depth maps after the picture's end.
      const last = bytes.indexOf(END_OF_IMAGE, at)
      const end = last < 0 ? bytes.length : last + 2
      pieces.kept.push(bytes.subarray(at, end))
      if (end < bytes.length) pieces.dropped.push(bytes.subarray(end))
      return pieces
    }
    const segment = bytes.subarray(at, (at += 2 + bytes.readUInt16BE(at + 2)))
    const tag = segment.toString('latin1', 4, 8)
    // These say how its colours and its size are to be read.
    const isNeeded = (marker === APP0 && tag === 'JFIF') || (marker === APP2 && tag === 'ICC_') || marker === APP14
    const bare = marker === APP1 && tag === 'Exif' ? orientationOnly(segment) : undefined
    if (isNeeded || bare?.equals(segment) || (marker !== COMMENT && (marker < APP0 || marker > APP15)))
      pieces.kept.push(segment)
    else {
      pieces.dropped.push(segment.subarray(4))
      if (bare) pieces.kept.push(bare)
    }
  }
  return undefined
}

/** An Exif segment that says only which way is up, where the picture needs turning. */
function orientationOnly(segment: Buffer): Buffer | undefined {
  const tiff = segment.subarray(10)
  const read = (at: number, size: number): number =>
    at + size > tiff.length ? 0 : tiff[0] === 0x49 ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size)
  const directory = read(4, 4)
  const entries = Array.from({ length: read(directory, 2) }, (_, i) => directory + 2 + 12 * i)
  const entry = entries.find((at) => read(at, 2) === ORIENTATION)
  const turn = entry === undefined ? 1 : read(entry + 8, 2)
  if (turn < 2 || turn > 8) return undefined
  return Buffer.from(`ffe100224578696600004d4d002a0000000800010112000300000001000${turn}000000000000`, 'hex')
}
