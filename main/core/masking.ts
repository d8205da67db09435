import type { Span } from './block.ts'
import { termPattern } from './text/regexp.ts'

const SECRETS = {
  email: /(?<![\w.%+-])[\w.%+-]+[@＠][A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+/g,
  id: new RegExp(
    [
      /\d{6}[ -]?\d{8}[ -]?\d{3}[\dXx]/, // A Chinese resident's.
      /\d{4}(?:[ -]\d{4}){3}(?:[ -]\d{1,3})?|\d{15,19}/, // Cards, and the older resident's number.
      /[1-9ANY][1-9]\d{6}[\dA-Z]{10}/, // A unified social credit code.
      /\d{3}-\d{2}-\d{4}/, // US social security.
      /[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D]/, // UK national insurance.
      /[A-Z]{1,2}\d{6}\([\dA]\)|[A-Z]{1,2}\d{7,9}/, // Hong Kong; passports.
    ]
      .map(({ source }) => `(?<![A-Za-z\\d])(?:${source})(?![A-Za-z\\d])`)
      .join('|'),
    'g',
  ),
  phone: new RegExp(
    [
      /\+\d{1,3}(?:[ .-]?\(?\d\)?){6,13}/,
      /(?:86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}/,
      /\(?0\d{2,4}\)?[ -]?\d{3,4}[ -]?\d{3,4}/,
      /(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-]?)\d{3}[ .-]?\d{4}/,
      /[2-9]\d{2}-\d{4}/,
    ]
      .map(({ source }) => `(?<!\\d)(?:${source})(?!\\d)`)
      .join('|'),
    'g',
  ),
}

type Secret = Span & { kind: string }

/** Finds what must not leave the machine. */
export type Masker = (text: string) => Secret[]

function merged(found: Secret[]): Secret[] {
  const apart: Secret[] = []
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1)
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end)
    else apart.push(secret)
  }
  return apart
}

export function maskerFor(names: readonly string[]): Masker {
  const narrowed = (text: string): string =>
    text
      .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
      .replace(/\s/g, ' ')
      .replace(/[‐-–]/g, '-')
  const patterns = Object.entries({ ...SECRETS, name: termPattern(names.map(narrowed), 'gi') })
  return (text) => {
    const plain = narrowed(text)
    return merged(
      patterns.flatMap(([kind, pattern]) =>
        [...plain.matchAll(pattern)].map(({ index, 0: secret }) => ({
          kind,
          start: index,
          end: index + secret.length,
        })),
      ),
    )
  }
}

/** Less than this tells nothing, and would match everywhere. */
const TELLING = /[^]{4}|\p{Script=Han}{2}/u
const LONGEST_PIECE = 60
const EXCERPT = /[^"“”\n…]+/g

/** Also finds what is left of a secret of `sources` where an excerpt of them begins or ends inside it. */
export function withCutSecrets(masker: Masker, sources: Iterable<string>): Masker {
  const secrets = new Map<string, string>()
  for (const text of sources) for (const { kind, start, end } of masker(text)) secrets.set(text.slice(start, end), kind)
  const [heads, tails] = [new Map<string, string>(), new Map<string, string>()]
  for (const [secret, kind] of secrets) {
    for (let length = Math.min(secret.length - 1, LONGEST_PIECE); length > 1; length--) {
      heads.set(secret.slice(0, length), kind)
      tails.set(secret.slice(-length), kind)
    }
  }
  const numbers = [...secrets].flatMap(([secret, kind]) => (kind === 'name' ? [] : secret)).join('\n')

  return (text) => {
    const found = masker(text)
    for (const { index: start, 0: excerpt } of text.matchAll(EXCERPT)) {
      const end = start + excerpt.length
      const add = (kind: string | undefined, from: number, to: number): void => {
        if (kind && TELLING.test(text.slice(from, to))) found.push({ kind, start: from, end: to })
      }
      for (let length = Math.min(excerpt.length, LONGEST_PIECE); length > 1; length--) {
        add(tails.get(excerpt.slice(0, length)), start, start + length)
        add(heads.get(excerpt.slice(-length)), end - length, end)
      }
      if (excerpt.length < LONGEST_PIECE && /\d{3}|@/.test(excerpt) && numbers.includes(excerpt)) add('id', start, end)
    }
    return merged(found)
  }
}
