import { firstWhere } from '../../../core/bisect.ts'
import { EMPHASES, share, splice, stretches, type Line, type MarkedText } from '../parser/marked-text.ts'

/** What is left of a text when only its wording counts. */
export function wordingOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}|]/gu, '')
}

function withEmphasisShown(line: MarkedText): string {
  // A line that is all bold is a stem or a title, unless it is as short as an option.
  const isAllBold = line.text.length > 30 && share(line, EMPHASES.bold) === 1
  return stretches(line, isAllBold ? ~EMPHASES.bold : ~0).reduceRight(
    (text, { start, end }) => splice(splice(text, end, end, '⟫'), start, start, '⟪'),
    line,
  ).text
}

/** Lines joined into one string, with the way back from an offset to its line. */
class Joined {
  readonly text: string
  readonly #starts = [0]

  constructor(lines: string[]) {
    this.text = lines.join('')
    for (const line of lines) this.#starts.push(this.#starts.at(-1)! + line.length)
  }

  startOf(line: number): number {
    return this.#starts[line] ?? this.text.length
  }

  lineAt(offset: number): number {
    return firstWhere(this.#starts.length - 2, (line) => this.#starts[line + 1]! > offset)
  }
}

/** The sheet as the model reads it, and reduced to its wording for finding what the model quotes. */
export class ScanText {
  readonly file: Joined
  readonly wording: Joined

  /** `isAnswered` lines need no marks: the parser has their answer already. */
  constructor(lines: readonly Line[], isAnswered: (line: number) => boolean) {
    this.file = new Joined(lines.map((line, at) => `${isAnswered(at) ? line.text : withEmphasisShown(line)}\n`))
    this.wording = new Joined(lines.map((line) => wordingOf(line.text)))
  }
}
