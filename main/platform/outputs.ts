import type { BigIntStats } from 'node:fs'
import { access, constants, readlink, realpath, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { StetError } from '../core/errors.ts'
import { fileError, refuseReadOnly, writeFileAtomically, type FileData } from './files.ts'

// Whatever goes where a user or a program chose: `checkOutputs` before the work, `writeOutput` after it.

/** Undefined stands for an option that was not given. */
type Paths = readonly (string | undefined)[]

/** What stands at a path, if anything, and where its links lead, even to a file that is not there yet. */
async function lookAt(path: string): Promise<{ found?: BigIntStats; target: string }> {
  const found = await stat(path, { bigint: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined
    throw error
  })
  if (found) return { found, target: found.isFile() ? await realpath(path) : path }
  const folder = await realpath(dirname(path))
  const link = await readlink(path).catch(() => undefined)
  return link === undefined ? { target: join(folder, basename(path)) } : lookAt(resolve(folder, link))
}

/** Sees through links, `..` and a file system that ignores case. A device such as /dev/null holds nothing to lose. */
async function identityOf(path: string): Promise<unknown> {
  const { found, target } = await lookAt(path).catch(() => ({ found: undefined, target: resolve(path) }))
  if (found?.isCharacterDevice()) return Symbol()
  return found?.ino ? `${found.dev}:${found.ino}` : target
}

/** A new file in its place would cut a pipe, a device or a hard link off from its other end. */
function isWrittenInPlace(found: BigIntStats | undefined): boolean {
  return !!found && (!found.isFile() || found.nlink > 1n)
}

async function writable(path: string): ReturnType<typeof lookAt> {
  try {
    const { found, target } = await lookAt(path)
    if (found?.isDirectory() || /[/\\]$/.test(path)) throw Object.assign(new Error(), { code: 'EISDIR' })
    refuseReadOnly(path)
    if (!isWrittenInPlace(found)) await access(dirname(target), constants.W_OK)
    return { found, target }
  } catch (error) {
    throw fileError('write', path, error)
  }
}

/**
 * Fails now, where writing after long work would fail then, or would destroy something: no output may be an input or
 * another output. `inputs` is every file that the work reads, the original first.
 */
export async function checkOutputs(inputs: Paths, outputs: Paths): Promise<void> {
  const read = await Promise.all(inputs.filter((path) => path !== undefined).map(identityOf))
  const written = new Set<unknown>()
  for (const path of outputs.filter((output) => output !== undefined)) {
    const identity = await identityOf(path)
    if (identity === read[0]) {
      throw new StetError('would-overwrite-original', {
        en: `${path} is the original, which Stet never writes. Choose another name.`,
        zh: `${path} 是原文件，Stet 不会改写原文件。请换一个文件名。`,
      })
    }
    if (read.includes(identity)) {
      throw new StetError('would-overwrite-input', {
        en: `${path} is an input of this command, and would be overwritten. Choose another name.`,
        zh: `${path} 是本次操作要读取的文件，不能用作输出。请换一个文件名。`,
      })
    }
    if (written.has(identity)) {
      throw new StetError('same-output', {
        en: `${path} is named for two outputs.`,
        zh: `两个输出文件使用了同一个名称：${path}。`,
      })
    }
    written.add(identity)
    await writable(path)
  }
}

/** A file is replaced whole or not at all, and keeps its mode and owner. A link, pipe or device is written through. */
export async function writeOutput(path: string, data: FileData): Promise<void> {
  const { found, target } = await writable(path)
  if (!isWrittenInPlace(found)) return writeFileAtomically(target, data, { like: found })
  try {
    await writeFile(path, data)
  } catch (error) {
    throw fileError('write', path, error)
  }
}
