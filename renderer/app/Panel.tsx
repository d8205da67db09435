import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import { useMessages, useWording } from '../i18n/index.ts'
import { Tabs } from '../ui/Tabs.tsx'
import { showTab, useLayout } from './layout.ts'
import { messages } from './messages.ts'
import { ABOVE_SUGGESTIONS, PANEL_TABS } from './slots.ts'

const WIDTH = { least: 300, most: 720, step: 20 }

function resizeTo(width: number): void {
  useLayout.setState({ panelWidth: Math.round(Math.min(WIDTH.most, Math.max(WIDTH.least, width))) })
}

function Resizer({ width }: { width: number }): ReactNode {
  const t = useMessages(messages)
  const drag = (event: PointerEvent): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) resizeTo(window.innerWidth - event.clientX)
  }
  const nudge = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') resizeTo(width + (key === 'ArrowLeft' ? WIDTH.step : -WIDTH.step))
  }
  return (
    <div
      className="resizer"
      role="separator"
      tabIndex={0}
      aria-label={t.resize}
      aria-orientation="vertical"
      aria-valuemin={WIDTH.least}
      aria-valuemax={WIDTH.most}
      aria-valuenow={width}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  )
}

export function Panel(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const active = useLayout((state) => state.tab)
  const width = useLayout((state) => state.panelWidth)
  const offered = useLayout((state) => state.offeredTabs)
  const tabs = PANEL_TABS.filter(({ id, whenOffered }) => !whenOffered || offered.includes(id))
  const [visited, setVisited] = useState(['suggestions'])
  if (!visited.includes(active)) setVisited([...visited, active])

  return (
    <aside className="panel" style={{ width }} aria-label={t.panel} data-pane>
      <Tabs
        label={t.panel}
        tabs={tabs.map(({ id, label }) => ({ id, label: word(label) }))}
        active={active}
        onChange={showTab}
      />
      {tabs
        .filter(({ id }) => visited.includes(id))
        .map(({ id, label, View }) => (
          <div key={id} className="panel-view" role="tabpanel" aria-label={word(label)} hidden={id !== active}>
            {id === 'suggestions' && (
              <div className="above-suggestions">
                {ABOVE_SUGGESTIONS.map((Status, i) => (
                  <Status key={i} />
                ))}
              </div>
            )}
            <View />
          </div>
        ))}
      <Resizer width={width} />
    </aside>
  )
}
