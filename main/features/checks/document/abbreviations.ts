import type { DocumentSource } from '../../../core/document.ts'
import { romanNumber } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { cellContext } from './parse/grids.ts'
import { bodyOf, chapterOf, liesUnder, type Paragraph } from './parse/paragraphs.ts'
import {
  after,
  append,
  before,
  clip,
  endOf,
  essence,
  FUNCTION_WORDS,
  isQuoted,
  matches,
  mention,
  wordSet,
  type Mention,
} from './parse/text.ts'

interface Use extends Mention {
  paragraph: Paragraph
  /** Set where this use defines it. */
  expansion?: string
  /** Defined in a list of abbreviations, which holds for the whole document. */
  listed?: boolean
}

/** Model-written: abbreviations, units and formulae that a general reader needs no help with. */
const FAMILIAR =
  wordSet(`USA USSR UAE PRC NATO UNESCO UNICEF WHO WTO IMF OECD NASA FBI CIA BBC NHS FDA EPA IRS HMRC SEC MIT IEEE
  ACM ISO IEC ANSI ASTM DIN NIST IETF RFC ECMA GDP CPI VAT GST CEO CFO CTO COO CIO LLC LLP PLC LTD INC MBA USD EUR GBP RMB CNY JPY
  HKD AUD CAD CHF GMT UTC EST PST CET BST BCE FAQ ASAP TBD TBC TBA TODO DIY VIP ATM PIN SIM SMS GPS LED LCD DVD USB HDMI VGA CPU GPU
  RAM ROM SSD HDD PDF HTML XML JSON CSS CSV SQL HTTP HTTPS FTP SSH SSL TLS TCP UDP DNS URL URI API SDK IDE GUI LAN WAN WLAN VPN WIFI
  ASCII UTF JPEG JPG PNG GIF SVG TIFF BMP ZIP RTF DOC DOCX XLS XLSX PPT PPTX TXT RGB DPI APP IBM AWS AMD PHP DNA RNA HIV AIDS COVID
  MRI BMI ISBN ISSN DOI ANOVA SPSS MATLAB KPI GDPR CCTV PVC UPS RPM PSI BTU MPH PPM KWH KVA MVA MHZ GHZ HCL KOH HCN NOX SOX`)
