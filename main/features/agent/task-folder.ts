import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { fileError, writeFileAtomically } from '../../platform/files.ts'
import { refusal } from '../../service/tools/refusal.ts'

export interface FolderEntry {
  /** Relative to the task folder, with forward slashes. */
  path: string
  type: 'file' | 'folder'
  bytes?: number
}

const MAX_FILE_BYTES = 20 * 2 ** 20

/** The only place on disk that tools can reach. Links are never followed, wherever they lead. */
export class TaskFolder {
  readonly root: string

  constructor(root: string) {
    this.root = resolve(root)
  }

  /** Made on first use, so that opening a document leaves no empty folder. */
  ensure(): string {
    mkdirSync(this.root, { recursive: true })
    return this.root
  }

  private locate(path: string): string {
    const outside = (cause: string): Error =>
      refusal(
        'outside-task-folder',
        `${path} ${cause}. Give a relative path inside the task folder; list_file shows it.`,
      )
    const inside = relative(this.ensure(), resolve(this.root, path))
    const segments = inside.split(sep).filter(Boolean)
    if (isAbsolute(inside) || segments[0] === '..' || path.includes('\0')) throw outside('is outside the task folder')
    let located = realpathSync(this.root)
    for (const segment of segments) {
      located = join(located, segment)
      const found = attempt('read', path, () => lstatSync(located, { throwIfNoEntry: false }))
      if (found?.isSymbolicLink() || (found?.isFile() && found.nlink > 1)) throw outside('is or passes through a link')
      if (found && !found.isFile() && !found.isDirectory()) throw outside('is not an ordinary file')
    }
    return located
  }

  list(path: string, { recursive, hidden }: { recursive: boolean; hidden: boolean }): FolderEntry[] {
    const located = this.locate(path)
    return attempt('read', path, () => readdirSync(located).sort()).flatMap((name): FolderEntry[] => {
      if (!hidden && name.startsWith('.')) return []
      const entry = relative(realpathSync(this.root), join(located, name)).replaceAll(sep, '/')
      const found = lstatSync(join(located, name))
      if (found.isFile() && found.nlink === 1) return [{ path: entry, type: 'file', bytes: found.size }]
      if (!found.isDirectory()) return []
      return [{ path: entry, type: 'folder' }, ...(recursive ? this.list(entry, { recursive, hidden }) : [])]
    })
  }

  readBytes(path: string): Buffer {
    const located = this.locate(path)
    checkSize(path, attempt('read', path, () => lstatSync(located)).size)
    return attempt('read', path, () => readFileSync(located))
  }

  async write(path: string, data: Uint8Array, { append = false } = {}): Promise<void> {
    const located = this.locate(path)
    const found = lstatSync(located, { throwIfNoEntry: false })
    if (found?.isDirectory()) throw refusal('file-is-folder', `${path} is a folder. Give the name of a file.`)
    const whole = append && found ? Buffer.concat([this.readBytes(path), data]) : data
    checkSize(path, whole.length)
    attempt('write', path, () => mkdirSync(dirname(located), { recursive: true }))
    await writeFileAtomically(located, whole)
  }
}

function checkSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return
  throw refusal('file-too-large', `${path} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB a file.`)
}

function attempt<Result>(action: 'read' | 'write', path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw fileError(action, path, error)
  }
}
