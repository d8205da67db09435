import { stringify } from 'csv-stringify/sync'

/** CSV as Excel reads it: a byte order mark, CRLF, and an apostrophe before any text that would become a formula. */
export function toCsv(rows: readonly (readonly (string | number)[])[]): string {
  return stringify(rows as unknown[], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    // A signed number is no formula.
    cast: { string: (value) => (/^[-+]\d[\d.,]*%?$/.test(value) ? { value, escape_formulas: false } : value) },
  })
}
