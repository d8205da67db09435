import { BLANK } from '../parser/vocabulary.ts'
import type { QuestionText } from '../question.ts'
import { wordingOf, type ScanText } from './scan-text.ts'

/** Offsets count in `ScanText.wording`. */
export interface Located {
  start: number
  stemEnd: number
  /** After the last option that was found. */
  end: number
  /** Whether every word of the stem and the options stands there. */
  isExact: boolean
}

/** Room for a filled blank, a score or an option's letter between two quoted pieces. */
const SLACK = 60
/** How much of a reworded stem's start or end must still be the document's. */
const ANCHOR = 12
const MOST_CANDIDATES = 5000

function piecesOf(lines: string[]): string[] {
  return lines
    .flatMap((line) => line.split(BLANK))
    .map(wordingOf)
    .filter(Boolean)
}

/** Where the last of `pieces` ends, if each starts soon after the one before. */
export function endOfPieces(wording: string, pieces: string[], from: number, slack = SLACK): number | undefined {
  let end = from
  for (const piece of pieces) {
    const at = wording.slice(end, end + slack + piece.length).indexOf(piece)
    if (at < 0) return undefined
    end += at + piece.length
  }
  return end
}

function occurrences(wording: string, [head, ...rest]: string[], options: string[]): Located[] {
  const found: Located[] = []
  for (let start = -1; head && found.length < MOST_CANDIDATES && (start = wording.indexOf(head, start + 1)) >= 0;) {
    const stemEnd = endOfPieces(wording, rest, start + head.length)
    if (stemEnd === undefined) continue
    const place = { start, stemEnd, end: stemEnd, isExact: true }
    for (const option of options) {
      const end = endOfPieces(wording, [option], place.end)
      if (end === undefined) place.isExact = false
      else place.end = end
    }
    found.push(place)
  }
  return found
}

/** Finds a reported question in the document. Among equal wordings, `prefer` scores each one's first line. */
export function locate(
  { wording }: ScanText,
  { content, options }: QuestionText,
  prefer: (line: number) => number,
): Located | undefined {
  const wanted = options.map(wordingOf)
  const score = ({ start, stemEnd, isExact }: Located): number => {
    const line = wording.lineAt(start)
    const restOfLine = wording.text.slice(stemEnd, wording.startOf(wording.lineAt(stemEnd - 1) + 1))
    // "Question 1" also stands at the start of "Question 12".
    const splitsNumber = /^\d\d/.test(wording.text.charAt(stemEnd - 1) + restOfLine)
    const spare = start - wording.startOf(line) + restOfLine.length
    return (isExact ? 8 : 0) + prefer(line) - Math.min(spare, 50) / 100 - (splitsNumber ? 1.5 : 0)
  }
  const best = (places: Located[]): Located | undefined =>
    places.map((place) => ({ place, score: score(place) })).sort((a, b) => b.score - a.score)[0]?.place

  // A few letters stand in any text, so they prove nothing while none of their options follows.
  const isBorneOut = ({ start, stemEnd, end, isExact }: Located): boolean =>
    isExact || end > stemEnd || stemEnd - start > ANCHOR

  // A shared passage stands once, above the first of its questions.
  const lines = content.split('\n')
  for (let skipped = 0; skipped < lines.length; skipped++) {
    const place = best(occurrences(wording.text, piecesOf(lines.slice(skipped)), wanted).filter(isBorneOut))
    if (!place) continue
    const hasPassage = piecesOf(lines.slice(0, skipped)).every((piece) => wording.text.includes(piece))
    return { ...place, isExact: place.isExact && hasPassage }
  }
  const whole = wordingOf(content)
  if (whole.length <= ANCHOR) return undefined
  const near = [whole.slice(0, ANCHOR), whole.slice(-ANCHOR)].flatMap((anchor) =>
    occurrences(wording.text, [anchor], wanted),
  )
  // Without options to bear it out, a common opening such as "Which of the" proves nothing.
  const place = best(near.filter(({ isExact }) => (wanted.length > 1 ? isExact : near.length <= 2)))
  return place && { ...place, isExact: false }
}
