import { create } from 'zustand'
import type { Place } from '../../../main/core/block.ts'
import type { Problem } from '../../../main/core/errors.ts'
import type { FindOptions } from '../../../main/core/text/find-text.ts'
import type { Layout, Slice, View } from '../../../main/docx/preview/types.ts'
import { call, onEvent, problemOf } from '../../api/index.ts'
import type { MenuTarget } from '../../app/contribution.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { currentLanguage } from '../../i18n/index.ts'
import type { Zoom } from './column.ts'

export interface Search {
  query: string
  /** Offsets count in the text as the view reads. */
  matches: Place[]
  /** There are more than were listed. */
  more: boolean
  current: number
  /** The matches are those of the query. */
  settled: boolean
}

interface PagesState {
  layout: Layout | null
  layoutProblem: Problem | null
  view: View
  zoom: Zoom
  /** What the zoom comes to on the current page. */
  scale: number
  page: number
  search: Search
  findOptions: Required<FindOptions>
  /** A new object at every request. */
  wantedPage: { page: number } | null
  wantedMatch: Place | null
  menu: { x: number; y: number; target: MenuTarget } | null
}

const NO_SEARCH: Search = { query: '', matches: [], more: false, current: 0, settled: true }
const FRESH = {
  layout: null,
  layoutProblem: null,
  view: 'markup',
  page: 0,
  search: NO_SEARCH,
  findOptions: { matchCase: false, wholeWords: false },
  wantedPage: null,
  wantedMatch: null,
  menu: null,
} as const
const FIRST_PAGES = 20
const ZOOM_STEPS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 3]

export const usePages = create<PagesState>(() => ({ ...FRESH, zoom: 'fit', scale: 1 }))

export async function loadLayout(session: string, request = call('preview.layout', { session })): Promise<void> {
  const loaded = await request.then(
    (layout) => ({ layout, layoutProblem: null }),
    (error: unknown) => ({ layout: null, layoutProblem: problemOf(error) }),
  )
  if (session === sessionId()) usePages.setState(loaded)
}

function requestSlice(session: string, page: number, view: View): Promise<Slice> {
  return call('preview.page', { session, page, view, language: currentLanguage() })
}

/** Asked for at the first word of a new document, these do not wait behind all else that it sets off. */
let opening: { session: string; layout: Promise<Layout>; slice: Promise<Slice> } | undefined

function requestOpening(session: string): NonNullable<typeof opening> {
  const [layout, slice] = [
    call('preview.layout', { session, first: FIRST_PAGES }),
    requestSlice(session, 0, FRESH.view),
  ]
  // Whoever takes them reports a failure.
  void Promise.allSettled([layout, slice])
  return { session, layout, slice }
}

export function loadSlice(session: string, page: number): Promise<Slice> {
  const early = page === 0 && opening?.session === session ? opening.slice : undefined
  opening = undefined
  return early ?? requestSlice(session, page, usePages.getState().view)
}

onEvent('opened', ({ session }) => {
  if (session !== sessionId()) opening = requestOpening(session)
})

onSessionChange((session) => {
  usePages.setState(FRESH)
  if (opening?.session !== session) opening = session ? requestOpening(session) : undefined
  if (opening) void loadLayout(opening.session, opening.layout)
})

attempt(call('preview.prepare', {}))

export function stepZoom(direction: 1 | -1): void {
  const { scale } = usePages.getState()
  const zoom =
    direction > 0 ? ZOOM_STEPS.find((step) => step > scale + 0.01) : ZOOM_STEPS.findLast((step) => step < scale - 0.01)
  if (zoom) usePages.setState({ zoom })
}

export function goToPage(page: number): void {
  usePages.setState({ wantedPage: { page } })
}

/** With `jump`, shows the first match from the block at `fromIndex` on; without, keeps the reader's place among them. */
export async function find(query: string, jump?: { fromIndex: number }): Promise<void> {
  const [session, { view, search, findOptions }] = [sessionId(), usePages.getState()]
  if (query === '') return usePages.setState({ search: NO_SEARCH })
  usePages.setState({ search: { ...search, query, settled: !jump && search.settled } })
  const { matches, more } = await call('preview.search', { session, query, view, ...findOptions })
  const now = usePages.getState()
  if (session !== sessionId() || query !== now.search.query || view !== now.view) return
  const wanted = jump
    ? matches.findIndex(({ index }) => index >= jump.fromIndex)
    : Math.min(now.search.current, matches.length - 1)
  const current = Math.max(0, wanted)
  usePages.setState({
    search: { query, matches, more, current, settled: true },
    ...(jump && { wantedMatch: matches[current] ?? null }),
  })
}

export function setFindOptions(change: FindOptions): void {
  const { findOptions, search } = usePages.getState()
  usePages.setState({ findOptions: { ...findOptions, ...change } })
  attempt(find(search.query))
}

export function showMatch(current: number): void {
  const { search } = usePages.getState()
  const match = search.matches[current]
  if (match) usePages.setState({ search: { ...search, current }, wantedMatch: { ...match } })
}

export function stepMatch(direction: 1 | -1): void {
  const { current, matches } = usePages.getState().search
  showMatch((current + direction + matches.length) % matches.length)
}
