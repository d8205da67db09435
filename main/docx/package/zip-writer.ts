import { promisify } from 'node:util'
import { constants, crc32, deflateRaw } from 'node:zlib'
import { DEFLATED, SIGNATURE, STORED, type ZipEntry } from './zip.ts'

const deflate = promisify(deflateRaw)
export const JANUARY_1980 = 0x00210000
const UTF8_NAMES = 0x0800
const CHUNK_BYTES = 4 * 2 ** 20

export function storedEntry(name: string, data: Buffer): ZipEntry {
  return { name, method: STORED, modified: JANUARY_1980, crc: crc32(data), size: data.length, compressed: data }
}

/** Chunks are compressed side by side on the thread pool. Flushed to a byte boundary, they join into one stream. */
export async function deflatedEntry(name: string, data: Buffer): Promise<ZipEntry> {
  const chunks: Promise<Buffer>[] = []
  for (let start = 0; start === 0 || start < data.length; start += CHUNK_BYTES) {
    const finishFlush = start + CHUNK_BYTES >= data.length ? constants.Z_FINISH : constants.Z_SYNC_FLUSH
    chunks.push(deflate(data.subarray(start, start + CHUNK_BYTES), { level: 4, finishFlush, chunkSize: 2 ** 18 }))
  }
  return { ...storedEntry(name, data), method: DEFLATED, compressed: Buffer.concat(await Promise.all(chunks)) }
}

/** The limits on what Stet opens keep every package below the sizes that need zip64. */
export function writeZip(entries: readonly ZipEntry[]): Buffer {
  const body: Buffer[] = []
  const directory: Buffer[] = []
  let offset = 0
  for (const entry of entries) {
    const name = Buffer.from(entry.name)
    const local = Buffer.alloc(30)
    local.writeUInt32LE(SIGNATURE.local, 0)
    local.writeUInt16LE(20, 4)
    local.writeUInt16LE(name.length === entry.name.length ? 0 : UTF8_NAMES, 6)
    local.writeUInt16LE(entry.method, 8)
    local.writeUInt32LE(entry.modified, 10)
    local.writeUInt32LE(entry.crc, 14)
    local.writeUInt32LE(entry.compressed.length, 18)
    local.writeUInt32LE(entry.size, 22)
    local.writeUInt16LE(name.length, 26)
    const central = Buffer.alloc(46)
    central.writeUInt32LE(SIGNATURE.central, 0)
    central.writeUInt16LE(20, 4)
    local.copy(central, 6, 4, 30)
    central.writeUInt32LE(offset, 42)
    body.push(local, name, entry.compressed)
    directory.push(central, name)
    offset += local.length + name.length + entry.compressed.length
  }
  const listing = Buffer.concat(directory)
  const end = Buffer.alloc(22)
  end.writeUInt32LE(SIGNATURE.end, 0)
  end.writeUInt16LE(entries.length, 8)
  end.writeUInt16LE(entries.length, 10)
  end.writeUInt32LE(listing.length, 12)
  end.writeUInt32LE(offset, 16)
  return Buffer.concat([...body, listing, end])
}
