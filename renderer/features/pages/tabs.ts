import type { TabStop } from '../../../main/docx/preview/types.ts'
import { PIXELS_PER_POINT, points, scaleOf } from './dom.ts'
import { rectsOf } from './page-text.ts'

export interface TabbedParagraph {
  paragraph: HTMLElement
  stops: TabStop[]
  /** One element for each tab character, in order. */
  tabs: HTMLElement[]
}

/** Past this many in a paragraph, tabs keep the default width: each further one would cost a layout of the page. */
const MAX_TABS = 40

/** Widens each tab to its stop. A tab's width depends on the one before, so the page is measured once for each rank. */
export function layOutTabs(sheet: HTMLElement, paragraphs: TabbedParagraph[], defaultTab: number): void {
  if (paragraphs.length === 0) return
  const pixels = scaleOf(sheet) * PIXELS_PER_POINT
  // Stops count from the start of the line, which is centred or set right only afterwards.
  const alignments = paragraphs.map(({ paragraph }) => paragraph.style.textAlign)
  for (const { paragraph, tabs } of paragraphs) {
    paragraph.style.textAlign = 'start'
    for (const [rank, tab] of tabs.entries()) tab.style.width = points(rank < MAX_TABS ? 0 : defaultTab)
  }
  for (let rank = 0; rank < MAX_TABS; rank++) {
    const measured = paragraphs.flatMap((tabbed) => {
      const tab = tabbed.tabs[rank]
      return tab ? [{ tab, ...measure(tabbed, tab, tabbed.tabs[rank + 1], pixels, defaultTab) }] : []
    })
    for (const { tab, width, leader } of measured) {
      tab.style.width = points(width)
      if (leader) tab.style.borderBottom = `1px ${leader}`
    }
  }
  for (const [i, { paragraph }] of paragraphs.entries()) paragraph.style.textAlign = alignments[i]!
}

function measure(
  { paragraph, stops }: TabbedParagraph,
  tab: HTMLElement,
  nextTab: HTMLElement | undefined,
  pixels: number,
  defaultTab: number,
): { width: number; leader: TabStop['leader'] } {
  const box = paragraph.getBoundingClientRect()
  const indent = Number.parseFloat(getComputedStyle(paragraph).marginLeft) / PIXELS_PER_POINT
  const tabBox = tab.getBoundingClientRect()
  const from = (tabBox.left - box.left) / pixels + indent
  const edge = box.width / pixels + indent - 1
  const stop = stops.find(({ position }) => position > from + 0.5) ?? {
    position: (Math.floor((from + 0.5) / defaultTab) + 1) * defaultTab,
    align: 'left',
  }
  let pulledBack = 0
  if (stop.align !== 'left') {
    const rest = new StaticRange({
      startContainer: tab,
      startOffset: tab.childNodes.length,
      endContainer: nextTab ?? paragraph,
      endOffset: nextTab ? 0 : paragraph.childNodes.length,
    })
    const right = rectsOf([rest]).reduce((most, rect) => Math.max(most, rect.right), tabBox.right)
    pulledBack = (right - tabBox.right) / pixels / (stop.align === 'center' ? 2 : 1)
  }
  return { width: Math.max(0, Math.min(stop.position, edge) - from - pulledBack), leader: stop.leader }
}
