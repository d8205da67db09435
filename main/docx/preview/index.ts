import type { BlockId } from '../../core/block.ts'
import type { Changes } from '../../core/edit/changes.ts'
import { StetError } from '../../core/errors.ts'
import type { WordDocument } from '../document.ts'
import { Planner } from './plan.ts'
import { writeSlice } from './slice.ts'
import { PreviewSource } from './source.ts'
import type { Layout, Slice, View } from './types.ts'

/** A document as pages. They are cut once, from the original, so that no change moves text to another page. */
export class Preview {
  readonly #source: PreviewSource
  readonly #planner: Planner

  constructor(document: WordDocument) {
    this.#source = new PreviewSource(document)
    this.#planner = new Planner(this.#source)
  }

  /** With `count`, a long document gives only that many pages. */
  layout(count = Infinity): Layout {
    const { pages, complete } = this.#planner.firstPages(count)
    return {
      papers: pages.map(({ section }) => section.paper),
      pageOfBlock: complete ? this.#planner.pageOfBlock : null,
    }
  }

  slice(index: number, view: View, changesIn: (blocks: BlockId[]) => Changes): Slice {
    const { pages, complete } = this.#planner.firstPages(index + 1)
    const page = pages[index]
    if (!page)
      throw new StetError('no-such-page', { en: `There is no page ${index + 1}.`, zh: `没有第 ${index + 1} 页。` })
    return writeSlice(this.#source, {
      page,
      isFirst: index === 0,
      pageCount: complete ? String(pages.length) : '…',
      view,
      changesIn,
    })
  }
}
