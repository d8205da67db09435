import type { Span } from '../../../main/core/block.ts'
import { element } from '../pages/dom.ts'
import type { Paragraph, Stretch } from '../pages/paragraph.ts'

export interface Echo extends Span {
  text: string
  pastAtoms: boolean
  /** The markup view strikes deleted text out; the final view drops it. */
  marked: boolean
  /** An input method is still working on it. */
  composing?: boolean
}

const LOOK = ['fontFamily', 'fontSize', 'fontWeight', 'fontStyle', 'letterSpacing', 'color'] as const

function spanOf({ node }: Stretch): HTMLElement {
  return node.parentElement!.closest('span')!
}

function isNew(stretch: Stretch): boolean {
  return stretch.inserted || spanOf(stretch).matches('.ours.insertion')
}

/** Makes a stretch start at `offset`, and gives its index. Deleted text there stays before it. */
function cutAt({ stretches }: Paragraph, offset: number): number {
  let left = offset
  for (const [i, stretch] of stretches.entries()) {
    if (left === 0 && stretch.read > 0) return i
    if (left >= stretch.read) {
      left -= stretch.read
      continue
    }
    const copy = spanOf(stretch).cloneNode(true)
    const node = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT).nextNode() as Text
    const { span, inserted, read } = stretch
    node.deleteData(0, left)
    stretch.node.deleteData(left, stretch.node.length)
    spanOf(stretch).after(copy)
    const tail = { node, inserted, read: read - left, span: inserted ? span : { ...span, start: span.start + left } }
    Object.assign(stretch, { read: left, span: inserted ? span : { ...span, end: span.start + left } })
    stretches.splice(i + 1, 0, tail)
    return i + 1
  }
  return stretches.length
}

/** Draws an edit of plain text at once, as the page will show it when it is next drawn from the stored changes. */
export function echo(paragraph: Paragraph, { start, end, text, pastAtoms, marked, composing = false }: Echo): void {
  const { stretches } = paragraph
  const from = cutAt(paragraph, start)
  let at = start < end ? cutAt(paragraph, end) : from
  const replaced = start < end ? stretches[from] : undefined
  const model = replaced ?? stretches.slice(0, from).findLast(({ read }) => read > 0) ?? stretches[from]
  const { style } = model ? spanOf(model) : paragraph.end

  for (const stretch of stretches.slice(from, at).filter(({ read }) => read > 0)) {
    const span = spanOf(stretch)
    if (marked && !isNew(stretch)) {
      stretch.read = 0
      span.classList.remove('theirs', 'insertion', 'format')
      span.classList.add('ours', 'deletion')
      for (const property of ['color', 'text-decoration']) span.style.removeProperty(property)
    } else {
      span.remove()
      stretches.splice(stretches.indexOf(stretch), 1)
      at--
    }
  }
  if (text === '') return

  const previous = stretches[at - 1]
  const atom = pastAtoms ? paragraph.atomsAt(start).at(-1) : undefined
  const follows = previous && !previous.isBreak ? spanOf(previous) : undefined
  if (previous?.inserted && follows?.classList.contains('typed') && !atom && !composing) {
    previous.node.appendData(text)
    previous.read += text.length
    return
  }
  const span = element('span', [composing ? 'composing' : 'typed', marked ? 'ours insertion' : ''].join(' '))
  for (const property of LOOK) if (!marked || property !== 'color') span.style[property] = style[property]
  const next = stretches[at]
  if (atom ?? follows) (atom ?? follows)!.after(span)
  else (next ? spanOf(next) : paragraph.end).before(span)
  const offset = previous?.span.end ?? 0
  const node = span.appendChild(new Text(text))
  stretches.splice(at, 0, { node, span: { start: offset, end: offset }, inserted: true, read: text.length })
}
