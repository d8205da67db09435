import { overlaps, type Block, type Span } from '../../core/block.ts'
import type { DocumentSource } from '../../core/document.ts'
import { narrow } from '../../core/edit/narrow.ts'
import type { Finding } from '../../core/edit/suggestion.ts'
import type { Language } from '../../core/wording.ts'
import { ProseReader, type SkipCode } from './prose.ts'
import { PROSE_RULES, type Hit, type Proofreader, type ProseOptions } from './rules.ts'
import { Usage } from './usage.ts'

/** Imported at first use: each language's data takes time and memory to load. */
const PROOFREADERS: Record<Language, (usage: Usage, options: ProseOptions) => Promise<Proofreader>> = {
  zh: async (usage) => new (await import('./chinese/index.ts')).ChineseProofreader(usage),
  en: async (usage, options) => new (await import('./english/index.ts')).EnglishProofreader(usage, options),
}

/** A rule that read across a picture or an equation saw words together that are not. */
function readsAcrossAtom({ atoms, text }: Block, { word, rule }: Hit): boolean {
  const reach = rule === 'en-spelling' || rule === 'en-dialect' ? 0 : 1
  return atoms.some(({ at, kind }) => {
    if (kind === 'note' || kind === 'textbox' || (kind === 'picture' && (at === 0 || at === text.length))) return false
    return word.start - reach <= at && at <= word.end + reach
  })
}

/** Checks the spelling and grammar of a document's paragraphs, each in its own language. */
export class ParagraphChecker {
  private readonly document: DocumentSource
  private readonly reader: ProseReader
  private readonly usage: Usage
  private readonly options: ProseOptions
  private readonly proofreaders: Partial<Record<Language, Proofreader>> = {}
  private readonly hitsByText = new Map<string, Hit[]>()

  constructor(document: DocumentSource, options: ProseOptions) {
    this.document = document
    this.reader = new ProseReader(document)
    this.usage = new Usage(document.blocks.map(({ text }) => text))
    this.options = options
  }

  async check(block: Block): Promise<Finding[] | SkipCode> {
    const reading = this.reader.read(block)
    if ('skip' in reading) return reading.skip
    const { language, unproofed } = reading
    if (language === null) return []
    if (!this.options.rules.some((rule) => PROSE_RULES[rule].language === language)) return 'switched-off'

    const findings: Finding[] = []
    for (const hit of await this.hitsIn(block.text, language)) {
      const edit = narrow(block.text, hit)
      if (!edit || unproofed.some((span) => overlaps(span, hit.word)) || readsAcrossAtom(block, hit)) continue
      if (hit.needsFreshStart && !this.startsAfresh(block)) continue
      const { rule, reason, word, category = PROSE_RULES[rule].category } = hit
      findings.push({ block: block.id, ...edit, category, reason, source: rule, word })
    }
    return findings
  }

  private startsAfresh({ index, label, cell, story }: Block): boolean {
    const previous = this.document.blocks[index - 1]
    return !label && !cell && story === 'body' && (!previous || /[.!?]["”]?\s*$/.test(previous.text.slice(-20)))
  }

  private async hitsIn(text: string, language: Language): Promise<Hit[]> {
    const known = this.hitsByText.get(text)
    if (known) return known
    const proofreader = (this.proofreaders[language] ??= await PROOFREADERS[language](this.usage, this.options))
    const hits: Hit[] = []
    const claimed = new Uint8Array(text.length)
    const claim = ({ start, end }: Span): boolean =>
      !claimed.subarray(start, end).includes(1) && !!claimed.fill(1, start, end)
    // A rule that is off still claims its text, so that a weaker rule does not explain the same fault wrongly.
    for (const hit of await proofreader.check(text)) {
      const isOn = this.options.rules.includes(hit.rule)
      if (claim(hit.word) && isOn) hits.push(hit)
    }
    hits.sort((a, b) => a.start - b.start)
    this.hitsByText.set(text, hits)
    return hits
  }
}
