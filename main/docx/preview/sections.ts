import { points } from '../read/properties.ts'
import type { Margins, PaperSize } from '../../core/format.ts'
import type { XmlElement } from '../xml/element.ts'
import { attributesOf, clamp, isOn, readProps, valueOf, type Props } from './props.ts'
import type { Paper } from './types.ts'

export interface Section {
  /** The byte position of its `w:sectPr`, which comes after all of its content. */
  end: number
  props: Props
  paper: Paper
  columns: number
  /** The pitch of its line grid, or 0. */
  pitch: number
  /** It goes on where the section before it stops. */
  continuous: boolean
  /** Relationship ids by kind and type: `header first`. One that a section leaves out is that of the section before. */
  references: ReadonlyMap<string, string>
}

const A4 = { width: 595.3, height: 841.9 }
const LARGEST_PAPER = 1584
const LEAST_TEXT = 36

export function withMargins(paper: Paper, margins: Margins = {}): Paper {
  const { top = paper.top, bottom = paper.bottom, left = paper.left, right = paper.right } = margins
  // Margins that leave no room for text shrink together.
  const across = Math.min(1, (paper.width - LEAST_TEXT) / (left + right || 1))
  const down = Math.min(1, (paper.height - LEAST_TEXT) / (top + bottom || 1))
  return { ...paper, top: top * down, bottom: bottom * down, left: left * across, right: right * across }
}

export function withSize(paper: Paper, size: PaperSize | undefined): Paper {
  if (!size) return paper
  return paper.width > paper.height ? { ...paper, width: size.height, height: size.width } : { ...paper, ...size }
}

export function textWidth({ width, left, right }: Paper): number {
  return width - left - right
}

function paperOf(props: Props): Paper {
  const size = attributesOf(props, 'pgSz')
  const margins = attributesOf(props, 'pgMar')
  const margin = (side: string, usual: number): number => Math.abs(points(margins[side]) ?? usual)
  return withMargins({
    width: clamp(points(size.w) || A4.width, 72, LARGEST_PAPER),
    height: clamp(points(size.h) || A4.height, 72, LARGEST_PAPER),
    top: margin('top', 72),
    right: margin('right', 72),
    bottom: margin('bottom', 72),
    left: margin('left', 72) + margin('gutter', 0),
    header: margin('header', 36),
    footer: margin('footer', 36),
  })
}

/** The last one reaches to the end of the body, and there always is one. */
export function readSections(elements: readonly XmlElement[]): Section[] {
  const sections: Section[] = []
  for (const element of elements.length > 0 ? elements : [undefined]) {
    const previous = sections.at(-1)
    const props = readProps(element)
    const paper = paperOf(props)
    const references = new Map(previous?.references)
    for (const kind of ['header', 'footer']) {
      for (const reference of element?.childrenNamed(`w:${kind}Reference`) ?? []) {
        references.set(`${kind} ${reference.attribute('w:type') ?? 'default'}`, reference.attribute('r:id') ?? '')
      }
    }
    const grid = attributesOf(props, 'docGrid')
    const samePaper = previous?.paper.width === paper.width && previous.paper.height === paper.height
    sections.push({
      end: element?.start ?? Infinity,
      props,
      paper,
      columns: clamp(Number(attributesOf(props, 'cols').num) || 1, 1, 6),
      pitch: grid.type && grid.type !== 'default' ? clamp(points(grid.linePitch) ?? 0, 0, 72) : 0,
      continuous: samePaper && /continuous|nextColumn/.test(valueOf(props, 'type') ?? ''),
      references,
    })
  }
  sections.at(-1)!.end = Infinity
  return sections
}

/** Which of a section's headers and footers a page has. */
export function runningType(section: Section, isFirst: boolean, number: number, settings: Props): string {
  if (isFirst && isOn(section.props, 'titlePg')) return 'first'
  return number % 2 === 0 && isOn(settings, 'evenAndOddHeaders') ? 'even' : 'default'
}
