const FOLDERS =
  /(?:file:[\\/]+|(?<![\w])[A-Za-z]:(?:\\|\/(?!\/))|(?<![\w\\:])\\\\(?=[\w.-]|\\\\)|Macintosh HD:|(?<![\w/.:])\/(?:Users|home|Volumes|private|var|tmp|mnt|data|storage)\/)(?:[^\n]*(?:[\\/]|%5C|:(?!\s)))?/gi
const LINKING_FIELD = /^\s*(INCLUDEPICTURE|INCLUDETEXT|IMPORT|LINK|DDE|DDEAUTO|HYPERLINK|RD|DATABASE)\b/i

/** Of a path on someone's computer or network, only the file's name is left. */
export function withoutFolders(text: string): string {
  return text.replace(FOLDERS, '')
}

/** The target of an external relationship. A web or mail address stays as it is. */
export function targetWithoutFolders(target: string): string {
  return /^(?!file:)[a-z][a-z\d+.-]+:|^#|^www\./i.test(target) ? target : target.replace(/^.*(?:[\\/]|%5C)/i, '') || '.'
}

export function codeWithoutFolders(code: string): string {
  if (!LINKING_FIELD.test(code)) return code
  return code.replace(/"([^"]*)"|\S+/g, (word, quoted?: string) =>
    quoted === undefined
      ? withoutFolders(word)
      : `"${/^\.\.[\\/]/.test(quoted) ? targetWithoutFolders(quoted) : withoutFolders(quoted)}"`,
  )
}
