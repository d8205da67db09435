import { Trash2 } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import { call, problemOf, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge, Banner } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { settingsMessages } from './messages.ts'

const EXAMPLE = '{\n  "mcpServers": {\n    "glossary": { "url": "http://127.0.0.1:8000/mcp" }\n  }\n}'

function Skills(): ReactNode {
  const t = useMessages(settingsMessages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [skills, setSkills] = useState<Output<'skills.list'>>([])
  const [problem, setProblem] = useState<Problem>()
  useEffect(() => attempt(call('skills.list', {}).then(setSkills)), [])

  function change(request: Promise<typeof skills>): void {
    setProblem(undefined)
    request.then(setSkills, (error: unknown) => setProblem(problemOf(error)))
  }

  async function importZip(): Promise<typeof skills> {
    const path = await call('desktop.chooseToOpen', { filter: { name: 'Zip', extensions: ['zip'] } })
    return path ? call('skills.import', { path }) : skills
  }

  const openFolder = (): void => attempt(call('skills.folder', {}).then((path) => call('desktop.openPath', { path })))
  return (
    <section className="stack">
      <div>
        <h3>{t.skills}</h3>
        <p className="muted small">{t.skillsIntro}</p>
      </div>
      {skills.map(({ name, description, folder, builtIn, enabled, path }) => (
        <div key={path} className="row">
          <div className="grow">
            <Checkbox
              label={name}
              hint={description}
              checked={enabled}
              onChange={(on) => change(call('skills.enable', { folder, enabled: on }))}
            />
          </div>
          {builtIn ? (
            <Badge>{t.builtIn}</Badge>
          ) : (
            <IconButton
              once
              icon={Trash2}
              label={`${common.remove}: ${name}`}
              onClick={() => change(call('skills.delete', { folder }))}
            />
          )}
        </div>
      ))}
      {problem && <Banner tone="danger">{word(problem.message)}</Banner>}
      <div className="row wrap">
        <Button onClick={() => change(importZip())}>{t.importSkill}</Button>
        <Button onClick={openFolder}>{t.skillsFolder}</Button>
      </div>
    </section>
  )
}

function PythonLimit(): ReactNode {
  const t = useMessages(settingsMessages)
  const [seconds, setSeconds] = useState<number>()
  useEffect(() => attempt(call('python.settings', {}).then((settings) => setSeconds(settings.seconds))), [])
  const save = (input: HTMLInputElement): void => {
    if (input.reportValidity()) attempt(call('python.settings', { seconds: input.valueAsNumber }))
  }
  return (
    <Field label={t.pythonSeconds} hint={t.pythonHint}>
      <input
        key={seconds}
        className="assistant-number"
        type="number"
        required
        min={1}
        max={600}
        defaultValue={seconds}
        onBlur={({ target }) => save(target)}
      />
    </Field>
  )
}

function Servers(): ReactNode {
  const t = useMessages(settingsMessages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [json, setJson] = useState('')
  const [approved, setApproved] = useState<Output<'outside.read'>['approved']>([])
  const [outcome, setOutcome] = useState<{ tools?: unknown[]; problems: Problem[] } | 'connecting'>({ problems: [] })
  useEffect(() => {
    const show = (stored: Output<'outside.read'>): void => {
      setApproved(stored.approved)
      if (Object.keys(stored.servers).length > 0) setJson(JSON.stringify({ mcpServers: stored.servers }, null, 2))
    }
    attempt(call('outside.read', {}).then(show))
  }, [])

  function save(): void {
    setOutcome('connecting')
    call('outside.save', { json }).then(setOutcome, (error: unknown) => setOutcome({ problems: [problemOf(error)] }))
  }

  const revoke = (fingerprint: string): void =>
    attempt(call('outside.revoke', { fingerprint }).then((stored) => setApproved(stored.approved)))
  const { tools, problems = [] } = outcome === 'connecting' ? {} : outcome
  return (
    <section className="stack">
      <Field label={t.servers} hint={t.serversHint}>
        <textarea
          className="assistant-json"
          rows={6}
          placeholder={EXAMPLE}
          value={json}
          onChange={(event) => setJson(event.target.value)}
        />
      </Field>
      <div className="row">
        <Button disabled={outcome === 'connecting'} onClick={save}>
          {t.saveServers}
        </Button>
        <span role="status">{tools && t.found(tools.length)}</span>
      </div>
      {problems.map(({ message }) => (
        <Banner key={message.en} tone="danger">
          {word(message)}
        </Banner>
      ))}
      {approved.length > 0 && <h3>{t.approved}</h3>}
      {approved.map(({ fingerprint, server, name }) => (
        <div key={fingerprint} className="row">
          <span className="grow ellipsis">{name}</span>
          <Badge>{server}</Badge>
          <IconButton once icon={Trash2} label={`${common.remove}: ${name}`} onClick={() => revoke(fingerprint)} />
        </div>
      ))}
    </section>
  )
}

export function AssistantSettings(): ReactNode {
  return (
    <>
      <Skills />
      <Servers />
      <PythonLimit />
    </>
  )
}
