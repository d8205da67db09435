export interface WordAt {
  text: string
  start: number
  opensSentence: boolean
  isHyphenated: boolean
}

/** Chinese characters and marks end a word as a space does. */
const CHUNK = /[^\s—–\u3000-\u9fff\uff00-\uffef]+/g
const LONGEST_CHUNK = 60
const OPENING = /^[("“‘'[—–]*/
const CLOSING = /[)"”’'\].,;:!?…—–]*$/
const PLAIN = /^[A-Za-z]+(?:['’-][A-Za-z]+)*$/
const ABBREVIATION =
  /(?:\b(?:[A-Za-z]|etc|vs|cf|al|approx|no|fig|vol|pp|eq|inc|ltd|co|corp|dr|mr|mrs|ms|st|prof|resp|incl|dept|est|ca|viz)|\.\.)\.$/i

function endsSentence(before: string): boolean {
  const tail = before.slice(-12).trimEnd()
  return /[.!?]["”’)]?$/.test(tail) && !ABBREVIATION.test(tail)
}

/** The ordinary words of a text: not the parts of paths, identifiers, formulae or addresses. */
export function wordsIn(text: string): WordAt[] {
  const words: WordAt[] = []
  for (const { 0: chunk, index } of text.matchAll(CHUNK)) {
    if (chunk.length > LONGEST_CHUNK) continue
    const lead = OPENING.exec(chunk)![0].length
    const core = chunk.slice(lead).replace(CLOSING, '')
    if (!PLAIN.test(core)) continue
    const opens = index === 0 || endsSentence(text.slice(Math.max(0, index - 12), index))
    const parts = core.split('-')
    let start = index + lead
    for (const part of parts) {
      words.push({ text: part, start, opensSentence: opens && start === index + lead, isHyphenated: parts.length > 1 })
      start += part.length + 1
    }
  }
  return words
}

/** `replacement` in the case of `original`. */
export function keepCase(original: string, replacement: string): string {
  if (/^[A-Z]{2}[^a-z]*$/.test(original)) return replacement.toUpperCase()
  return /^[A-Z]/.test(original) ? replacement.charAt(0).toUpperCase() + replacement.slice(1) : replacement
}
