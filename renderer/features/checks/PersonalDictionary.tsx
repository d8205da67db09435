import { X } from 'lucide-react'
import { useId, useState, type ReactNode, type SubmitEvent } from 'react'
import { useMessages } from '../../i18n/index.ts'
import { Button, IconButton } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages } from './messages.ts'

const MOST_SHOWN = 60

interface Props {
  words: readonly string[]
  onChange: (words: string[]) => void
}

export function PersonalDictionary({ words, onChange }: Props): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const id = useId()
  const [typed, setTyped] = useState('')
  const added = typed.split(/[,，、;；]/).flatMap((word) => word.trim() || [])
  const matching = words.filter((word) => word.toLowerCase().includes(typed.trim().toLowerCase())).toReversed()

  const add = (event: SubmitEvent): void => {
    event.preventDefault()
    onChange([...new Set([...words, ...added])])
    setTyped('')
  }
  return (
    <form className="field" onSubmit={add}>
      <label htmlFor={id}>{t.dictionary}</label>
      <div className="row">
        <input
          id={id}
          type="text"
          className="grow"
          aria-describedby={`${id}-hint`}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" disabled={added.length === 0}>
          {t.add}
        </Button>
      </div>
      <p id={`${id}-hint`} className="muted small">
        {t.dictionaryHint}
      </p>
      {matching.length > 0 && (
        <ul className="dictionary-words" aria-label={t.words}>
          {matching.slice(0, MOST_SHOWN).map((word) => (
            <li key={word}>
              <span className="ellipsis">{word}</span>
              <IconButton
                once
                icon={X}
                label={`${common.remove}: ${word}`}
                onClick={() => onChange(words.filter((other) => other !== word))}
              />
            </li>
          ))}
        </ul>
      )}
      {matching.length > MOST_SHOWN && <p className="muted small">{t.more(matching.length - MOST_SHOWN)}</p>}
    </form>
  )
}
