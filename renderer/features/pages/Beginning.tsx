import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { create } from 'zustand'
import type { Paper } from '../../../main/docx/preview/types.ts'
import { onEvent } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useSession } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'
import { currentLanguage } from '../../i18n/index.ts'
import { PageColumn } from './column.ts'
import { element } from './dom.ts'
import { messages } from './messages.ts'
import { Page } from './page.ts'
import { paperStyles } from './paper-styles.ts'
import { usePages } from './store.ts'

/** The first page of a long file, drawn while the rest is scanned. It stays until the real one lies under it. */
export const useBeginning = create<{ drawn: { page: Page; paper: Paper } | null }>(() => ({ drawn: null }))

export function endBeginning(): void {
  const { drawn } = useBeginning.getState()
  if (!drawn) return
  useBeginning.setState({ drawn: null })
  drawn.page.dispose()
}

onEvent('beginning', ({ slice }) => {
  const page = new Page(messages[currentLanguage()])
  const show = (): void => {
    const { opening, document } = useSession.getState()
    if (!opening || document) return page.dispose()
    endBeginning()
    useBeginning.setState({ drawn: { page, paper: slice.paper } })
  }
  attempt(page.draw(slice).then(show, () => page.dispose()))
})

useSession.subscribe(({ opening, document }, before) => {
  const hasFailed = !opening && !document
  if (hasFailed || (before.document && document?.id !== before.document.id)) endBeginning()
})

usePages.subscribe(({ layoutProblem }) => layoutProblem && endBeginning())

/** Covers the viewport of the `.pages-body` that it stands in. */
export function Beginning(): ReactNode {
  const drawn = useBeginning((state) => state.drawn)
  const dimmed = useSettings((settings) => settings.dimPages)
  const viewport = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (!drawn || !viewport.current) return undefined
    const [host, track] = [element('div', 'beginning-host'), element('div', 'track')]
    const root = host.attachShadow({ mode: 'open' })
    root.adoptedStyleSheets = [paperStyles]
    root.append(track)
    viewport.current.replaceChildren(host)
    const { page, paper } = drawn
    const column = new PageColumn({
      viewport: viewport.current,
      track,
      papers: [paper],
      zoom: usePages.getState().zoom,
      // The page outlives this column, as it moves from the empty workbench to the real one.
      load: async () => ({ element: page.element, mounted: () => page.mounted(), dispose: () => undefined }),
      changed: () => undefined,
    })
    return () => column.close()
  }, [drawn])
  return drawn && <div ref={viewport} className="pages-beginning" data-dimmed={dimmed} inert />
}
