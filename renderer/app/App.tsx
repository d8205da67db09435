import { createElement, type ReactNode } from 'react'
import { Outline } from '../features/outline/Outline.tsx'
import { useBeginning } from '../features/pages/Beginning.tsx'
import { Pages } from '../features/pages/Pages.tsx'
import { SaveDialog } from '../features/save/SaveDialog.tsx'
import { Welcome } from '../features/welcome/Welcome.tsx'
import { useMessages } from '../i18n/index.ts'
import './app.css'
import { Banners } from './Banners.tsx'
import { AboutDialog, ForgetOpenDocumentDialog, KeysDialog, SettingsDialog } from './dialogs.tsx'
import { DropTarget } from './DropTarget.tsx'
import { useLayout, useOutlineOpen } from './layout.ts'
import { messages } from './messages.ts'
import { Panel } from './Panel.tsx'
import { useSessionId } from './session.ts'
import { FULL_VIEWS, OVERLAYS } from './slots.ts'
import { TopBar } from './TopBar.tsx'

const DIALOGS = {
  settings: SettingsDialog,
  save: SaveDialog,
  keys: KeysDialog,
  forget: ForgetOpenDocumentDialog,
  about: AboutDialog,
}

function Workbench(): ReactNode {
  const t = useMessages(messages)
  const outlineOpen = useOutlineOpen()
  const fullView = useLayout((state) => state.fullView)
  const FullView = FULL_VIEWS[fullView ?? '']
  return (
    <main className="views">
      {/* Kept laid out under a full view, so that the pages keep their place. */}
      <div className="workbench" inert={!!FullView} data-covered={!!FullView}>
        {outlineOpen && <Outline />}
        <section className="document-pane" aria-label={t.pages} data-pane>
          <Pages />
        </section>
        <Panel />
      </div>
      {FullView && (
        <div className="full-view" data-pane>
          <FullView />
        </div>
      )}
    </main>
  )
}

/** The workbench's frame around the first page of a file that is still being scanned. */
function Opening(): ReactNode {
  const outlineOpen = useOutlineOpen()
  const width = useLayout((state) => state.panelWidth)
  return (
    <main className="views" aria-busy>
      <div className="workbench" inert>
        {outlineOpen && <div className="outline" />}
        <div className="document-pane">
          <Pages />
        </div>
        <div className="panel" style={{ width }} />
      </div>
    </main>
  )
}

export function App(): ReactNode {
  const session = useSessionId()
  const hasBeginning = useBeginning((state) => !!state.drawn)
  const dialog = useLayout((state) => state.dialog)
  return (
    <div className="app">
      <TopBar />
      <Banners key={`banners ${session}`} />
      {session ? <Workbench key={session} /> : hasBeginning ? <Opening /> : <Welcome />}
      {dialog && createElement(DIALOGS[dialog])}
      {OVERLAYS.map((Overlay, i) => (
        <Overlay key={i} />
      ))}
      <DropTarget />
    </div>
  )
}
