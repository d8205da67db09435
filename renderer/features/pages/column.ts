import { firstWhere } from '../../../main/core/bisect.ts'
import type { Size } from '../../../main/docx/preview/types.ts'
import { element, PIXELS_PER_POINT } from './dom.ts'

export type Zoom = number | 'fit'

export interface Sheet {
  element: HTMLElement
  /** Called once the element is in the document and can be measured. */
  mounted(): void
  dispose(): void
}

interface Slot<Page> {
  frame: HTMLElement
  page?: Page
  stale: boolean
  loading?: Promise<void>
}

const GAP = 16
/** How far beyond the viewport pages are kept, in viewports. */
const OVERSCAN = 0.75

/**
 * A column of pages of which only those near the viewport exist. A page is as tall as its paper until it has been
 * measured; when one above the reader turns out taller, the scroll position moves with it in the same frame.
 */
export class PageColumn<Page extends Sheet> {
  readonly #slots = new Map<number, Slot<Page>>()
  readonly #viewport: HTMLElement
  readonly #track: HTMLElement
  #papers: Size[] = []
  readonly #load: (index: number) => Promise<Page>
  readonly #changed: (what: 'pages' | 'scroll') => void
  readonly #resizes = new ResizeObserver(() => this.#relayOut())
  /** Unscaled pixels. */
  #heights: number[] = []
  #scales: number[] = []
  #tops: number[] = []
  #zoom: Zoom
  /** The page that a jump is waiting for, which is kept although it is out of sight. */
  #wanted: number | null = null
  /** The page with the caret, which is kept too. */
  #held: number | null = null
  #filling = false
  #closed = false

  constructor(options: {
    viewport: HTMLElement
    track: HTMLElement
    papers: Size[]
    zoom: Zoom
    /** Never rejects: a page that cannot be drawn says so itself. */
    load(index: number): Promise<Page>
    changed(what: 'pages' | 'scroll'): void
  }) {
    this.#viewport = options.viewport
    this.#track = options.track

    this.#zoom = options.zoom
    this.#load = options.load
    this.#changed = options.changed

    this.#viewport.addEventListener('scroll', this.#scrolled, { passive: true })
    this.#resizes.observe(this.#viewport)
    this.setPapers(options.papers)
  }

  /** The pages that it has already come first in `papers`. */
  setPapers(papers: Size[]): void {
    this.#papers = papers
    this.#heights = papers.map(({ height }, index) => this.#heights[index] ?? height * PIXELS_PER_POINT)
    this.#place()
    this.#update()
  }

