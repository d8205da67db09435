import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

interface Leftover {
  path: string
  /** A reserved name goes only while nothing has been written there. */
  onlyIfEmpty: boolean
}

const NOTE = /^\.unfinished-(\d+)-/

let noteFolder: string | undefined

export function isRunning(pid: number | null): boolean {
  try {
    return pid !== null && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** Tidying up must never be the reason that work fails. */
function quietly(work: () => void): void {
  try {
    work()
  } catch {}
}

function remove({ path, onlyIfEmpty }: Leftover): void {
  if (!onlyIfEmpty || statSync(path, { throwIfNoEntry: false })?.size === 0) rmSync(path, { force: true })
}

/** Call as a process starts: removes what killed processes left, and has this one keep its notes in the same folder. */
export function removeLeftovers(home: string): void {
  noteFolder = home
  quietly(() => {
    for (const name of readdirSync(home)) {
      const pid = NOTE.exec(name)?.[1]
      if (!pid || isRunning(Number(pid))) continue
      quietly(() => remove(JSON.parse(readFileSync(join(home, name), 'utf8')) as Leftover))
      rmSync(join(home, name), { force: true })
    }
  })
}

/** Gives the function that removes the file at an absolute `path`. If the process dies first, the next start does it. */
export function temporary(path: string, { onlyIfEmpty = false } = {}): () => void {
  const folder = noteFolder
  const note = folder && join(folder, `.unfinished-${process.pid}-${randomUUID()}`)
  if (note) {
    quietly(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      writeFileSync(note, JSON.stringify({ path, onlyIfEmpty } satisfies Leftover))
    })
  }
  return () =>
    quietly(() => {
      remove({ path, onlyIfEmpty })
      if (note) rmSync(note, { force: true })
    })
}
