import type { Page } from '@playwright/test'
import { createApp } from '../../main/app.ts'
import type { Block } from '../../main/core/block.ts'
import { proposalFrom, type Category } from '../../main/core/edit/suggestion.ts'
import { DOCUMENT_CHECKS } from '../../main/features/checks/document/index.ts'
import { PROSE_RULES } from '../../main/features/checks/rules.ts'
import { checkSettings } from '../../main/features/checks/settings.ts'
import type { Session } from '../../main/service/session.ts'

/** Leaves a session in `home` for the window to find, as an earlier review would have. No built-in check adds to it. */
export async function prepare<Result>(home: string, path: string, review: (session: Session) => Result) {
  const { service, workspace } = createApp({ window: true, home })
  try {
    workspace.settings.write(checkSettings, {
      switchedOff: [...Object.keys(PROSE_RULES), ...DOCUMENT_CHECKS.map(({ id }) => id)],
    })
    return await review(await workspace.open(path))
  } finally {
    await service.close()
  }
}

export function proposal(
  block: Block,
  start: number,
  end: number,
  replacement: string | null,
  category: Category = 'spell',
) {
  return proposalFrom(block, {
    block: block.id,
    start,
    end,
    replacement,
    category,
    reason: `Reason for ${category}`,
    source: 'model',
  })
}

/**
 * The characters that a highlight covers, by block. Text that cannot be seen does not count.
 * With `pageNumber`, it scrolls down to that page and reads no other.
 */
export function highlighted(page: Page, name: string, pageNumber?: number): Promise<Record<string, string>> {
  return page.evaluate(
    async ([wanted, number]) => {
      const root = document.querySelector('.pages-host')!.shadowRoot!
      while (number && !root.querySelector(`[data-page="${number}"] > .sheet`)) {
        const frame = root.querySelector<HTMLElement>(`[data-page="${number}"]`)
        const last = root.querySelector<HTMLElement>('.frame:last-child')!
        document.querySelector('.pages-viewport')!.scrollTop = frame?.offsetTop ?? last.offsetTop + last.offsetHeight
        await new Promise(requestAnimationFrame)
      }
      // An observer runs after every animation callback of a frame, so it sees what that frame paints.
      await new Promise<void>((done) => new ResizeObserver((_, self) => done(self.disconnect())).observe(document.body))
      const found: Record<string, string> = {}
      for (const { startContainer, startOffset, endOffset } of CSS.highlights.get(wanted) ?? []) {
        const holder = startContainer.parentElement!
        if (!holder.checkVisibility() || (number && !holder.closest(`[data-page="${number}"]`))) continue
        const block = holder.closest('p')!.dataset.block!
        found[block] = (found[block] ?? '') + (startContainer as Text).data.slice(startOffset, endOffset)
      }
      return found
    },
    [name, pageNumber] as const,
  )
}
