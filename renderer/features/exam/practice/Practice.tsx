import { ArrowLeft } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react'
import { showFullView } from '../../../app/layout.ts'
import { attempt } from '../../../app/notices.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Button } from '../../../ui/Button.tsx'
import { useExam } from '../store.ts'
import { Drill } from './Drill.tsx'
import { Home } from './Home.tsx'
import { useKeys } from './keys.ts'
import { practiceMessages } from './messages.ts'
import { MockCard } from './MockCard.tsx'
import { MockExam } from './MockExam.tsx'
import './practice.css'
import { loadProgress, show, usePractice } from './store.ts'

export function Practice(): ReactNode {
  const p = useMessages(practiceMessages)
  const bank = useExam((state) => state.bank)
  const byId = useExam((state) => state.byId)
  const screen = usePractice((state) => state.screen)
  const isHome = screen.name === 'home'
  const back = (): void => (isHome ? showFullView(null) : show({ name: 'home' }))
  useEffect(() => attempt(loadProgress()), [isHome])
  useKeys({ Escape: back })
  const view = useRef<HTMLElement>(null)
  const hasRunningMock = usePractice((state) => state.mocks.some(({ finishedAt }) => finishedAt === null))
  useLayoutEffect(() => {
    view.current?.scrollIntoView()
  }, [screen, hasRunningMock])
  return (
    <section ref={view} className="practice" aria-label={p.title}>
      <div>
        <Button variant="quiet" icon={ArrowLeft} onClick={back}>
          {isHome ? p.backToDocument : p.overview}
        </Button>
      </div>
      {isHome && <Home questions={bank?.questions ?? []}>{(chosen) => <MockCard chosen={chosen} />}</Home>}
      {screen.name === 'drill' && <Drill queue={screen.queue} position={screen.position} byId={byId} />}
      {screen.name === 'mock' && <MockExam id={screen.id} position={screen.position} />}
    </section>
  )
}
