import type { Solution } from '../question.ts'

/** One text for each blank, where the answer can be cut into just that many. */
export function splitByBlank(answer: string, blanks: number): Solution {
  const whole = answer.replace(/(?<=.)。$/, '')
  const separators = [
    /[(（]\d[)）]|[①-⑩]|第.空[:：]?/,
    /[;；|\n]/,
    /[,，、]/,
    /\s{2,}|[\t\u3000]/,
    /\s/,
    /[;；,，、\s]|和|\band\b/,
  ]
  const cuts = separators.map((separator) =>
    whole
      .split(separator)
      .map((part) => part.replace(/^[\s;；,，、]+|[\s;；,，、]+$/g, ''))
      .filter(Boolean),
  )
  if (/^第.空/.test(whole)) return cuts[0]!.length > 1 ? cuts[0]! : (cuts[0]![0] ?? whole)
  return (blanks > 1 && cuts.find((parts) => parts.length === blanks)) || whole
}
