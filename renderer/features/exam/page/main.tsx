// The exported page: the window's own practice, with its progress kept in the browser.
import { ArrowLeft } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import type { PageData } from '../../../../main/features/exam/export.ts'
import { useLanguage, useMessages } from '../../../i18n/index.ts'
import { Button } from '../../../ui/Button.tsx'
import '../../../ui/controls.css'
import '../../../ui/theme.css'
import '../exam.css'
import { desk, practiseAt } from '../practice/desk.ts'
import { Drill } from '../practice/Drill.tsx'
import { Home } from '../practice/Home.tsx'
import { practiceMessages } from '../practice/messages.ts'
import '../practice/practice.css'
import { loadProgress, show, usePractice } from '../practice/store.ts'
import { pageDesk } from './page-desk.ts'
import './page.css'

const page = JSON.parse(document.getElementById('bank')!.textContent) as PageData
const byId = new Map(page.questions.map((question) => [question.id, question]))

function Page(): ReactNode {
  const p = useMessages(practiceMessages)
  const screen = usePractice((state) => state.screen)
  useEffect(() => {
    scrollTo(0, 0)
    desk.attempt(loadProgress())
  }, [screen])
  return (
    <section className="practice" aria-label={p.title}>
      <div className="row">
        <h1 className="grow ellipsis">{page.title}</h1>
        {screen.name !== 'home' && (
          <Button variant="quiet" icon={ArrowLeft} onClick={() => show({ name: 'home' })}>
            {p.overview}
          </Button>
        )}
      </div>
      {screen.name === 'drill' ? (
        <Drill queue={screen.queue} position={screen.position} byId={byId} />
      ) : (
        <Home questions={page.questions} />
      )}
    </section>
  )
}

practiseAt(pageDesk(page))
useLanguage.setState({ language: page.language })
document.documentElement.lang = page.language === 'zh' ? 'zh-CN' : 'en'
document.title = page.title
createRoot(document.getElementById('root')!).render(<Page />)
