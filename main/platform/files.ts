import { randomUUID } from 'node:crypto'
import { accessSync, constants, statSync, type BigIntStats } from 'node:fs'
import { mkdir, open, readFile, rename, writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { StetError } from '../core/errors.ts'
import type { Bilingual } from '../core/wording.ts'
import { temporary } from './leftovers.ts'

const IN_USE = {
  en: 'it is open in another program, or you may not use it. Close it in Word, or choose another place',
  zh: '文件正被其他程序占用，或没有访问权限。请在 Word 中关闭它，或换一个位置',
}
const NO_SPACE = {
  en: 'the disk is full. Free some space, or choose another disk',
  zh: '磁盘已满。请清理空间或换一个磁盘',
}
const MISSING = { en: 'the file or its folder does not exist', zh: '文件或所在文件夹不存在' }

const CAUSES: Record<string, [code: string, Bilingual]> = {
  ENOENT: ['file-missing', MISSING],
  ENOTDIR: ['file-missing', MISSING],
  EISDIR: ['file-is-folder', { en: 'it is a folder', zh: '这是一个文件夹' }],
  ENOSPC: ['disk-full', NO_SPACE],
  EDQUOT: ['disk-full', NO_SPACE],
  EBUSY: ['file-locked', IN_USE],
  EPERM: ['file-locked', IN_USE],
  EACCES: ['file-locked', IN_USE],
  EROFS: ['disk-read-only', { en: 'the disk is read-only. Choose another place', zh: '磁盘为只读。请换一个位置' }],
  READ_ONLY: [
    'file-read-only',
    {
      en: 'it is read-only. Allow writing to it, or choose another name',
      zh: '该文件为只读。请取消只读，或换一个文件名',
    },
  ],
  ELOOP: ['link-loop', { en: 'its links lead in a circle', zh: '链接循环指向自身' }],
  ENAMETOOLONG: ['name-too-long', { en: 'the name is too long', zh: '文件名过长' }],
  ERR_FS_FILE_TOO_LARGE: [
    'limit-file-size',
    { en: 'it is over the limit of 2 GiB a file', zh: '超过单个文件 2 GiB 的上限' },
  ],
}

export function fileError(action: 'read' | 'write', path: string, error: unknown): StetError {
  if (error instanceof StetError) return error
  const { code: errno = '', message } = error as NodeJS.ErrnoException
  const [code, cause] = CAUSES[errno] ?? [`file-${action}`, { en: message, zh: message }]
  const en = `Cannot ${action} ${path}: ${cause.en}.`
  return new StetError(
    code,
    { en, zh: `无法${action === 'read' ? '读取' : '写入'} ${path}：${cause.zh}。` },
    { cause: error },
  )
}

const DATA_CAUSES: [errno: RegExp, code: string, Bilingual][] = [
  [
    /^(ENOSPC|EDQUOT|SQLITE_FULL)/,
    'disk-full',
    { en: 'the disk is full. Free some space', zh: '磁盘已满。请清理空间' },
  ],
  [
    /^(EEXIST|ENOTDIR)/,
    'data-not-a-folder',
    { en: 'a file stands where a folder belongs. Move it away', zh: '本应是文件夹的位置有一个同名文件。请把它移走' },
  ],
  [
    /^(EACCES|EPERM|EROFS|READ_ONLY|SQLITE_(READONLY|CANTOPEN|PERM))/,
    'data-read-only',
    { en: 'it or its folder is read-only. Allow writing there', zh: '它或所在文件夹为只读。请允许写入' },
  ],
  [
    /^(EIO|EFBIG|SQLITE_IOERR)/,
    'data-write',
    { en: 'the disk is full or failing. Free some space', zh: '磁盘已满或出现故障。请清理空间' },
  ],
]

/** A failure to write in the data folder, for which the person cannot simply choose another name. Others pass through. */
export function dataFolderError(path: string, error: unknown): unknown {
  const { code: errno = '' } = (error instanceof StetError ? (error.cause ?? {}) : error) as NodeJS.ErrnoException
  const [, code, cause] = DATA_CAUSES.find(([pattern]) => pattern.test(errno)) ?? []
  if (!code || !cause) return error
  const wording = {
    en: `Cannot write Stet's data to ${path}: ${cause.en}, or set STET_HOME to another folder.`,
    zh: `无法把 Stet 的数据写入 ${path}：${cause.zh}，或用 STET_HOME 指定其他文件夹。`,
  }
  return new StetError(code, wording, { cause: error })
}

export async function readInputFile(path: string): Promise<Buffer> {
  try {
    return await readFile(path)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** Goes by the mode too, since nothing is read-only to an administrator. A missing file passes. */
export function refuseReadOnly(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false })
  if (!found) return
  if ((found.mode & 0o222) === 0) throw fileError('write', path, { code: 'READ_ONLY' })
  accessSync(path, constants.W_OK)
}

/** On Windows a virus scanner or an indexer holds a new file for a moment. */
async function renamePatiently(from: string, to: string, waits = [20, 50, 100, 200, 400, 800]): Promise<void> {
  try {
    await rename(from, to)
  } catch (error) {
    const [wait, ...later] = waits
    if (!wait || !['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
    await delay(wait)
    await renamePatiently(from, to, later)
  }
}

/** In pieces where the whole may be too long for one string. */
export type FileData = Uint8Array | string | Iterable<string>

/**
 * Afterwards `path` holds all of `data`, or is as it was. Unless `durable`, that may not hold after a power cut.
 * The file takes the mode and owner of `like`. This is for Stet's own files: a chosen place needs `writeOutput`.
 */
export async function writeFileAtomically(
  path: string,
  data: FileData,
  { durable = true, like }: { durable?: boolean; like?: BigIntStats } = {},
): Promise<void> {
  const draft = resolve(dirname(path), `.stet-${randomUUID()}.tmp`)
  const removeDraft = temporary(draft)
  try {
    const file = await open(draft, 'wx', like && Number(like.mode & 0o777n))
    try {
      if (like) {
        // Not every user may give a file away, and not every file system has modes.
        await file.chown(Number(like.uid), Number(like.gid)).catch(() => undefined)
        await file.chmod(Number(like.mode & 0o777n)).catch(() => undefined)
      }
      await writeFile(file, data)
      if (durable) await file.sync()
    } finally {
      await file.close()
    }
    await renamePatiently(draft, path)
  } catch (error) {
    throw fileError('write', path, error)
  } finally {
    removeDraft()
  }
}

/** A folder of Stet's own, which other users cannot read. */
export async function makePrivateFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 })
  } catch (error) {
    throw dataFolderError(path, error)
  }
}
