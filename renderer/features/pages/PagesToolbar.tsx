import { ChevronDown, ChevronUp, Minus, MoveHorizontal, Plus, Replace, Search } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { onAction, perform } from '../../app/actions.ts'
import { useFocus } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button, IconButton } from '../../ui/Button.tsx'
import { messages } from './messages.ts'
import { find, goToPage, stepMatch, stepZoom, usePages } from './store.ts'

function Views(): ReactNode {
  const t = useMessages(messages)
  const chosen = usePages((state) => state.view)
  return (
    <div className="pages-views" role="group" aria-label={t.view}>
      {(['original', 'markup', 'final'] as const).map((view) => (
        <Button key={view} variant="quiet" aria-pressed={view === chosen} onClick={() => usePages.setState({ view })}>
          {t[view]}
        </Button>
      ))}
    </div>
  )
}

function PageNumber(): ReactNode {
  const t = useMessages(messages)
  const page = usePages((state) => state.page)
  const total = usePages((state) => state.layout?.papers.length ?? 1)
  const isCounted = usePages((state) => !!state.layout?.pageOfBlock)
  const [typed, setTyped] = useState<string | null>(null)
  const go = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
    const wanted = Number(typed?.normalize('NFKC'))
    if (wanted >= 1) goToPage(Math.min(total, Math.floor(wanted)) - 1)
    setTyped(null)
  }
  return (
    <label className="pages-number muted" title={t.goToPage}>
      <input
        aria-label={t.goToPage}
        disabled={!isCounted}
        inputMode="numeric"
        style={{ width: `${String(total).length + 2}ch` }}
        value={typed ?? page + 1}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setTyped(null)}
        onKeyDown={go}
      />
      / {isCounted ? total : '…'}
    </label>
  )
}

function Zoom(): ReactNode {
  const t = useMessages(messages)
  const fits = usePages((state) => state.zoom === 'fit')
  const scale = usePages((state) => state.scale)
  return (
    <div className="pages-zoom" role="group" aria-label={t.zoom}>
      <IconButton icon={Minus} label={t.zoomOut} onClick={() => stepZoom(-1)} />
      <span className="muted">{Math.round(scale * 100)}%</span>
      <IconButton icon={Plus} label={t.zoomIn} onClick={() => stepZoom(1)} />
      <IconButton
        icon={MoveHorizontal}
        label={t.fit}
        aria-pressed={fits}
        onClick={() => usePages.setState({ zoom: fits ? 1 : 'fit' })}
      />
    </div>
  )
}

function Finder(): ReactNode {
  const t = useMessages(messages)
  const { query, matches, more, current, settled } = usePages((state) => state.search)
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => onAction('find', () => input.current?.select()), [])
  const pressed = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter') stepMatch(event.shiftKey ? -1 : 1)
    if (event.key === 'Escape') attempt(find(''))
  }
  const tally = matches.length > 0 ? `${current + 1}/${matches.length}${more ? '+' : ''}` : t.noMatches
  return (
    <search className="pages-finder">
      <Search size={14} aria-hidden />
      <input
        ref={input}
        aria-label={t.search}
        placeholder={t.searchShort}
        maxLength={1000}
        value={query}
        onChange={(event) => attempt(find(event.target.value, { fromIndex: useFocus.getState().topIndex }))}
        onKeyDown={pressed}
      />
      <output className="muted small">{query && (settled || matches.length > 0) && tally}</output>
      {matches.length > 0 && (
        <>
          <IconButton icon={ChevronUp} label={t.previousMatch} onClick={() => stepMatch(-1)} />
          <IconButton icon={ChevronDown} label={t.nextMatch} onClick={() => stepMatch(1)} />
        </>
      )}
      {query && <IconButton icon={Replace} label={t.replace} onClick={() => perform('replace')} />}
    </search>
  )
}

export function PagesToolbar(): ReactNode {
  return (
    <div className="pages-toolbar">
      <Views />
      <PageNumber />
      <Zoom />
      <Finder />
    </div>
  )
}
