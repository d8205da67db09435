import { createRequire } from 'node:module'

/** Loaded at first use, since most commands read no text file. */
const load = createRequire(import.meta.url)
const ENCODINGS = ['UTF-8', 'UTF-16', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'windows-1252']

/** Decodes a text file as people save it. */
export function decodeText(bytes: Uint8Array): string {
  const { detect } = load('jschardet') as typeof import('jschardet')
  const { decode } = load('iconv-lite') as typeof import('iconv-lite')
  return decode(bytes, detect(bytes, { detectEncodings: ENCODINGS }).encoding ?? 'utf8')
}
