import type { BlockId, Place } from '../../../main/core/block.ts'
import type { PageComment } from '../../../main/docx/preview/types.ts'
import type { Card } from '../../../main/service/cards.ts'
import { authorColour } from '../../ui/authors.ts'
import { element, scaleOf } from './dom.ts'
import type { PageWords } from './messages.ts'
import { rectsOf } from './page-text.ts'
import type { Page } from './page.ts'

/** All that is drawn over the text. */
export interface Emphasis {
  cardsIn: (block: BlockId) => Card[]
  focus: Place | null
  matchesIn: (block: BlockId) => Place[]
  currentMatch: Place | undefined
}

/** Later ones paint over earlier ones. A category's underline lies below them all. */
const LAYERS = ['comment-theirs', 'comment-ours', 'match', 'focus', 'current-match']
const CARET_REACH = 5
const FLAG_SPACING = 22

export function clearHighlights(): void {
  CSS.highlights.clear()
}

/** Where a place stands on the screen. One with no characters in sight stands at its caret. */
export function rectsOfPlace({ text }: Page, place: Place): DOMRect[] {
  const rects = rectsOf(text.rangesOf(place)).filter(({ width }) => width > 0)
  const caret = rects.length === 0 ? text.caretRect(place) : undefined
  return caret ? [new DOMRect(caret.x - CARET_REACH, caret.y, 2 * CARET_REACH, caret.height)] : rects
}

export function paintHighlights(pages: readonly Page[], emphasis: Emphasis, words: PageWords): void {
  const highlights = new Map<string, Highlight>()
  const add = (name: string, ranges: StaticRange[]): void => {
    if (!highlights.has(name)) highlights.set(name, Object.assign(new Highlight(), { priority: LAYERS.indexOf(name) }))
    for (const range of ranges) highlights.get(name)!.add(range)
  }
  // Every page is measured before any is changed, which costs one layout in all.
  const overlays = pages.map((page) => {
    const { text } = page
    const carets: [Place, string][] = []
    const mark = (place: Place, name: string): void => {
      const ranges = text.rangesOf(place)
      const visible = ranges.some(({ startContainer, startOffset, endOffset }) =>
        /[^\n\t]/.test((startContainer as Text).data.slice(startOffset, endOffset)),
      )
      if (!visible) carets.push([place, name])
      add(name, ranges)
    }
    for (const block of text.blocks()) {
      for (const card of emphasis.cardsIn(block)) mark(card.place, card.category)
      for (const match of emphasis.matchesIn(block))
        add(match === emphasis.currentMatch ? 'current-match' : 'match', text.rangesOfReading(match))
    }
    for (const comment of page.comments) add(`comment-${owner(comment)}`, text.rangesOf(comment))
    if (emphasis.focus && text.has(emphasis.focus.block)) mark(emphasis.focus, 'focus')
    return drawOverlay(page, carets, words)
  })
  pages.forEach(({ overlay }, i) => overlay.replaceChildren(...overlays[i]!))
  clearHighlights()
  for (const [name, highlight] of highlights) CSS.highlights.set(name, highlight)
}

function owner({ author }: PageComment): string {
  return author === null ? 'ours' : 'theirs'
}

function drawOverlay(page: Page, carets: [Place, string][], words: PageWords): HTMLElement[] {
  if (carets.length + page.comments.length === 0) return []
  const sheet = page.element.getBoundingClientRect()
  const scale = scaleOf(page.element)
  const locate = (place: Place): { left: number; top: number; height: number } => {
    const { x, y, height } = page.text.caretRect(place) ?? sheet
    return { left: (x - sheet.x) / scale, top: (y - sheet.y) / scale, height: height / scale }
  }
  const drawn: HTMLElement[] = carets.map(([place, name]) => {
    const { left, top, height } = locate(place)
    const color = name === 'focus' ? '' : `var(--category-${name})`
    return element('span', `caret ${name}`, { left: `${left}px`, top: `${top}px`, height: `${height}px`, color })
  })
  let free = 0
  const flags = page.comments.map((comment) => ({ comment, top: locate(comment).top }))
  for (const { comment, top } of flags.sort((a, b) => a.top - b.top)) {
    const flag = element('div', `flag ${owner(comment)}`, { top: `${Math.max(top, free)}px` })
    const [balloon, byline] = [element('div', 'balloon'), element('strong', '')]
    byline.append((comment.author ?? words.thisReview) || words.unknownAuthor)
    balloon.append(byline, comment.text)
    Object.assign(flag, {
      role: 'note',
      tabIndex: 0,
      ariaLabel: `${words.comment}: ${byline.textContent}: ${comment.text}`,
    })
    if (comment.author !== null) flag.style.setProperty('--theirs', authorColour(comment.author))
    flag.append(balloon)
    drawn.push(flag)
    free = Math.max(top, free) + FLAG_SPACING
  }
  return drawn
}
