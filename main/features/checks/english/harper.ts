import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { createBinaryModuleFromUrl, LocalLinter, SuggestionKind, type Lint, type LintKind } from 'harper.js'
import { binary as packaged } from 'harper.js/binary'
import type { Category } from '../../../core/edit/suggestion.ts'
import type { Bilingual } from '../../../core/wording.ts'
import { readWordList } from '../../../platform/paths.ts'
import type { Hit } from '../rules.ts'

const WRONG_WORD = ['spell', '用词有误'] as const
const GRAMMAR = ['grammar', '语法有误'] as const

/** Our category for each kind of lint, and a reason in Chinese: Harper explains in English. Other kinds are taste. */
const KINDS: Partial<Record<LintKind, readonly [Category, string]>> = {
  Agreement: ['grammar', '单复数或主谓不一致'],
  BoundaryError: ['spell', '连写或分写有误'],
  Eggcorn: WRONG_WORD,
  Grammar: GRAMMAR,
  Malapropism: WRONG_WORD,
  Miscellaneous: GRAMMAR,
  Nonstandard: ['style', '用法不规范'],
  Punctuation: ['punctuation', '标点有误'],
  Redundancy: ['style', '表达累赘'],
  Repetition: GRAMMAR,
  Spelling: WRONG_WORD,
  Typo: WRONG_WORD,
  Usage: ['grammar', '搭配不当'],
  WordChoice: WRONG_WORD,
  WordOrder: ['grammar', '语序有误'],
}

// Harper's own loader takes a file URL's path as it stands, which fails on Windows and with a space in a folder's name.
const engine = new Blob([readFileSync(fileURLToPath(packaged.url))], { type: 'application/wasm' })
const binary = createBinaryModuleFromUrl(URL.createObjectURL(engine), 'full')

const RULES_OFF = readWordList('checks', 'en-harper-off.txt').flatMap((line) => line.split(' '))
const PLAIN = { language: 'plaintext' } as const
/** Harper reads the pieces of identifiers, paths and formulae as if they were words. */
const TECHNICAL = /[_/\\=<>{}[\]*#@$|^~+]|\w\.\w|\w\(|[a-z][A-Z]|\b[A-Z]{2,}\b|\d/

function toHit(text: string, lint: Lint): Hit | undefined {
  const { start, end } = lint.span()
  const [category, zh] = KINDS[lint.lint_kind() as LintKind] ?? []
  const [suggestion] = lint.suggestions()
  const around =
    /\S*$/.exec(text.slice(Math.max(0, start - 20), start))![0] + /^\S*/.exec(text.slice(end, end + 20))![0]
  const original = text.slice(start, end)
  if (!category || !suggestion || TECHNICAL.test(original) || TECHNICAL.test(around)) return undefined
  const kept = suggestion.kind() === SuggestionKind.InsertAfter ? original : ''
  const reason: Bilingual = { en: lint.message().replace(/`([^`]*)`/g, '“$1”'), zh: `${zh}。` }
  const rule = category === 'style' ? 'en-phrasing' : 'en-harper'
  return {
    rule,
    category,
    start,
    end,
    replacement: kept + suggestion.get_replacement_text(),
    reason,
    word: { start, end },
  }
}

/** The grammar rules of Harper that are seldom wrong, and its dictionary. */
export class Harper {
  private readonly grammar = new LocalLinter({ binary })
  private readonly spelling = new LocalLinter({ binary })

  static async load(): Promise<Harper> {
    const harper = new Harper()
    const rules = Object.keys(await harper.grammar.getDefaultLintConfig())
    await harper.grammar.setLintConfig(Object.fromEntries(RULES_OFF.map((rule) => [rule, false])))
    await harper.spelling.setLintConfig(Object.fromEntries(rules.map((rule) => [rule, rule === 'SpellCheck'])))
    return harper
  }

  async check(text: string): Promise<Hit[]> {
    return (await this.grammar.lint(text, PLAIN)).flatMap((lint) => toHit(text, lint) ?? [])
  }

  /** In any case: a name in lower case is no misspelling of another word. */
  async knows(word: string): Promise<boolean> {
    const [lint] = await this.spelling.lint(word, PLAIN)
    return !lint || lint.suggestions().some((suggestion) => suggestion.get_replacement_text().toLowerCase() === word)
  }
}
