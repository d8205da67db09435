import { randomUUID } from 'node:crypto'
import { crc32 } from 'node:zlib'
import type { Block } from '../core/block.ts'
import { isRunning } from '../platform/leftovers.ts'
import type { SessionRow } from '../store/sessions.ts'

const SKETCH_SIZE = 64
const SHORTEST_TELLING_TEXT = 12

/** The lowest hashes of a document's paragraphs. Two versions of a file share most of them. */
export function sketchOf(blocks: readonly Block[]): string {
  const hashes = new Set(
    blocks.filter(({ text }) => text.length >= SHORTEST_TELLING_TEXT).map(({ text }) => crc32(text)),
  )
  return Uint32Array.from(hashes).sort().slice(0, SKETCH_SIZE).join(' ')
}

export function resembles(a: string, b: string): boolean {
  const [left, right] = [new Set(a.split(' ')), new Set(b.split(' '))]
  return a !== '' && left.intersection(right).size * 2 > Math.max(left.size, right.size)
}

/**
 * The session in which to open a file. The window gets back its session for the same bytes. The command line never
 * shares one with the window or with another running command, since each numbers its own suggestions.
 */
export function chooseSession(
  rows: readonly SessionRow[],
  file: Pick<SessionRow, 'kind' | 'path' | 'sha256' | 'sketch'>,
  isWorthCarrying: (id: string) => boolean,
): SessionRow {
  const now = { path: file.path, openedAt: Date.now(), ownerPid: file.kind === 'window' ? null : process.pid }
  const same = rows.find((row) => row.kind === file.kind && row.sha256 === file.sha256 && !isRunning(row.ownerPid))
  if (same?.kind === 'window') return { ...same, ...now }
  const earlier = rows.find(
    (row) =>
      row.kind === 'window' &&
      (row.paths.includes(file.path) || resembles(row.sketch, file.sketch)) &&
      isWorthCarrying(row.id),
  )
  return { ...file, ...now, paths: [], id: same?.id ?? randomUUID(), carryFrom: earlier?.id ?? null }
}