const ABBREVIATION =
  /(?<![\w/\\.#$%&<@-])([A-Z][A-Z&]{0,6}[A-Z]|[A-Z][a-z][A-Z]{1,4})s?(?![\w/\\=>]|\.\w|-?\s?\d|\([a-z)])/g
const GLOSSARY = /abbreviations|acronyms|glossary|nomenclature|缩略|缩写|符号|术语/i
/** What shows capitals to be the name of a firm or a program, which stands for nothing. */
const BEFORE_NAME =
  /(?:[a-z,] [A-Z][a-z]+|\b(?:using|called|named|(?:made|supplied|developed|provided) by|firm|company|software|package)) $|(?:公司|软件|品牌|厂商|名为)[:：]? ?$/
const AFTER_NAME =
  /^(?: [A-Z]|[®™]|,? \(?(?:v(?:ersion)?\.? ?\d|software|package|toolbox|program|drivers?|brand)| ?(?:公司|集团|软件|平台|系统|程序|工具|框架|数据库|品牌|牌))/
const ABSTRACT = /abstract|summary|摘\s*要/i

/** The words at the end of `lead` whose letters spell the abbreviation, after Schwartz and Hearst. */
function expansionIn(lead: string, short: string): string | undefined {
  const words = (/[A-Za-z][A-Za-z’'&/ -]*$/.exec(lead.trimEnd())?.[0] ?? '').split(/ +/).slice(-short.length * 2 - 1)
  const letters = short.toLowerCase().replace('&', '')
  const candidates = words
    .map((_, i) => words.slice(-1 - i).join(' '))
    .filter((phrase) => phrase[0]?.toLowerCase() === letters[0] && phrase.length > short.length + 2)
  const initials = (phrase: string): string =>
    phrase
      .toLowerCase()
      .split(/[ /-]/)
      .filter((word) => !FUNCTION_WORDS.has(word))
      .map((word) => word[0])
      .join('')
  const spells = (phrase: string): boolean => {
    let at = -1
    return [...letters].every((letter) => (at = phrase.toLowerCase().indexOf(letter, at + 1)) >= 0)
  }
  return (
    candidates.find((phrase) => initials(phrase) === letters) ??
    candidates.find((phrase) => spells(phrase) && !FUNCTION_WORDS.has(phrase.split(' ')[0]!.toLowerCase()))
  )
}

/** An empty string is a definition whose words are not known, as after a Chinese phrase with no clear start. */
function definitionAt(text: string, start: number, end: number, short: string): string | undefined {
  const [lead, tail] = [before(text, start, 120), after(text, end, 120)]
  const opening =
    /(?:[(（]|[,，;；]\s?|[(（](?:or|the|hereafter|hereinafter) |(?:以下)?简称为?[:：]?|缩写为?)\s?[“"]?$/.exec(lead)
  if (opening && /^[”"]?\s?[)）,;，；]/.test(tail) && /[(（][^()（）]*$/.test(lead)) {
    const words = lead.slice(0, opening.index)
    const expansion = expansionIn(words, short)
    if (expansion) return expansion
    if (/[\u4e00-\u9fff][”》]?\s?$/.test(words) && /^[”"]?[)）]/.test(tail)) return ''
  }
  const following = /^\s?[(（]([^()（）]{3,100})[)）]|^,? (?:stands for|is short for|means) ([^.,;]+)/.exec(tail)
  const words = following?.[1] ?? following?.[2]
  if (!words) return undefined
  return (
    expansionIn(words.split(/[,，]/).find((part) => /[a-z]/.test(part)) ?? '', short) ??
    (/^[\u4e00-\u9fff]{3,}$/.test(words) ? '' : undefined)
  )
}

function usesIn(document: DocumentSource, paragraph: Paragraph): Use[] {
  const { block, text, section } = paragraph
  return matches(text, ABBREVIATION).flatMap((match): Use[] => {
    const short = match[1]!
    const use = { ...mention(block, match.index, match.index + short.length), text: short, paragraph }
    const opensLine = text.slice(0, match.index).trim() === ''
    const row = opensLine && text.trim() === match[0] ? cellContext(document, block.id)?.row : undefined
    const gloss = row ? (row[1]?.text ?? '') : /^\s*[\t:：–—-]\s*(.+)/.exec(after(text, endOf(match), 100))?.[1]
    if (opensLine && (GLOSSARY.test(section.title) || (gloss && expansionIn(gloss.replace(/\W+$/, ''), short))))
      return [{ ...use, listed: true }]
    const expansion = definitionAt(text, match.index, endOf(match), short)
    const isShouted =
      (/\b[A-Z]{2,}[,:]? $/.test(before(text, match.index)) && !before(text, match.index).endsWith(', ')) ||
      /^ [A-Z]{2,}\b/.test(after(text, endOf(match)))
    const isTitle =
      paragraph.isHeading || section.title === text || block.cell || /^\s*(?:key ?words|关键[词字])/i.test(text)
    return expansion !== undefined || !(isShouted || isTitle || isQuoted(text, match.index))
      ? [{ ...use, expansion }]
      : []
  })
}

function sameWords(a: string, b: string): boolean {
  const plain = (words: string): string =>
    essence(words.replace(/\b(?:of|the|and|for)\b|(?:ie)?s\b|y\b/gi, ''))
      .replaceAll('z', 's')
      .replaceAll('our', 'or')
  return plain(a).endsWith(plain(b)) || plain(b).endsWith(plain(a))
}

function* misdefined(short: string, uses: readonly Use[]): Generator<Fault> {
  const definitions = uses.filter(({ expansion }) => expansion !== undefined)
  const spelled = definitions.filter(({ expansion }) => expansion)
  const rival = spelled.find(({ expansion }) => !sameWords(expansion!, spelled[0]!.expansion!))
  if (rival) {
    const [here, there] = [clip(rival.expansion!), clip(spelled[0]!.expansion!)]
    const reason = {
      en: `${short} stands for “${here}” here, but for “${there}” earlier.`,
      zh: `${short} 在此处指“${here}”，前文却指“${there}”。`,
    }
    yield { at: rival, related: spelled.filter((other) => other !== rival), category: 'consistency', reason }
    return
  }
  // An abstract stands alone, and each chapter may define its abbreviations afresh.
  const inText = (use: Use): boolean =>
    !ABSTRACT.test(use.paragraph.section.title + chapterOf(use.paragraph.section).title) &&
    !use.paragraph.block.cell &&
    !liesUnder(use.paragraph.section, GLOSSARY) &&
    !/^(?:Fig|Table|图|表)/.test(use.paragraph.text)
  const chapters = Map.groupBy(definitions.filter(inText), ({ paragraph }) => chapterOf(paragraph.section))
  for (const [first, again, ...more] of chapters.values()) {
    if (again)
      yield {
        at: again,
        related: [first!, ...more],
        reason: { en: `${short} has already been defined.`, zh: `缩写 ${short} 在前文已经定义过。` },
      }
  }
  const [first, definition] = [uses.find(inText), definitions[0]]
  const isEarly =
    first && definition && uses.indexOf(first) < uses.indexOf(definition) && !uses.some(({ listed }) => listed)
  if (isEarly && !FAMILIAR.has(short) && (definition.expansion || short.length > 2)) {
    yield {
      at: first,
      related: [definition],
      reason: { en: `${short} is used here before it is defined.`, zh: `缩写 ${short} 在定义之前就已使用。` },
    }
  }
}

function* find(document: DocumentSource): Generator<Fault> {
  const all = new Map<string, Use[]>()
  const paragraphs = bodyOf(document)
  for (const use of paragraphs.flatMap((paragraph) => usesIn(document, paragraph))) append(all, use.text, use)
  const isDefined = (uses: readonly Use[]): boolean =>
    uses.some(({ expansion, listed }) => listed || expansion !== undefined)
  const defined = [...all].filter(([, uses]) => isDefined(uses))
  for (const [short, uses] of defined) yield* misdefined(short, uses)
  if (defined.length === 0) return

  const words = new Set(
    paragraphs.flatMap(({ text }) => text.match(/\b[A-Za-z][a-z]{2,6}\b/g) ?? []).map((word) => word.toUpperCase()),
  )
  // The full name may stand elsewhere, without the abbreviation beside it.
  const names = paragraphs.flatMap(
    ({ text }) => text.match(/\b[A-Z][a-z]+(?:[ -](?:(?:of|for|and|the) )*[A-Z][a-z]+){2,7}/g) ?? [],
  )
  const initials = [...new Set(names.map((name) => name.replace(/[^A-Z]/g, '')))].join(' ')
  const bare = [...all].filter(([short, uses]) => {
    const isWord =
      words.has(short) ||
      FUNCTION_WORDS.has(short.toLowerCase()) ||
      (/[AEIOU].*[AEIOU]/.test(short) && short.length > 3)
    const isGlossed = uses.some(
      ({ paragraph, start, end }) =>
        /[(（]$/.test(before(paragraph.text, start)) || /^s?\s?[(（]/.test(after(paragraph.text, end)),
    )
    const isInName = uses.some(
      ({ paragraph: { text }, start, end }) =>
        BEFORE_NAME.test(before(text, start)) || AFTER_NAME.test(after(text, end)),
    )
    return (
      /^[A-Z]{3,6}$/.test(short) &&
      !isInName &&
      !initials.includes(short) &&
      !isDefined(uses) &&
      !FAMILIAR.has(short) &&
      !isWord &&
      !isGlossed &&
      !romanNumber(short) &&
      !/^(.)\1+$|^A?B?C?D?E?F?$/.test(short)
    )
  })
  // Only a document that spells out most of its abbreviations is held to the habit.
  if (bare.length > defined.length * 2) return
  for (const [short, [at, ...related]] of bare) {
    yield { at: at!, related, reason: { en: `${short} is never spelled out.`, zh: `缩写 ${short} 没有给出全称。` } }
  }
}

export const abbreviations = defineCheck({
  id: 'abbreviations',
  title: { en: 'Abbreviations', zh: '英文缩写' },
  // Whether a reader needs one spelled out is a matter of style. Only two meanings for one are a fault.
  category: 'style',
  find,
})
