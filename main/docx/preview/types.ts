import type { BlockId, Place, Span } from '../../core/block.ts'

export const VIEWS = ['original', 'markup', 'final'] as const
export type View = (typeof VIEWS)[number]

/** Every length in the preview's types is in points. */
export interface Size {
  width: number
  height: number
}

export interface Paper extends Size {
  top: number
  right: number
  bottom: number
  left: number
  /** From the paper's edge to the header, and to the footer. */
  header: number
  footer: number
}

export interface Revision {
  kind: 'insertion' | 'deletion' | 'format'
  /** Null for a change made in this review. */
  author: string | null
  /** A verdict has taken it away, so no view shows it. */
  gone?: boolean
}

export interface TabStop {
  position: number
  align: 'left' | 'center' | 'right'
  leader?: 'dotted' | 'solid'
}

/** An address outside the document, or a bookmark in it. */
export type Link = { url: string } | { bookmark: string }

export interface ChartAxis {
  title?: string
  hidden: boolean
  grid: boolean
  reversed: boolean
  logarithmic: boolean
  percent: boolean
  min?: number
  max?: number
}

export interface ChartSeries {
  kind: 'bar' | 'line' | 'area' | 'pie' | 'doughnut' | 'scatter' | 'radar'
  name: string
  values: (number | null)[]
  /** A scatter plot's x for each value. */
  across?: number[]
  color: string
  /** For each value: its colour, and what is written on it. */
  colors: string[]
  labels: string[]
  /** Indexes `Chart.valueAxes`. */
  axis: number
  stacked: boolean
  joined: boolean
  smooth: boolean
  markers: boolean
}

export interface Chart {
  title?: string
  legend?: 'top' | 'bottom' | 'left' | 'right'
  horizontal: boolean
  categories: string[]
  categoryAxis: ChartAxis
  valueAxes: ChartAxis[]
  series: ChartSeries[]
}

/** A line or a polygon. */
export interface Outline {
  /** As fractions of the frame. */
  corners: [x: number, y: number][]
  closed: boolean
  /** At its start, and at its end. */
  arrows: boolean[]
}

/** One thing drawn in a figure, placed from the figure's top left corner. */
export interface Shape extends Size {
  x: number
  y: number
  rotation?: number
  fill?: string
  stroke?: string
  round?: boolean
  cornerRadius?: number
  outline?: Outline
  /** Indexes `Slice.pictures`. */
  picture?: number
  /** The fractions cut from the left, top, right and bottom of the picture. */
  crop?: number[]
  chart?: Chart
  /** The words in a diagram's shape, which are no paragraph. */
  caption?: { text: string; size: number; color?: string }
  /** What stands here and cannot be drawn. */
  missing?: { what: 'picture' | 'linked' | 'chart' | 'diagram' | 'object' | 'chunk'; format?: string }
  /** A text box: the index of the mark that opens its region. */
  region?: number
  /** Padding of a text box: top, right, bottom, left. */
  inset?: number[]
  centred?: boolean
  /** A text box that is only as wide as its text, and the side of its frame that it keeps to. */
  hugs?: 'start' | 'center' | 'end'
  /** Lettering that is drawn and is no paragraph, such as a watermark. */
  wordArt?: string
}

export type Placement =
  | { wrap: 'inline' }
  | { wrap: 'left' | 'right' | 'block'; x: number; y: number }
  /** Takes no room. Each axis counts from the page's edge, or else from the paragraph. */
  | { wrap: 'front' | 'behind'; x: number; y: number; xFromPage: boolean; yFromPage: boolean; layer: number }

export interface Figure extends Size {
  placement: Placement
  shapes: Shape[]
  altText?: string
}

export interface TextMark {
  kind: 'text'
  /** Its offset in the block's original text. A note's number or another author's deletion has none. */
  start?: number
  /** Set in place of `start` on text that this review inserts: the original span that it replaces. */
  replaces?: Span
  revisions?: Revision[]
  link?: Link
  /** A page number, which stands for the span in `replaces`. */
  computed?: boolean
  /** Text that Word does not print. */
  hidden?: boolean
  /** A ruby guide, shown above the text. */
  guide?: string
  /** The newline of a break that the page's edge already shows. */
  collapsed?: boolean
  /** Spaces at the paragraph's end, which do not count when it is centred or set right. */
  trailing?: boolean
}

/** What a text run of a slice stands for. Each `w:t` starts with its mark's index and a bar: `12|text`. */
export type Mark =
  /** Alone in its paragraph. What follows, up to the next region, belongs in that area of the page. */
  | { kind: 'region'; area: 'body' | 'header' | 'footer' | 'notes' | 'box'; columns?: number }
  /** Ends every paragraph. One that `joins` has a deleted mark, so its block goes on in the next. Only the body's have an `index`. */
  | {
      kind: 'paragraph'
      block?: BlockId
      index?: number
      joins?: boolean
      /** This review split the block here, and it goes on in the next paragraph. */
      splits?: boolean
      tabs?: TabStop[]
      revisions?: Revision[]
    }
  | { kind: 'label'; width: number; revisions?: Revision[] }
  | { kind: 'figure'; figure: Figure; revisions?: Revision[] }
  | { kind: 'equation'; mathml: string; revisions?: Revision[] }
  | { kind: 'notice'; notice: 'pageBreak' | 'sectionBreak' | 'unplaced'; revisions?: Revision[] }
  | TextMark

export interface PageComment extends Place {
  /** Null for a comment made in this review. */
  author: string | null
  text: string
}

/** One page, ready for docx-preview. */
export interface Slice {
  /** The files of a package with one part, in which every style is resolved into direct formatting. */
  files: Record<string, string>
  marks: Mark[]
  pictures: { mediaType: string; format: string; bytes: Uint8Array; checksum: number }[]
  comments: PageComment[]
  paper: Paper
  /** This review has changed the margins. */
  marginsChanged: boolean
  defaultTab: number
}

export interface Layout {
  /** One for each page. */
  papers: Size[]
  /** The page of each block, by its index. Null while `papers` holds only the first pages. */
  pageOfBlock: Int32Array | null
}
