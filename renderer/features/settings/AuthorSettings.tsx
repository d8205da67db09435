import { useEffect, useState, type ReactNode } from 'react'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { changeSettings, useSettings } from '../../app/settings.ts'
import { useMessages } from '../../i18n/index.ts'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { messages } from './messages.ts'

function OwnName(): ReactNode {
  const t = useMessages(messages)
  const [name, setName] = useState(useSettings.getState().ownName)
  const [inEffect, setInEffect] = useState('')
  const stored = useSettings(({ ownName, author }) => ownName || author)
  useEffect(() => attempt(call('settings.ownName', {}).then(setInEffect)), [stored])
  const rename = (ownName: string): void => {
    setName(ownName)
    changeSettings({ ownName })
  }
  return (
    <Field label={t.ownName}>
      <input value={name} maxLength={255} placeholder={inEffect} onChange={(event) => rename(event.target.value)} />
    </Field>
  )
}

/** Whose changes they are, and whether they explain themselves. Also part of the save dialog. */
export function AuthorSettings(): ReactNode {
  const t = useMessages(messages)
  const reasonsAsComments = useSettings((settings) => settings.reasonsAsComments)
  // Held here, so that the stored value's echo cannot overtake the typing.
  const [author, setAuthor] = useState(useSettings.getState().author)
  const rename = (name: string): void => {
    setAuthor(name)
    changeSettings({ author: name })
  }
  return (
    <>
      <Field label={t.author}>
        <input
          value={author}
          maxLength={255}
          placeholder={t.defaultAuthor}
          onChange={(event) => rename(event.target.value)}
        />
      </Field>
      <OwnName />
      <Checkbox
        label={t.reasons}
        checked={reasonsAsComments}
        onChange={(on) => changeSettings({ reasonsAsComments: on })}
      />
    </>
  )
}