  close(): void {
    this.#closed = true
    this.#viewport.removeEventListener('scroll', this.#scrolled)
    this.#resizes.disconnect()
    for (const index of this.#slots.keys()) this.#drop(index)
  }

  /** The drawn pages, in order. */
  pages(): Page[] {
    return [...this.#slots].toSorted(([a], [b]) => a - b).flatMap(([, { page }]) => page ?? [])
  }

  pageAt(index: number): Page | undefined {
    return this.#slots.get(index)?.page
  }

  /** The index of the page that holds a node. */
  indexOf(node: Node): number | undefined {
    return [...this.#slots].find(([, { frame }]) => frame.contains(node))?.[0]
  }

  hold(index: number | null): void {
    this.#held = index
  }

  /** The page once it is up to date. Undefined if it is not near the viewport. */
  async drawn(index: number): Promise<Page | undefined> {
    for (let slot; (slot = this.#slots.get(index)) && (slot.stale || slot.loading);) await this.#paint(index, slot)
    return this.pageAt(index)
  }

  /** The page that fills the upper part of the viewport. */
  current(): number {
    return this.#indexAt(this.#viewport.scrollTop + this.#viewport.clientHeight / 3)
  }

  /** The drawn page nearest to the reader among those that `isWanted` picks. */
  pageInSight(isWanted: (page: Page) => boolean): number | undefined {
    return this.#nearest(this.current(), ({ page }) => page !== undefined && isWanted(page))?.[0]
  }

  scale(): number {
    return this.#scales[this.current()] ?? 1
  }

  setZoom(zoom: Zoom): void {
    this.#zoom = zoom
    this.#relayOut()
  }

  /** Draws again the pages that `isStale` picks. Each stays as it is until its successor is ready. */
  repaint(isStale: (page: Page, index: number) => boolean): void {
    for (const [index, slot] of this.#slots) {
      if (slot.loading || (slot.page && isStale(slot.page, index))) slot.stale = true
    }
    void this.#fill()
  }

  /** Draws a page, then lets `scroll` move to it. A later call overtakes an earlier one. */
  async visit(index: number, scroll: (page: Page) => void): Promise<void> {
    this.#wanted = index
    const slot = this.#slot(index)
    while (this.#wanted === index && !this.#closed && (slot.stale || slot.loading)) await this.#paint(index, slot)
    if (this.#wanted !== index || this.#closed) return
    this.#wanted = null
    if (slot.page) scroll(slot.page)
    this.#update()
  }

  scrollToPage(index: number): void {
    this.#viewport.scrollTop = (this.#tops[index] ?? 0) - GAP
  }

  readonly #scrolled = (): void => {
    this.#update()
    this.#changed('scroll')
  }

  /** Of two that are as near, the one that is read next. */
  #nearest(index: number, isWanted: (slot: Slot<Page>) => boolean): [number, Slot<Page>] | undefined {
    const distance = ([other]: [number, Slot<Page>]): number => Math.abs(other - index - 0.25)
    return [...this.#slots].filter(([, slot]) => isWanted(slot)).sort((a, b) => distance(a) - distance(b))[0]
  }

  #indexAt(y: number): number {
    return firstWhere(this.#papers.length - 1, (i) => this.#tops[i + 1]! > y)
  }

  #place(): void {
    const room = this.#viewport.clientWidth - 2 * GAP
    let [top, widest] = [GAP, 0]
    this.#scales = []
    this.#tops = this.#papers.map(({ width }, index) => {
      const pixels = width * PIXELS_PER_POINT
      const scale = this.#zoom === 'fit' ? Math.min(1.25, Math.max(0.25, room / pixels)) : this.#zoom
      this.#scales.push(scale)
      widest = Math.max(widest, pixels * scale)
      const own = top
      top += Math.round(this.#heights[index]! * scale) + GAP
      return own
    })
    this.#track.style.height = `${top}px`
    this.#track.style.minWidth = `${Math.floor(widest) + 2 * GAP}px`
    for (const [index, slot] of this.#slots) this.#position(index, slot.frame)
  }

  #position(index: number, frame: HTMLElement): void {
    const scale = this.#scales[index]!
    frame.style.top = `${this.#tops[index]}px`
    frame.style.width = `${Math.floor(this.#papers[index]!.width * PIXELS_PER_POINT * scale)}px`
    frame.style.height = `${Math.round(this.#heights[index]! * scale)}px`
    frame.style.setProperty('--scale', String(scale))
  }

  /** Places every page anew, holding still the first one in sight that has been drawn. */
  #relayOut(): void {
    const { scrollTop, clientHeight } = this.#viewport
    const [first, last] = [this.#indexAt(scrollTop), this.#indexAt(scrollTop + clientHeight)]
    let anchor = first
    while (anchor <= last && !this.#slots.get(anchor)?.page) anchor++
    if (anchor > last) anchor = first
    const into = (scrollTop - this.#tops[anchor]!) / this.#scales[anchor]!
    this.#place()
    const held = scrollTop === 0 ? 0 : this.#tops[anchor]! + into * this.#scales[anchor]!
    if (Math.abs(held - this.#viewport.scrollTop) >= 0.5) this.#viewport.scrollTop = held
    this.#scrolled()
  }

  #slot(index: number): Slot<Page> {
    let slot = this.#slots.get(index)
    if (!slot) {
      slot = { frame: element('div', 'frame'), stale: true }
      slot.frame.dataset.page = String(index + 1)
      this.#position(index, slot.frame)
      // Selections and screen readers follow the order of the DOM.
      const next = Math.min(...[...this.#slots.keys()].filter((other) => other > index))
      this.#track.insertBefore(slot.frame, this.#slots.get(next)?.frame ?? null)
      this.#slots.set(index, slot)
    }
    return slot
  }

  #drop(index: number): void {
    const slot = this.#slots.get(index)
    this.#slots.delete(index)
    slot?.frame.remove()
    slot?.page?.dispose()
  }

  #update(): void {
    if (this.#closed) return
    const { scrollTop, clientHeight } = this.#viewport
    const first = this.#indexAt(scrollTop - clientHeight * OVERSCAN)
    const last = this.#indexAt(scrollTop + clientHeight * (1 + OVERSCAN))
    const far = [...this.#slots.keys()].filter(
      (index) => (index < first || index > last) && index !== this.#wanted && index !== this.#held,
    )
    for (const index of far) this.#drop(index)
    for (let index = first; index <= last; index++) this.#slot(index)
    if (far.length > 0) this.#changed('pages')
    void this.#fill()
  }

  /** One page at a time, nearest first, so that a fast scroll leaves no queue behind it. */
  async #fill(): Promise<void> {
    if (this.#filling) return
    this.#filling = true
    try {
      for (;;) {
        const next = this.#nearest(this.#wanted ?? this.current(), ({ stale }) => stale)
        if (!next) return
        await this.#paint(...next)
      }
    } finally {
      this.#filling = false
    }
  }

  #paint(index: number, slot: Slot<Page>): Promise<void> {
    if (slot.loading) return slot.loading
    slot.stale = false
    slot.loading = this.#load(index).then((page) => {
      slot.loading = undefined
      if (this.#slots.get(index) !== slot) return page.dispose()
      slot.frame.replaceChildren(page.element)
      page.mounted()
      const height = page.element.offsetHeight
      if (height > 0 && Math.abs(height - this.#heights[index]!) >= 1) {
        this.#heights[index] = height
        this.#relayOut()
      }
      slot.page?.dispose()
      if (this.#slots.get(index) === slot) slot.page = page
      else page.dispose()
      this.#changed('pages')
    })
    return slot.loading
  }
}
