import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type Scalar,
  type YAMLError,
} from 'yaml'
import { StetError } from '../core/errors.ts'
import type { Bilingual } from '../core/wording.ts'

/** Something wrong in a file, and the keys that lead to it. */
export interface Mistake extends Bilingual {
  path: PropertyKey[]
}

export interface YamlFile {
  data: unknown
  lineOf(path: PropertyKey[]): number
  /** The error for a mistake, with its line. */
  refusal(mistake: Mistake): StetError
}

/** May change a scalar's value, or say what is wrong with it. */
export type ScalarReader = (scalar: Scalar, ancestors: readonly unknown[], isKey: boolean) => Bilingual | undefined

const LARGEST_FILE_BYTES = 1024 * 1024

export const CURLY_QUOTES = {
  en: 'YAML does not read curly quotes as quotes. Use straight ones; if the curly ones are meant, put straight ones around them.',
  zh: 'YAML 不把弯引号当作引号。请改用英文直引号；如确需弯引号，请在外面再加一层直引号。',
}
export const FULL_WIDTH = {
  en: 'YAML does not read full-width punctuation (：，、【】). Use : , [ ] with a space after each colon; if it is meant, put the text in straight quotes.',
  zh: 'YAML 不识别全角标点（：，、【】）。请改用半角的 : , [ ]，冒号后加空格；如确需全角标点，请给文字加上直引号。',
}
const TABS = {
  en: 'The file is indented with tabs. YAML needs spaces.',
  zh: '文件用制表符（Tab）缩进，YAML 只能用空格缩进。',
}

/** Evens out what editors, input methods and a copy from a chat put in. Lines keep their numbers. */
function tidied(source: string): string {
  return source
    .normalize()
    .replace(/\r\n?/g, '\n')
    .replace(/[\ufeff\u200b]|\x1a$/g, '')
    .replace(/^```\w* *$/gm, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/^[ \t\u3000]+/gm, (indent) => indent.replace(/[\t\u3000]/g, '  '))
}

function syntaxMistake(error: YAMLError, line: string, source: string): Bilingual {
  if (error.code === 'DUPLICATE_KEY') return { en: 'A key stands twice in one place.', zh: '同一处出现了重复的键。' }
  if (error.code === 'MULTIPLE_DOCS')
    return {
      en: 'The file holds one YAML document. Remove the “---”.',
      zh: '文件只能包含一个 YAML 文档，请删去“---”。',
    }
  if (error.code === 'BAD_DQ_ESCAPE')
    return {
      en: 'A backslash needs single quotes around its text, not double ones.',
      zh: '含反斜杠的文字请用单引号，不要用双引号。',
    }
  if (/^ *\t/m.test(source)) return TABS
  if (/(^|[:,[{-])\s*[“‘]/.test(line)) return CURLY_QUOTES
  if (/\w：/.test(line)) return FULL_WIDTH
  return {
    en: `This is not valid YAML (${error.message}). Check the indentation, and put single quotes around a text that holds : # [ ] { } * or !.`,
    zh: `这不是有效的 YAML（${error.message}）。请检查缩进；含 : # [ ] { } * ! 的文字请加单引号。`,
  }
}

/** Where the deepest part of `path` that exists is written. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents
  let offset = 0
  for (const part of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === part) : undefined
    node = isSeq(node) ? node.items[Number(part)] : pair?.value
    const written = pair?.key ?? node
    if (isNode(written)) offset = written.range?.[0] ?? offset
  }
  return offset
}

/** Reads a file that a person wrote, every scalar as text, or throws `code` with the line of its first mistake. */
export function readYaml(source: string, name: string, code: string, readScalar: ScalarReader): YamlFile {
  if (Buffer.byteLength(source) > LARGEST_FILE_BYTES)
    throw new StetError('limit-yaml-size', {
      en: `${name} is over the limit of 1 MiB a YAML file.`,
      zh: `${name} 超过单个 YAML 文件 1 MiB 的上限。`,
    })
  const yaml = tidied(source)
  const lines = yaml.split('\n')
  const lineCounter = new LineCounter()
  const document = parseDocument(yaml, { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false })
  const lineAt = (offset: number): number => lineCounter.linePos(Math.min(offset, yaml.trimEnd().length)).line || 1
  const fail = (offset: number, { en, zh }: Bilingual): StetError => {
    const line = lineAt(offset)
    const excerpt = `\n  ${line} | ${lines[line - 1]?.trim().slice(0, 200)}`
    return new StetError(code, {
      en: `${name}, line ${line}: ${en}${excerpt}`,
      zh: `${name} 第 ${line} 行：${zh}${excerpt}`,
    })
  }

  const [error] = [...document.errors, ...document.warnings]
  if (error) throw fail(error.pos[0], syntaxMistake(error, lines[lineAt(error.pos[0]) - 1] ?? '', source))
  visit(document, {
    Scalar(position, scalar, ancestors) {
      const mistake = readScalar(scalar, ancestors, position === 'key')
      if (mistake) throw fail(scalar.range![0], mistake)
    },
    Alias(_position, alias) {
      if (alias.resolve(document)) return
      throw fail(alias.range![0], {
        en: 'Put single quotes around a text that starts with *.',
        zh: '以 * 开头的文字请加单引号。',
      })
    },
  })

  let data: unknown
  try {
    data = document.toJS()
  } catch {
    throw fail(0, { en: 'The file’s aliases expand too far.', zh: '文件中的别名（alias）展开过多。' })
  }
  return {
    data,
    lineOf: (path) => lineAt(offsetOf(document, path)),
    refusal: (mistake) => fail(offsetOf(document, mistake.path), mistake),
  }
}

/** How many letters of the longer word are out of step with the other. */
function distance(a: string, b: string): number {
  const letters = [...b]
  const unmatched = [...a].filter((letter) => !letters.includes(letter) || !letters.splice(letters.indexOf(letter), 1))
  return Math.max(unmatched.length, letters.length)
}

export function unknownKey(path: PropertyKey[], key: string, known: readonly string[]): Mistake {
  const typed = key.toLowerCase()
  const [nearest] = known.toSorted((a, b) => distance(typed, a) - distance(typed, b))
  const isNear = nearest && distance(typed, nearest) <= Math.min(2, key.length / 3)
  return {
    path: [...path, key],
    en: `Unknown key “${key}”. ${isNear ? `Did you mean “${nearest}”?` : `The keys here are: ${known.join(', ')}.`}`,
    zh: `无法识别的键“${key}”。${isNear ? `是否应为“${nearest}”？` : `此处可用的键有：${known.join('、')}。`}`,
  }
}
