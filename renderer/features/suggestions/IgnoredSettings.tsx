import { Trash2 } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { call, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { IconButton } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages } from './messages.ts'

function load(): Promise<Output<'ignored.list'>> {
  return call('ignored.list', { session: sessionId() || null })
}

export function IgnoredSettings(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [entries, setEntries] = useState<Output<'ignored.list'>>([])
  useEffect(() => attempt(load().then(setEntries)), [])
  const remove = (id: number): void => attempt(call('ignored.remove', { id }).then(load).then(setEntries))
  return (
    <>
      <p>{t.ignoredIntro}</p>
      {entries.length === 0 && <p className="muted">{t.ignoredNone}</p>}
      <div>
        {entries.map(({ id, label, session }) => (
          <div key={id} className="row">
            <span className="grow ellipsis">{label}</span>
            <Badge>{session ? t.thisFile : t.everyFile}</Badge>
            <IconButton once icon={Trash2} label={`${common.remove}: ${label}`} onClick={() => remove(id)} />
          </div>
        ))}
      </div>
    </>
  )
}
