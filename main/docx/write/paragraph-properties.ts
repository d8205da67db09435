import {
  agreeIn,
  aspectsOf,
  type ParagraphAspect,
  type ParagraphChange,
  type ParagraphFormat,
} from '../../core/format.ts'
import { namedHeadingLevel } from '../../core/text/headings.ts'
import type { WordDocument } from '../document.ts'
import type { XmlElement } from '../xml/element.ts'
import { STRICT_DIALECT } from '../xml/namespaces.ts'
import { amended, merged, order, property, side, twips, type Attributes } from './properties.ts'

// The schema fixes the order of these children.
const PARAGRAPH_ORDER = order(
  'pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs ' +
    'suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd ' +
    'snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment ' +
    'textboxTightWrap outlineLvl divId cnfStyle rPr sectPr',
)

interface Setting {
  inherited: ParagraphFormat
  strict: boolean
}

/** The element that holds an aspect, and every attribute there that speaks of it. One that must go is undefined. */
type Spelling = (format: ParagraphFormat, setting: Setting) => [element: string, attributes: Attributes]

/** A count of characters or lines beats a length, even an inherited count, so that one has to be cancelled. */
function hundredths(count: number | undefined, inherited: number | undefined): number | undefined {
  return count ? Math.round(Math.abs(count) * 100) : inherited ? 0 : undefined
}

function indent(name: 'left' | 'right', key: 'Left' | 'Right'): Spelling {
  return (format, { inherited, strict }) => {
    const [written, other] = [side(name, strict), side(name, !strict)]
    const characters = hundredths(format[`characters${key}`], inherited[`characters${key}`])
    const stated = { [written]: twips(format[`indent${key}`]), [`${written}Chars`]: characters }
    return ['ind', { [other]: undefined, [`${other}Chars`]: undefined, ...stated }]
  }
}

function space(name: 'before' | 'after', key: 'Before' | 'After'): Spelling {
  return (format, { inherited }) => [
    'spacing',
    {
      [name]: twips(format[`space${key}`]),
      [`${name}Lines`]: hundredths(format[`lines${key}`], inherited[`lines${key}`]),
      [`${name}Autospacing`]: format[`auto${key}`] ? 1 : inherited[`auto${key}`] ? 0 : undefined,
    },
  ]
}

const SPELLINGS: Record<ParagraphAspect, Spelling> = {
  alignment: ({ alignment = 'left' }, { strict }) => [
    'jc',
    { val: alignment === 'justify' ? 'both' : side(alignment, strict) },
  ],
  before: space('before', 'Before'),
  after: space('after', 'After'),
  line({ lineSpacing, lineRule = 'auto' }) {
    const line = lineSpacing ? Math.round(lineSpacing * (lineRule === 'auto' ? 240 : 20)) : undefined
    return ['spacing', { line, lineRule: line && lineRule }]
  },
  left: indent('left', 'Left'),
  right: indent('right', 'Right'),
  firstLine({ indentFirstLine = 0, charactersFirstLine }, { inherited }) {
    const [name, rival] = indentFirstLine < 0 ? ['hanging', 'firstLine'] : ['firstLine', 'hanging']
    const characters = hundredths(charactersFirstLine, inherited.charactersFirstLine)
    const stated = { [name]: twips(Math.abs(indentFirstLine)), [`${name}Chars`]: characters }
    return ['ind', { [rival]: undefined, [`${rival}Chars`]: undefined, ...stated }]
  },
  pageBreak: ({ pageBreakBefore }) => ['pageBreakBefore', { val: pageBreakBefore ? 1 : 0 }],
}

/**
 * The inside of a `w:pPr`, without the mark's own properties: those of `pPr` with `change` merged into them.
 * With `prunes`, what the paragraph would inherit anyway is taken off it, and not said again.
 */
export function paragraphProperties(
  document: WordDocument,
  pPr: XmlElement | undefined,
  change: ParagraphChange,
  { inherited, prunes = false }: { inherited: ParagraphFormat; prunes?: boolean },
): string {
  const setting = { inherited, strict: document.dialect === STRICT_DIALECT }
  const elements = new Map<string, Attributes>()
  for (const aspect of aspectsOf(change)) {
    const [name, attributes] = SPELLINGS[aspect](change, setting)
    if (prunes && agreeIn(aspect, change, inherited)) for (const key in attributes) attributes[key] = undefined
    elements.set(name, { ...elements.get(name), ...attributes })
  }
  const changes = new Map(
    [...elements].map(([name, attributes]) => [`w:${name}`, amended(name, pPr?.child(`w:${name}`), attributes)]),
  )

  const { styles } = document
  const styleId = change.styleName ? styles.idOf(change.styleName) : undefined
  const style = styles.paragraphStyle(styleId ?? pPr?.value('w:pStyle'))
  const isDefault = prunes && styleId === styles.paragraphStyle(undefined).id
  if (styleId) changes.set('w:pStyle', isDefault ? '' : property('pStyle', { val: styleId }))
  if (change.unnumbered && (style.list.numId ?? '0') !== '0')
    changes.set('w:numPr', '<w:numPr><w:numId w:val="0"/></w:numPr>')
  // A heading whose style the file lacks still belongs in the outline.
  const level = change.headingLevel ?? (styleId ? undefined : namedHeadingLevel(change.styleName))
  const outline = level === undefined ? undefined : (level || 10) - 1
  if (outline !== undefined)
    changes.set(
      'w:outlineLvl',
      outline === (style.list.outlineLevel ?? 9) ? '' : property('outlineLvl', { val: outline }),
    )
  return merged(pPr, changes.set('w:rPr', '').set('w:sectPr', ''), PARAGRAPH_ORDER)
}
