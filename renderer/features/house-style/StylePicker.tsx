import { useId, type ReactNode } from 'react'
import { attempt } from '../../app/notices.ts'
import { useSession } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { MoreMenu } from '../../ui/MoreMenu.tsx'
import { Select } from '../../ui/Select.tsx'
import './house-style.css'
import { messages } from './messages.ts'
import { checkAgainst, learnFromFile, openRules, useHouseStyle } from './store.ts'

export function StylePicker(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const id = useId()
  const { style, state, problem } = useHouseStyle((store) => store.status)
  const styles = useHouseStyle((store) => store.styles)
  const path = useSession((store) => store.document?.path ?? '')
  const options = styles.map((entry) => [entry.id, word(entry.name)] as const)
  const gone = style && !styles.some((entry) => entry.id === style) ? [[style, style] as const] : []
  const items = [
    { label: t.fromFile, onSelect: () => attempt(learnFromFile()) },
    { label: t.fromThis, onSelect: () => attempt(openRules(path)) },
    { label: t.viewRules, disabled: !style || style === 'own', onSelect: () => attempt(openRules(style ?? '')) },
    { label: t.checkAgain, disabled: !style, onSelect: () => checkAgainst(style) },
  ]
  return (
    <div className="style-picker" data-state={state}>
      <div className="row small">
        <label className="muted" htmlFor={id}>
          {t.formatting}
        </label>
        <Select
          id={id}
          className="grow"
          value={style ?? ''}
          options={[['', t.notChecked], ...options, ...gone]}
          onChange={(chosen) => checkAgainst(chosen || null)}
        />
        <MoreMenu label={t.more} items={items} />
      </div>
      {state === 'running' && <progress aria-label={t.checking} />}
      {problem && (
        <Banner tone="danger" actions={<Button onClick={() => checkAgainst(style)}>{t.retry}</Button>}>
          {word(problem.message)}
        </Banner>
      )}
    </div>
  )
}
