/** Full-width letters and digits as ASCII, and odd spaces and hyphens as plain ones. Offsets do not move. */
export function fold(text: string): string {
  return text
    .replace(/[０-９Ａ-Ｚａ-ｚ．％]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u00a0\u2002-\u200a\u202f\u3000]/g, ' ')
    .replace(/[\u2010\u2011]/g, '-')
}

/** Only letters and digits, in lower case: what is left to compare when layout is ignored. */
export function essence(text: string): string {
  return fold(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}
