import { X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { inCaseOf } from '../../../main/core/text/find-text.ts'
import type { Match } from '../../../main/features/typing/replace.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Checkbox } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { VirtualList } from '../../ui/VirtualList.tsx'
import { setFindOptions, showMatch, usePages } from '../pages/store.ts'
import { legible } from '../suggestions/marks.ts'
import { messages } from './messages.ts'
import { useTyping } from './store.ts'
import './typing.css'

const NOTHING = { query: '', matches: [] as Match[], more: false }
const keyOf = ({ block, start }: Match): string => `${block} ${start}`

/** Follows the search of the pages, which runs again after every edit. */
function useMatches(): typeof NOTHING {
  const { query, matches, settled } = usePages((state) => state.search)
  const options = usePages((state) => state.findOptions)
  const [listed, setListed] = useState(NOTHING)
  useEffect(() => {
    if (query === '' || !settled) return undefined
    let isWanted = true
    const listing = call('typing.matches', { session: sessionId(), query, ...options })
    attempt(listing.then((found) => isWanted && setListed({ query, ...found })))
    return () => void (isWanted = false)
  }, [query, matches, settled, options])
  return listed.query === query ? listed : NOTHING
}

function Panel(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const options = usePages((state) => state.findOptions)
  const query = usePages((state) => state.search.query)
  const { matches, more } = useMatches()
  const [typed, setTyped] = useState('')
  const [choice, setChoice] = useState({ query, unticked: new Set<string>(), replaced: 0 })
  const { unticked, replaced } = choice.query === query ? choice : { unticked: new Set<string>(), replaced: 0 }
  const untick = (keys: Set<string>): void => setChoice({ query, unticked: keys, replaced: 0 })
  const replacementFor = ({ text }: Match): string => (options.matchCase ? typed : inCaseOf(text, query, typed))
  const ticked = matches.filter((match) => !match.locked && !unticked.has(keyOf(match)))
  const close = (): void => {
    useTyping.setState({ replacing: false })
    setFindOptions({ matchCase: false, wholeWords: false })
  }
  useEffect(() => {
    if (usePages.getState().view === 'original') usePages.setState({ view: 'markup' })
  }, [])

  const replace = async (): Promise<void> => {
    const places = ticked.map((match) => ({ ...match, replacement: replacementFor(match) }))
    const done = await call('typing.replace', { session: sessionId(), places })
    // What was left out stays unticked, though the replacements before it have moved it.
    const shift = new Map<string, number>()
    const spared = matches.flatMap((match) => {
      const moved = shift.get(match.block) ?? 0
      if (match.locked || unticked.has(keyOf(match))) return keyOf({ ...match, start: match.start + moved })
      shift.set(match.block, moved + replacementFor(match).length - match.text.length)
      return []
    })
    if (done > 0) setChoice({ query, unticked: new Set(spared), replaced: done })
  }

  return (
    <form
      className="replace"
      aria-label={t.replace}
      onSubmit={(event) => {
        event.preventDefault()
        attempt(replace())
      }}
      onKeyDown={(event) => event.key === 'Escape' && !event.nativeEvent.isComposing && close()}
    >
      <div className="row wrap">
        <input
          className="grow"
          aria-label={t.replaceWith}
          placeholder={t.replaceWith}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Checkbox
          label={t.matchCase}
          checked={options.matchCase}
          onChange={(matchCase) => setFindOptions({ matchCase })}
        />
        <Checkbox
          label={t.wholeWords}
          checked={options.wholeWords}
          onChange={(wholeWords) => setFindOptions({ wholeWords })}
        />
        <Button type="submit" variant="primary" disabled={ticked.length === 0}>
          {t.replaceCount(ticked.length)}
        </Button>
        <IconButton icon={X} label={common.close} onClick={close} />
      </div>
      <div className="row wrap">
        {matches.length > 1 && (
          <Checkbox
            label={t.all}
            checked={matches.every((match) => match.locked || !unticked.has(keyOf(match)))}
            onChange={(on) => untick(new Set(on ? [] : matches.map(keyOf)))}
          />
        )}
        <output className="muted small">
          {query === '' ? t.typeToFind : replaced > 0 ? t.replaced(replaced) : more && t.onlyFirst(matches.length)}
        </output>
      </div>
      {matches.length > 0 && (
        <VirtualList rows={matches} usualHeight={28} role="list" aria-label={t.matches}>
          {(match, index) => {
            const isTicked = !match.locked && !unticked.has(keyOf(match))
            return (
              <div className="row replace-match">
                <input
                  type="checkbox"
                  aria-label={match.before + match.text + match.after}
                  checked={isTicked}
                  disabled={match.locked}
                  onChange={() => untick(unticked.symmetricDifference(new Set([keyOf(match)])))}
                />
                <button type="button" className="grow ellipsis" title={t.show} onClick={() => showMatch(index)}>
                  {legible(match.before)}
                  {isTicked ? <del>{match.text}</del> : <strong>{match.text}</strong>}
                  {isTicked && <ins>{replacementFor(match)}</ins>}
                  {legible(match.after)}
                </button>
                {match.locked && <Badge>{t.locked}</Badge>}
              </div>
            )
          }}
        </VirtualList>
      )}
    </form>
  )
}

/** Replaces what the Find box finds, as the person's tracked changes. */
export function Replace(): ReactNode {
  return useTyping((state) => state.replacing) && <Panel />
}
