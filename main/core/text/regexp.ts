const NEVER = /(?!)/g

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

/** Matches any of the terms, the longest first, and an alphabetic one only as a whole word. */
export function termPattern(terms: readonly string[], flags: string): RegExp {
  const alternatives = terms
    .filter((term) => term !== '')
    .sort((a, b) => b.length - a.length)
    .map((term) => {
      const [opens, closes] = [/^[A-Za-z]/.test(term), /[A-Za-z]$/.test(term)]
      return `${opens ? '(?<![A-Za-z])' : ''}${escapeRegExp(term)}${closes ? '(?![A-Za-z])' : ''}`
    })
  return alternatives.length > 0 ? new RegExp(alternatives.join('|'), flags) : NEVER
}
