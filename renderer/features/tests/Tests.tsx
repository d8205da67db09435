import { FlaskConical, Play, Square } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import type { TestsView } from '../../../main/features/writing-tests/live.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useSessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner, type Tone } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { Checkbox } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { MoreMenu } from '../../ui/MoreMenu.tsx'
import { SendsTo, useChosenModel } from '../providers/index.ts'
import { History } from './History.tsx'
import { messages } from './messages.ts'
import { chooseTestsFile, createTestsFile, keepReviewing, loadTests, runTests, useTests } from './store.ts'
import { TestRow } from './TestRow.tsx'
import './tests.css'

const PACKS = ['abstract', 'tender', 'contract'] as const

function NoTests(): ReactNode {
  const t = useMessages(messages)
  return (
    <Empty icon={FlaskConical} title={t.emptyTitle} text={t.emptyText}>
      <Button onClick={() => attempt(chooseTestsFile())}>{t.choose}</Button>
      <p className="muted">{t.startFrom}</p>
      <div className="row wrap">
        {PACKS.map((pack) => (
          <Button key={pack} onClick={() => attempt(createTestsFile(pack))}>
            {t[pack]}
          </Button>
        ))}
      </div>
    </Empty>
  )
}

/** Green only when every test ran and passed. */
function toneOf({ results }: TestsView): Tone {
  const has = (wanted: string): boolean => results.some(({ status }) => status === wanted)
  return has('error') ? 'warning' : has('fail') ? 'danger' : has('skipped') ? 'info' : 'success'
}

export function Tests(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const session = useSessionId()
  const model = useChosenModel()
  const view = useTests((state) => state.view)
  useEffect(loadTests, [session])
  if (!view) return null
  const { path, problem, summary, results, history, reviewing } = view
  if (path === null) return <NoTests />

  const edit = (): void => attempt(call('desktop.openPath', { path }))
  const menu = [
    { label: t.edit, onSelect: edit },
    { label: common.showInFolder, onSelect: () => attempt(call('desktop.showInFolder', { path })) },
    { label: t.choose, onSelect: () => attempt(chooseTestsFile()) },
    { label: t.detach, onSelect: () => attempt(call('tests.setFile', { session, path: null })) },
  ]
  return (
    <div className="tests">
      <div className="tests-head stack">
        <div className="row">
          <h2 className="grow ellipsis" title={path}>
            {path.split(/[\\/]/).at(-1)}
          </h2>
          <Button
            icon={reviewing ? Square : Play}
            onClick={() => attempt(reviewing ? call('tests.stop', { session }) : runTests())}
          >
            {reviewing ? t.stop : t.run}
          </Button>
          <MoreMenu label={t.more} items={menu} />
        </div>
        {problem && (
          <Banner tone="danger" actions={<Button onClick={edit}>{t.edit}</Button>}>
            {word(problem.message)}
          </Banner>
        )}
        {summary && (
          <Banner tone={reviewing ? 'info' : toneOf(view)}>
            {reviewing ? t.reviewingWith(model?.model ?? '') : word(summary)}
          </Banner>
        )}
        {results.some(({ kind }) => kind === 'reviewer') && (
          <>
            <SendsTo />
            <Checkbox
              label={t.keepReviewing}
              checked={view.keepsReviewing}
              onChange={(on) => attempt(keepReviewing(on))}
            />
          </>
        )}
      </div>
      <div className="tests-list">
        {results.map((result) => (
          <TestRow key={result.name} result={result} reviewing={reviewing} />
        ))}
      </div>
      {history.length > 1 && <History history={history} />}
    </div>
  )
}
