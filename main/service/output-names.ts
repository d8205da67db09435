import { existsSync, writeFileSync } from 'node:fs'
import { join, parse, resolve } from 'node:path'
import { StetError } from '../core/errors.ts'
import type { Bilingual, Language } from '../core/wording.ts'
import { fileError } from '../platform/files.ts'
import { temporary } from '../platform/leftovers.ts'

export type OutputKind = 'tracked' | 'clean' | 'scrubbed' | 'report' | 'xlsx' | 'csv' | 'comparison' | 'differences'

const ERRATA = { en: '_errata', zh: '_勘误表' }
const SUFFIXES: Record<OutputKind, Bilingual> = {
  tracked: { en: '_reviewed', zh: '_修订版' },
  clean: { en: '_clean', zh: '_清洁版' },
  scrubbed: { en: '_to_send', zh: '_外发版' },
  report: { en: '_reviewed', zh: '_修订记录' },
  xlsx: ERRATA,
  csv: ERRATA,
  comparison: { en: '_compared', zh: '_对比稿' },
  differences: { en: '_changes', zh: '_差异表' },
}

const EXTENSIONS: Partial<Record<OutputKind, string>> = {
  report: '.json',
  xlsx: '.xlsx',
  csv: '.csv',
  differences: '.xlsx',
}

export const DEFAULT_AUTHOR: Bilingual = { en: 'Stet', zh: 'AI校对助手' }

export const COPY_WARNINGS = {
  signed: {
    en: 'The original is digitally signed. The signature is not valid on a changed copy.',
    zh: '原文件带有数字签名，修改后的副本上签名无效。',
  },
  protected: {
    en: 'Editing of the original is restricted, and the copy keeps that restriction.',
    zh: '原文件已限制编辑，副本会保留该限制。',
  },
}

const LONGEST_AUTHOR = 255

/** Gives the name as it is written on changes. */
export function checkAuthor(given: string): string {
  const author = given.trim()
  if (author && author.length <= LONGEST_AUTHOR) return author
  throw new StetError(
    'bad-author',
    author
      ? {
          en: `The author's name has ${author.length} characters, and Word allows ${LONGEST_AUTHOR}.`,
          zh: `作者名称有 ${author.length} 个字符，Word 最多允许 ${LONGEST_AUTHOR} 个。`,
        }
      : { en: "The author's name is empty.", zh: '作者名称不能为空。' },
  )
}

/** A name, and its forms with (2), (3)… where that is taken. */
export type NumberedName = (copy: number) => string

function numbered(folder: string, name: string, extension: string): NumberedName {
  return (copy) => join(folder, `${name}${copy > 1 ? ` (${copy})` : ''}${extension}`)
}

/** Beside the original. A copy keeps the original's extension. */
export function defaultName(original: string, kind: OutputKind, language: Language): NumberedName {
  const { dir, name, ext } = parse(original)
  return numbered(dir, name + SUFFIXES[kind][language], EXTENSIONS[kind] ?? ext)
}

/** The report's name for a copy whose name a person chose. */
export function reportBeside(copy: string, language: Language): NumberedName {
  const { dir, name } = parse(copy)
  const stem = name.replace(/(_reviewed|_修订版)( \(\d+\))?$/, '')
  return numbered(dir, stem + SUFFIXES.report[language], '.json')
}

/** A name that no file has yet, to propose to a person. To write under such a name unasked, use `withFreeNames`. */
export function defaultOutput(original: string, kind: OutputKind, language: Language): string {
  const name = defaultName(original, kind, language)
  for (let copy = 1; ; copy++) if (!existsSync(name(copy))) return name(copy)
}

/** Creates the file, empty, and gives the function that removes it if it stays so. Null if the name is taken. */
function reserve(path: string): (() => void) | null {
  try {
    writeFileSync(path, '', { flag: 'wx' })
    return temporary(resolve(path), { onlyIfEmpty: true })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return null
    throw fileError('write', path, error)
  }
}

/** Holds the first number at which all the names are free while `write` fills them, so no other process takes one. */
export async function withFreeNames<Result>(
  names: readonly NumberedName[],
  write: (...paths: string[]) => Promise<Result>,
): Promise<Result> {
  for (let copy = 1; ; copy++) {
    const paths = names.map((name) => name(copy))
    const releases: (() => void)[] = []
    try {
      for (const path of paths) {
        const release = reserve(path)
        if (!release) break
        releases.push(release)
      }
      if (releases.length === paths.length) return await write(...paths)
    } finally {
      for (const release of releases) release()
    }
  }
}
