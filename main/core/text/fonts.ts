const SERIF =
  /times|cambria|georgia|garamond|palatino|book|century$|minion|roman|(?<!sans.)serif|song|sun|kai|ming|min[ck]|batang|[宋楷明]/i
const MONOSPACE = /courier|consol|mono|menlo|code/i

function quoted(font: string | undefined): string[] {
  const name = font?.replace(/[^\p{L}\p{N} _.+-]/gu, '').slice(0, 64)
  return name ? [`"${name}"`] : []
}

/** The named fonts, then stand-ins of the same kind for a machine that lacks them. */
export function fontList([latin = 'Times New Roman', eastAsian = '宋体']: (string | undefined)[]): string {
  const [standIn, generic] = MONOSPACE.test(latin)
    ? ['"Courier New"', 'monospace']
    : SERIF.test(latin)
      ? ['"Times New Roman"', 'serif']
      : ['Carlito, Calibri, Arial', 'sans-serif']
  const chinese = SERIF.test(eastAsian)
    ? 'SimSun, "Songti SC", "Noto Serif CJK SC"'
    : '"Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC"'
  return [...quoted(latin), standIn, ...quoted(eastAsian), chinese, generic].join(', ')
}
