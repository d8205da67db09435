import { overlaps, type Block, type Span } from '../../core/block.ts'
import type { DocumentSource } from '../../core/document.ts'
import { narrow } from '../../core/edit/narrow.ts'
import type { Finding } from '../../core/edit/suggestion.ts'
import { visibleDocument, type VisibleDocument } from '../../core/text/visible-document.ts'
import type { VisibleText } from '../../core/text/visible.ts'
import type { Language } from '../../core/wording.ts'
import { ProseReader, type Prose, type SkipCode } from './prose.ts'
import { PROSE_RULES, type Hit, type Proofreader, type ProseOptions } from './rules.ts'
import { Usage } from './usage.ts'

/** Imported at first use: each language's data takes time and memory to load. */
const PROOFREADERS: Record<Language, (usage: Usage, options: ProseOptions) => Promise<Proofreader>> = {
  zh: async (usage) => new (await import('./chinese/index.ts')).ChineseProofreader(usage),
  en: async (usage, options) => new (await import('./english/index.ts')).EnglishProofreader(usage, options),
}

/** For each language, enough of it to be worth reading inside a paragraph of the other. */
const EMBEDDED: Record<Language, RegExp> = { zh: /\p{sc=Han}{6}/u, en: /[a-z]{4}/ }

/** A rule that read across a picture or an equation saw words together that are not. */
function readsAcrossAtom({ atoms, text }: Block, { word, rule }: Hit): boolean {
  const reach = rule === 'en-spelling' || rule === 'en-dialect' ? 0 : 1
  return atoms.some(({ at, kind }) => {
    if (kind === 'note' || kind === 'textbox' || (kind === 'picture' && (at === 0 || at === text.length))) return false
    return word.start - reach <= at && at <= word.end + reach
  })
}

/** Whatever is left out leaves its spaces behind, and they are no slip of the author's. */
function isSpaceBesideUnseen(visible: VisibleText, { start, end, word }: Hit): boolean {
  const whole = visible.spanBack(word)
  return /\s/.test(visible.text.slice(start, end)) && whole.end - whole.start > word.end - word.start
}

function isExcused(hit: Hit, { unproofed, quoted, setOff }: Prose): boolean {
  const isIn = (spans: readonly Span[]): boolean => spans.some((span) => overlaps(span, hit.word))
  // Someone else's grammar is not ours to mend, but a typo in a quotation is the typist's.
  const isTypo = /^(?:en-spelling|zh-known-slip|zh-near-word)$/.test(hit.rule)
  return isIn(unproofed) || (!isTypo && isIn(quoted)) || (!!hit.isGuess && isIn(setOff))
}

/** Checks the spelling and grammar of a document's paragraphs as a reader sees them, each in its own language. */
export class ParagraphChecker {
  private readonly document: VisibleDocument
  private readonly reader: ProseReader
  private readonly usage: Usage
  private readonly options: ProseOptions
  private readonly proofreaders: Partial<Record<Language, Proofreader>> = {}
  private readonly hitsByText = new Map<string, Hit[]>()

  constructor(document: DocumentSource, options: ProseOptions) {
    this.document = visibleDocument(document)
    this.reader = new ProseReader(this.document)
    this.usage = new Usage(this.document.blocks.map(({ text }) => text))
    this.options = options
  }

  async check({ id }: Block): Promise<Finding[] | SkipCode> {
    const visible = this.document.visible(id)
    const { block, text } = visible
    const prose = this.reader.read(visible)
    if ('skip' in prose) return prose.skip
    if (prose.language === null) return []
    if (!this.isOn(prose.language)) return 'switched-off'

    const findings: Finding[] = []
    for (const hit of await this.hitsIn(text, prose.language)) {
      const edit = narrow(text, hit)
      if (!edit || isExcused(hit, prose) || readsAcrossAtom(block, hit) || isSpaceBesideUnseen(visible, hit)) continue
      if (hit.needsFreshStart && !this.startsAfresh(block)) continue
      const { rule, reason, word } = hit
      const { category } = PROSE_RULES[rule]
      findings.push(this.document.findingBack({ block: id, ...edit, category, reason, source: rule, word }))
    }
    return findings
  }

  private isOn(language: Language): boolean {
    return this.options.rules.some((rule) => PROSE_RULES[rule].language === language)
  }

  private startsAfresh({ index, label, cell, story }: Block): boolean {
    const previous = this.document.blocks[index - 1]
    return !label && !cell && story === 'body' && (!previous || /[.!?]["”]?\s*$/.test(previous.text.slice(-20)))
  }

  private async proofreader(language: Language): Promise<Proofreader> {
    return (this.proofreaders[language] ??= await PROOFREADERS[language](this.usage, this.options))
  }

  private async hitsIn(text: string, language: Language): Promise<Hit[]> {
    const known = this.hitsByText.get(text)
    if (known) return known
    const other = language === 'zh' ? 'en' : 'zh'
    const found = [
      ...(await this.proofreader(language)).check(text),
      ...(this.isOn(other) && EMBEDDED[other].test(text) ? (await this.proofreader(other)).checkEmbedded(text) : []),
    ]
    const claimed = new Uint8Array(text.length)
    const claim = ({ start, end }: Span): boolean =>
      !claimed.subarray(start, end).includes(1) && !!claimed.fill(1, start, end)
    // A rule that is off still claims its text, so that a weaker rule does not explain the same fault wrongly.
    const hits = found.filter(({ word, rule }) => claim(word) && this.options.rules.includes(rule))
    hits.sort((a, b) => a.start - b.start)
    this.hitsByText.set(text, hits)
    return hits
  }
}
