import { FileWarning } from 'lucide-react'
import { useLayoutEffect, useRef, type ReactNode } from 'react'
import type { Layout } from '../../../main/docx/preview/types.ts'
import { useSessionId } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { Replace } from '../typing/Replace.tsx'
import { Beginning } from './Beginning.tsx'
import { ContextMenu } from './ContextMenu.tsx'
import { CoverageStrip } from './CoverageStrip.tsx'
import { messages } from './messages.ts'
import './pages.css'
import { PagesToolbar } from './PagesToolbar.tsx'
import { Reader } from './reader.ts'
import { loadLayout, usePages } from './store.ts'

function Viewport({ session, layout }: { session: string; layout: Layout }): ReactNode {
  const t = useMessages(messages)
  const dimmed = useSettings((settings) => settings.dimPages)
  const viewport = useRef<HTMLDivElement>(null)
  const host = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const reader = new Reader(session, viewport.current!, host.current!)
    return () => reader.close()
  }, [session])
  return (
    <div className="pages-body">
      <div
        ref={viewport}
        className="pages-viewport"
        role="document"
        aria-label={t.pages}
        tabIndex={0}
        data-pane-focus
        data-dimmed={dimmed}
      >
        <div ref={host} className="pages-host" data-document-content data-keeps-focus />
      </div>
      <CoverageStrip layout={layout} />
      <Beginning />
      <ContextMenu />
    </div>
  )
}

export function Pages(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const session = useSessionId()
  const layout = usePages((state) => state.layout)
  const problem = usePages((state) => state.layoutProblem)
  return (
    <>
      <PagesToolbar />
      <Replace />
      {layout && <Viewport session={session} layout={layout} />}
      {!layout && !problem && (
        <div className="pages-body">
          <Beginning />
        </div>
      )}
      {problem && (
        <Empty icon={FileWarning} tone="danger" title={t.layoutFailed} text={word(problem.message)}>
          <Button onClick={() => void loadLayout(session)}>{common.retry}</Button>
        </Empty>
      )}
    </>
  )
}
