import type { XmlElement } from '../xml/element.ts'
import type { Dialect } from '../xml/namespaces.ts'
import { parseXml } from '../xml/reader.ts'
import { escapeXml } from '../xml/text.ts'

const FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
const LARGE_OPERATOR = /^[∑∏∐∫∬∭∮⋀⋁⋂⋃⨀⨁⨂]$/
const RELATION = /^[=<>≤≥≠≈≡∼→⇒⇔+−,]$/
/** Word sets an accent as the combining character. */
const ACCENTS = new Map(
  Object.entries({
    '^': '\u0302',
    ˆ: '\u0302',
    '~': '\u0303',
    '˜': '\u0303',
    '˙': '\u0307',
    '¨': '\u0308',
    '‾': '\u0305',
    '¯': '\u0305',
    ˉ: '\u0305',
    '→': '\u20d7',
    '\u20d7': '\u20d7',
  }),
)
/** Which of an element's children after the first are its lower and its upper script. */
const SCRIPTS: Record<string, [lower?: number, upper?: number]> = {
  msub: [1],
  msup: [undefined, 1],
  msubsup: [1, 2],
  munder: [1],
  mover: [undefined, 1],
  munderover: [1, 2],
}

const nameOf = ({ name }: XmlElement): string => name.slice(name.lastIndexOf(':') + 1)
const textOf = (element: XmlElement): string => element.rawText + element.children.map(textOf).join('')
const set = (name: string, value: string): string => `<m:${name} m:val="${escapeXml(value)}"/>`
const part = (name: string, ...content: (XmlElement | undefined)[]): string =>
  `<m:${name}>${sequence(content.filter((element) => element !== undefined))}</m:${name}>`

function structure(name: string, properties: string, content: string): string {
  return `<m:${name}>${properties && `<m:${name}Pr>${properties}</m:${name}Pr>`}${content}</m:${name}>`
}

function mathRun(text: string, properties = ''): string {
  // Function application and invisible times only guide a reader of MathML.
  const shown = text.replace(/\p{Default_Ignorable_Code_Point}/gu, '')
  return (
    shown &&
    `<m:r>${properties && `<m:rPr>${properties}</m:rPr>`}${FONT}<m:t xml:space="preserve">${escapeXml(shown)}</m:t></m:r>`
  )
}

/** A sum or an integral, with or without its limits. */
function largeOperator(element: XmlElement): { sign: string; lower?: XmlElement; upper?: XmlElement } | undefined {
  const { children } = element
  if (nameOf(element) === 'mrow' && children.length === 1) return largeOperator(children[0]!)
  const [lower = -1, upper = -1] = SCRIPTS[nameOf(element)] ?? []
  const sign = textOf(nameOf(element) in SCRIPTS ? children[0]! : element)
  return LARGE_OPERATOR.test(sign) ? { sign, lower: children[lower], upper: children[upper] } : undefined
}

/** In Word a large operator holds what it applies to. That is taken to reach to the next relation or term. */
function sequence(elements: readonly XmlElement[]): string {
  const at = elements.findIndex(largeOperator)
  if (at < 0) return elements.map(converted).join('')
  const { sign, lower, upper } = largeOperator(elements[at]!)!
  const found = elements.findIndex(
    (element, i) => i > at + 1 && nameOf(element) === 'mo' && RELATION.test(textOf(element)),
  )
  const end = found < 0 ? elements.length : found
  const properties =
    set('chr', sign) +
    set('limLoc', /[∫∬∭∮]/.test(sign) ? 'subSup' : 'undOvr') +
    (lower ? '' : set('subHide', '1')) +
    (upper ? '' : set('supHide', '1'))
  const operand = part('e', ...elements.slice(at + 1, end))
  return (
    sequence(elements.slice(0, at)) +
    structure('nary', properties, part('sub', lower) + part('sup', upper) + operand) +
    sequence(elements.slice(end))
  )
}

function row({ children }: XmlElement): string {
  const [first, last] = [children[0], children.at(-1)]
  const isFence = (edge?: XmlElement): boolean =>
    edge?.attribute('fence') === 'true' && edge.attribute('stretchy') !== 'false'
  if (children.length < 2 || !isFence(first) || !isFence(last)) return sequence(children)
  return structure(
    'd',
    set('begChr', textOf(first!)) + set('endChr', textOf(last!)),
    part('e', ...children.slice(1, -1)),
  )
}

function converted(element: XmlElement): string {
  const [first, second, third] = element.children
  const text = textOf(element)
  switch (nameOf(element)) {
    case 'mi':
      return mathRun(
        text,
        Array.from(text).length > 1 || element.attribute('mathvariant') === 'normal' ? set('sty', 'p') : '',
      )
    case 'mn':
    case 'mo':
      return mathRun(text, /^\p{L}{2}/u.test(text) ? set('sty', 'p') : '')
    case 'mtext':
      return mathRun(text, '<m:nor/>')
    case 'mspace':
      return Number.parseFloat(element.attribute('width') ?? '') >= 0.5 ? mathRun('\u2003') : ''
    case 'mfrac':
      return structure(
        'f',
        Number.parseFloat(element.attribute('linethickness') ?? '1') === 0 ? set('type', 'noBar') : '',
        part('num', first) + part('den', second),
      )
    case 'msqrt':
      return structure('rad', set('degHide', '1'), part('deg') + part('e', ...element.children))
    case 'mroot':
      return structure('rad', '', part('deg', second) + part('e', first))
    case 'msub':
      return structure('sSub', '', part('e', first) + part('sub', second))
    case 'msup':
      return structure('sSup', '', part('e', first) + part('sup', second))
    case 'msubsup':
      return structure('sSubSup', '', part('e', first) + part('sub', second) + part('sup', third))
    case 'munder':
      return structure('limLow', '', part('e', first) + part('lim', second))
    case 'mover': {
      const accent = ACCENTS.get(second ? textOf(second) : '')
      return accent
        ? structure('acc', set('chr', accent), part('e', first))
        : structure('limUpp', '', part('e', first) + part('lim', second))
    }
    case 'munderover':
      return structure(
        'limUpp',
        '',
        `<m:e>${structure('limLow', '', part('e', first) + part('lim', second))}</m:e>${part('lim', third)}`,
      )
    case 'menclose': {
      const edge = { top: 'top', bottom: 'bot' }[element.attribute('notation') ?? '']
      return structure(edge ? 'bar' : 'borderBox', edge ? set('pos', edge) : '', part('e', ...element.children))
    }
    case 'mtable': {
      const columns = Math.max(...element.children.map(({ children }) => children.length))
      const cells = ({ children }: XmlElement): string =>
        Array.from({ length: columns }, (_, i) => part('e', children[i])).join('')
      return structure('m', '', element.children.map((line) => `<m:mr>${cells(line)}</m:mr>`).join(''))
    }
    case 'mphantom':
      return ''
    default:
      return row(element)
  }
}

/** An equation of Word's own, which can be edited there, from presentation MathML. */
export function equationXml(mathml: string, { m }: Dialect): string {
  return `<m:oMath xmlns:m="${m}">${row(parseXml(Buffer.from(mathml), 'the equation'))}</m:oMath>`
}
