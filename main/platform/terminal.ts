import { inLanguage, languageOfLocale, type Language, type Wording } from '../core/wording.ts'

const { LC_ALL, LC_MESSAGES, LANG } = process.env

export const language: Language = languageOfLocale(
  LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale,
)

export const EXIT = { done: 0, testFailed: 1, couldNotRun: 2 } as const

/** A document's text must not be able to drive the terminal. */
function printable(text: string): string {
  return text.replace(/[\0-\x08\x0B-\x1F\x7F-\x9F]/g, '\uFFFD')
}

/** A result, on standard output. */
export function say(wording: Wording): void {
  process.stdout.write(`${printable(inLanguage(wording, language))}\n`)
}

/** A note or a cause, on standard error. */
export function note(wording: Wording): void {
  process.stderr.write(`stet: ${printable(inLanguage(wording, language))}\n`)
}

const MOST_LISTED = 20

export function listed(items: string[]): string {
  return [...items.slice(0, MOST_LISTED), ...(items.length > MOST_LISTED ? ['…'] : [])].join(', ')
}
