import { useEffect, useState, type ReactNode } from 'react'
import type { ModelEntry } from '../../../main/features/thorough/models/library.ts'
import type { Problem } from '../../../main/core/errors.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Choices, Field } from '../../ui/Field.tsx'
import { megabytes, messages } from './messages.ts'
import { configure, loadSettings, runIfChosen, useThorough } from './store.ts'
import './thorough.css'

const CHOICES = ['always', 'ask', 'never'] as const

type Act = (work: Promise<unknown>) => void

function ModelRow({ entry, act }: { entry: ModelEntry; act: Act }): ReactNode {
  const t = useMessages(messages)
  const { language, repository, licence, isInstalled, installing, diskBytes, downloadBytes } = entry
  const resting = isInstalled
    ? t.installed(megabytes(diskBytes))
    : diskBytes > 0
      ? t.partly(megabytes(diskBytes))
      : t.notInstalled
  const page = `https://huggingface.co/${repository}`
  return (
    <li className="row" aria-label={t[language]}>
      <div className="grow">
        <strong>{t[language]}</strong> <span className="muted">{installing ? t[installing.stage] : resting}</span>
        <p className="muted small">
          <button type="button" className="link" onClick={() => attempt(call('desktop.openLink', { url: page }))}>
            {repository}
          </button>{' '}
          · {licence}
        </p>
        {installing && <progress aria-label={t[installing.stage]} value={installing.bytes} max={downloadBytes} />}
      </div>
      {installing && <Button onClick={() => act(call('thorough.stopInstalling', {}))}>{t.stop}</Button>}
      {!installing && !isInstalled && (
        <Button onClick={() => act(call('thorough.download', { language }))}>
          {t.download(megabytes(downloadBytes))}
        </Button>
      )}
      {!installing && diskBytes > 0 && (
        <Button onClick={() => act(call('thorough.remove', { language }))}>{t.remove}</Button>
      )}
    </li>
  )
}

async function importFolder(): Promise<void> {
  const folder = await call('desktop.chooseToOpen', {})
  if (folder) await call('thorough.import', { folder })
}

export function ThoroughSettings(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { settings, models } = useThorough()
  const [problem, setProblem] = useState<Problem>()
  useEffect(() => attempt(loadSettings()), [])
  if (!settings || !models) return null

  const act: Act = (work) => {
    setProblem(undefined)
    work.then(loadSettings).then(runIfChosen, (error: unknown) => setProblem(problemOf(error)))
  }
  return (
    <>
      <p>{t.offer}</p>
      <Choices
        label={t.when}
        value={settings.choice}
        options={CHOICES.map((value) => ({ value, label: t[value] }))}
        onChange={(choice) => {
          useThorough.setState({ settings: { ...settings, choice } })
          act(configure({ choice }))
        }}
      />
      <div className="thorough">
        <ul className="thorough-models" aria-label={t.models}>
          {models.entries.map((entry) => (
            <ModelRow key={entry.language} entry={entry} act={act} />
          ))}
        </ul>
        <p className="muted small">{t.keptIn(models.folder)}</p>
        {problem && <Banner tone="danger">{word(problem.message)}</Banner>}
      </div>
      <Field label={t.mirror} hint={t.mirrorHint}>
        <input
          type="url"
          spellCheck={false}
          placeholder="https://huggingface.co"
          defaultValue={settings.mirror}
          onBlur={({ target }) => target.value !== settings.mirror && act(configure({ mirror: target.value }))}
          onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
        />
      </Field>
      <div className="thorough">
        <div className="row">
          <Button onClick={() => act(importFolder())}>{t.import}</Button>
        </div>
        <p className="muted small">{t.importHint}</p>
      </div>
    </>
  )
}
