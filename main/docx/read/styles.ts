import type { ParagraphFormat, TextFormat } from '../../core/format.ts'
import { namedHeadingLevel } from '../../core/text/headings.ts'
import type { XmlElement } from '../xml/element.ts'
import {
  currentSource,
  defined,
  foreignLanguageOf,
  readListProperties,
  readParagraphFormat,
  readTextFormat,
} from './properties.ts'
import type { ListProperties } from './story.ts'

/** A style with all that it inherits. */
export interface Style {
  id?: string
  name?: string
  list: ListProperties
  paragraph: ParagraphFormat
  text: TextFormat
}

const NO_STYLE: Style = { list: {}, paragraph: {}, text: {} }
const LONGEST_CHAIN = 50

/** Word stores a built-in style under its English name, and shows it in the user's language. */
function comparable(name: string): string {
  const english = name
    .trim()
    .replace(/^标题\s*(?=\d)/, 'heading ')
    .replace(/^正文$/, 'normal')
    .replace(/^标题$/, 'title')
    .replace(/^副标题$/, 'subtitle')
  return english.toLowerCase().replace(/\s+/g, '')
}

export class Styles {
  /** Typefaces by theme name, such as `minorHAnsi`. */
  readonly themeFonts: ReadonlyMap<string, string>
  /** `w:docDefaults`. */
  readonly defaultsElement: XmlElement | undefined
  readonly #elements = new Map<string | undefined, XmlElement>()
  readonly #resolved = new Map<string | undefined, Style>()
  readonly #textFormats = new Map<string, TextFormat>()
  readonly #ids = new Map<string, string | undefined>()
  readonly #defaultId: string | undefined
  readonly #defaults: Style

  constructor(styles: XmlElement | undefined, theme: XmlElement | undefined, eastAsianLanguage = 'zh-CN') {
    this.themeFonts = readThemeFonts(theme, eastAsianLanguage)
    for (const style of styles?.childrenNamed('w:style') ?? []) {
      const id = style.attribute('w:styleId') ?? ''
      this.#elements.set(id, style)
      if (style.attribute('w:type') === 'paragraph' && /^(1|true|on)$/.test(style.attribute('w:default') ?? ''))
        this.#defaultId = id
    }
    const defaults = (this.defaultsElement = styles?.child('w:docDefaults'))
    this.#defaults = {
      list: {},
      paragraph: readParagraphFormat(defaults?.child('w:pPrDefault')?.child('w:pPr')),
      text: readTextFormat(defaults?.child('w:rPrDefault')?.child('w:rPr'), this.themeFonts),
    }
  }

  style(id: string | undefined, depth = 0): Style {
    const known = this.#resolved.get(id)
    const element = this.#elements.get(id)
    if (known || !element || depth > LONGEST_CHAIN) return known ?? NO_STYLE
    const base = this.style(element.value('w:basedOn'), depth + 1)
    const name = element.value('w:name') ?? id
    const heading = namedHeadingLevel(name)
    const style = {
      id,
      name,
      list: {
        ...base.list,
        ...(heading && { outlineLevel: heading - 1 }),
        ...readListProperties(element.child('w:pPr')),
      },
      paragraph: { ...base.paragraph, ...readParagraphFormat(element.child('w:pPr')) },
      text: { ...base.text, ...readTextFormat(element.child('w:rPr'), this.themeFonts) },
    }
    this.#resolved.set(id, style)
    return style
  }

  element(id: string | undefined): XmlElement | undefined {
    return this.#elements.get(id)
  }

  paragraphStyle(id: string | undefined): Style {
    return this.style(this.#elements.has(id) ? id : this.#defaultId)
  }

  /** What a paragraph has before its own properties. `list` is the `w:pPr` of its list level. */
  inheritedFormat(styleId: string | undefined, list?: XmlElement, namesList = false): ParagraphFormat {
    const style = this.paragraphStyle(styleId)
    // A list's indents beat the style's only where the paragraph itself names the list.
    const layers = [readParagraphFormat(list), style.paragraph]
    if (namesList) layers.reverse()
    return defined({ ...this.#defaults.paragraph, ...layers[0], ...layers[1], styleName: style.name })
  }

  /** A document has few kinds of text run, so the result is shared. Never mutate it. */
  textFormat(paragraphStyleId: string | undefined, rPr: XmlElement | undefined): TextFormat {
    const key = `${paragraphStyleId} ${currentSource(rPr)}`
    const known = this.#textFormats.get(key)
    return known ?? this.#textFormats.set(key, this.#resolveText(paragraphStyleId, rPr)).get(key)!
  }

  /** What a text run has before its own properties. */
  inheritedText(paragraphStyleId: string | undefined, rPr?: XmlElement): TextFormat {
    const own = this.style(rPr?.value('w:rStyle'))
    return { ...this.#defaults.text, ...this.paragraphStyle(paragraphStyleId).text, ...own.text, styleName: own.name }
  }

  #resolveText(paragraphStyleId: string | undefined, rPr: XmlElement | undefined): TextFormat {
    const inherited = this.inheritedText(paragraphStyleId, rPr)
    const foreignLanguage = foreignLanguageOf(rPr?.child('w:lang'))
    return defined({ ...inherited, ...readTextFormat(rPr, this.themeFonts), foreignLanguage })
  }

  /** Finds a style by its stored name, the name that Word shows for it, or its id. */
  idOf(name: string, type: 'paragraph' | 'character' = 'paragraph'): string | undefined {
    const key = `${type} ${name}`
    if (!this.#ids.has(key)) this.#ids.set(key, this.#findId(name, type))
    return this.#ids.get(key)
  }

  paragraphStyleNames(): string[] {
    const styles = [...this.#elements].filter(([, style]) => (style.attribute('w:type') ?? 'paragraph') === 'paragraph')
    return styles.flatMap(([id]) => this.style(id).name ?? [])
  }

  #findId(name: string, type: string): string | undefined {
    const candidates = [...this.#elements].filter(([, style]) => (style.attribute('w:type') ?? 'paragraph') === type)
    const named = candidates.find(([, style]) => comparable(style.value('w:name') ?? '') === comparable(name))
    return (named ?? candidates.find(([id]) => id === name))?.[0]
  }
}

function readThemeFonts(theme: XmlElement | undefined, eastAsianLanguage: string): Map<string, string> {
  const fonts = new Map<string, string>()
  const scripts = { ja: 'Jpan', ko: 'Hang', 'zh-TW': 'Hant', 'zh-HK': 'Hant' }
  const script = Object.entries(scripts).find(([language]) => eastAsianLanguage.startsWith(language))?.[1] ?? 'Hans'
  for (const role of ['major', 'minor']) {
    const set = theme?.child('a:themeElements')?.child('a:fontScheme')?.child(`a:${role}Font`)
    const latin = set?.child('a:latin')?.attribute('typeface')
    const eastAsian =
      set?.child('a:ea')?.attribute('typeface') ||
      set?.children.find((font) => font.attribute('script') === script)?.attribute('typeface')
    if (latin) fonts.set(`${role}HAnsi`, latin).set(`${role}Ascii`, latin)
    if (eastAsian) fonts.set(`${role}EastAsia`, eastAsian)
  }
  return fonts
}
