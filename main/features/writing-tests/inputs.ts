import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, extname, relative, resolve } from 'node:path'
import { StetError } from '../../core/errors.ts'
import { openDocument } from '../../docx/document.ts'
import { fileError, readInputFile } from '../../platform/files.ts'
import { decodeText } from '../../platform/text.ts'
import type { WritingTest } from './schema.ts'
import { readLatex, type ReadIncluded } from './text/latex.ts'
import { paragraphsOfBlocks, type Paragraph } from './text/paragraph.ts'
import { readPlainText } from './text/plain.ts'

const DEEPEST_INCLUDE = 20

const textOf = (bytes: Uint8Array): string => decodeText(bytes).normalize().replace(/\r\n?/g, '\n')

/** The YAML and Markdown parsers load only when they are needed. */
export async function parseYaml(yaml: string, name: string): Promise<WritingTest[]> {
  return (await import('./parse.ts')).parseTests(yaml, name)
}

export async function readTests(path: string): Promise<WritingTest[]> {
  const yaml = decodeText(await readInputFile(path))
  if (!yaml.includes('\0'))
    return (await parseYaml(yaml, basename(path))).map((test) =>
      test.house_style ? { ...test, folder: dirname(path) } : test,
    )
  throw new StetError('bad-tests-file', { en: `${path} is not a YAML text file.`, zh: `${path} 不是 YAML 文本文件。` })
}

function includedBy(main: string, files: Set<string>): ReadIncluded {
  return (name, depth) => {
    const bare = resolve(dirname(main), name.trim())
    const path = extname(bare) && existsSync(bare) ? bare : `${bare.replace(/\.tex$/, '')}.tex`
    if (depth > DEEPEST_INCLUDE)
      throw new StetError('include-loop', { en: `${path} includes itself.`, zh: `${path} 循环引用了自身。` })
    files.add(path)
    try {
      return { file: relative(dirname(main), path), source: textOf(readFileSync(path)) }
    } catch (error) {
      throw fileError('read', path, error)
    }
  }
}

/** Reads a Word, Markdown, LaTeX or plain text file. The files that it includes are added to `files`. */
export async function readManuscript(path: string, files: Set<string>): Promise<Paragraph[]> {
  const bytes = await readInputFile(path)
  const extension = extname(path).toLowerCase()
  if (/^\.do[ct][xm]?$/.test(extension) || bytes.subarray(0, 4).equals(Buffer.from('PK\x03\x04'))) {
    const document = await openDocument(bytes, basename(path))
    return paragraphsOfBlocks(document, document.blocks)
  }
  const text = textOf(bytes)
  if (/^%PDF-|^\{\\rtf|\0/.test(text)) {
    throw new StetError('unsupported-file', {
      en: `${path} is not a Word, Markdown, LaTeX or plain text file.`,
      zh: `${path} 不是 Word、Markdown、LaTeX 或纯文本文件。`,
    })
  }
  if (/^\.(tex|latex|ltx)$/.test(extension)) return readLatex(text, includedBy(path, files))
  if (!/^\.(md|markdown|mdx|qmd|rmd)$/.test(extension)) return readPlainText(text)
  return (await import('./text/markdown.ts')).readMarkdown(text)
}
