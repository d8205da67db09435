import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'

const tag = (name: string, content: string, attributes = ''): string => `<${name}${attributes}>${content}</${name}>`
const operator = (sign: string): string => (sign ? tag('mo', escapeXml(sign)) : '')
const row = (element: XmlElement | undefined): string => tag('mrow', element?.children.map(convert).join('') ?? '')
const parts = (element: XmlElement, ...names: string[]): string =>
  names.map((name) => row(element.child(`m:${name}`))).join('')
const EMPTY = row(undefined)

function setting(element: XmlElement, name: string): string | undefined {
  const found = element.child(`${element.name}Pr`)?.child(`m:${name}`)
  return found && (found.attribute('m:val') ?? '')
}

/** MathML drops the spaces at the edges of a text. */
const keepingEdges = (text: string): string => text.replace(/^ | $/g, '\u00a0')

function textRun(element: XmlElement): string {
  if (element.child('w:del')) return ''
  const text = element
    .descendants()
    .filter(({ name }) => name === 'm:t' || name === 'w:t')
    .map(({ rawText }) => rawText)
    .join('')
  const properties = element.child('m:rPr')
  if (element.name === 'w:r' || properties?.child('m:nor')) return tag('mtext', escapeXml(keepingEdges(text)))
  const upright = properties?.child('m:sty')?.attribute('m:val') === 'p'
  const tokens = text.match(upright ? /\d+(?:\.\d+)?|\p{L}+|\s+|\S/gu : /\d+(?:\.\d+)?|\s+|\S/gu) ?? []
  return tokens
    .map((token) => {
      if (/^\s/.test(token)) return `<mspace width="${token.length / 4}em"></mspace>`
      if (/^\d/.test(token)) return tag('mn', token)
      return /^\p{L}/u.test(token) ? tag('mi', token, upright ? ' mathvariant="normal"' : '') : operator(token)
    })
    .join('')
}

function table(rows: XmlElement[][]): string {
  return tag('mtable', rows.map((cells) => tag('mtr', cells.map((cell) => tag('mtd', row(cell))).join(''))).join(''))
}

function marked(element: XmlElement, sign: string, above: boolean): string {
  return above
    ? tag('mover', parts(element, 'e') + operator(sign), ' accent="true"')
    : tag('munder', parts(element, 'e') + operator(sign))
}

/** Office Math (ECMA-376 §22.1) by element. Any other element gives its children. */
const CONVERTERS: Record<string, (element: XmlElement) => string> = {
  'm:r': textRun,
  'w:r': textRun,
  'w:del': () => '',
  'w:moveFrom': () => '',
  'm:f': (element) =>
    setting(element, 'type') === 'lin'
      ? parts(element, 'num') + operator('/') + parts(element, 'den')
      : tag('mfrac', parts(element, 'num', 'den'), setting(element, 'type') === 'noBar' ? ' linethickness="0"' : ''),
  'm:sSup': (element) => tag('msup', parts(element, 'e', 'sup')),
  'm:sSub': (element) => tag('msub', parts(element, 'e', 'sub')),
  'm:sSubSup': (element) => tag('msubsup', parts(element, 'e', 'sub', 'sup')),
  'm:sPre': (element) =>
    tag('mmultiscripts', parts(element, 'e') + tag('mprescripts', '') + parts(element, 'sub', 'sup')),
  'm:rad': (element) =>
    parts(element, 'deg') === EMPTY ? tag('msqrt', parts(element, 'e')) : tag('mroot', parts(element, 'e', 'deg')),
  'm:limLow': (element) => tag('munder', parts(element, 'e', 'lim')),
  'm:limUpp': (element) => tag('mover', parts(element, 'e', 'lim')),
  'm:func': (element) => `${parts(element, 'fName')}<mspace width="0.17em"></mspace>${parts(element, 'e')}`,
  'm:nary': (element) => {
    const sign = setting(element, 'chr') ?? '∫'
    const beside = (setting(element, 'limLoc') ?? (/[∫-∳]/.test(sign) ? 'subSup' : 'undOvr')) === 'subSup'
    return (
      tag(beside ? 'msubsup' : 'munderover', (operator(sign) || EMPTY) + parts(element, 'sub', 'sup')) +
      parts(element, 'e')
    )
  },
  'm:d': (element) => {
    const inside = element
      .childrenNamed('m:e')
      .map(row)
      .join(operator(setting(element, 'sepChr') ?? '|'))
    return tag(
      'mrow',
      operator(setting(element, 'begChr') ?? '(') + inside + operator(setting(element, 'endChr') ?? ')'),
    )
  },
  'm:acc': (element) => marked(element, setting(element, 'chr') || '^', true),
  'm:bar': (element) => marked(element, '‾', setting(element, 'pos') === 'top'),
  'm:groupChr': (element) => marked(element, setting(element, 'chr') || '⏟', setting(element, 'pos') === 'top'),
  'm:m': (element) => table(element.childrenNamed('m:mr').map((line) => line.childrenNamed('m:e'))),
  'm:eqArr': (element) => table(element.childrenNamed('m:e').map((line) => [line])),
}

function convert(element: XmlElement): string {
  return CONVERTERS[element.name]?.(element) ?? element.children.map(convert).join('')
}

/** A display equation is set at full size, and centred on its own line unless the file says otherwise. */
function displayAttribute(display: XmlElement): string {
  const alignment = display.child('m:oMathParaPr')?.child('m:jc')?.attribute('m:val')
  return alignment === 'left' || alignment === 'right' ? ' displaystyle="true"' : ' display="block"'
}

/**
 * An `m:oMath` as MathML Core; `display` is the `m:oMathPara` around it.
 * Every tag and attribute is ours, and the file's text is escaped.
 */
export function toMathMl(equation: XmlElement, display?: XmlElement): string {
  const style = display ? displayAttribute(display) : ''
  return tag('math', convert(equation), ` xmlns="http://www.w3.org/1998/Math/MathML"${style}`)
}
