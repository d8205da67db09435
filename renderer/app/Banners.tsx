import { useState, type ReactNode } from 'react'
import { useMessages, useWording } from '../i18n/index.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { commonMessages } from '../ui/messages.ts'
import { CarryOver } from './CarryOver.tsx'
import { messages } from './messages.ts'
import { dismiss, useNotices } from './notices.ts'
import { openFile, useSession } from './session.ts'

export function Banners(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const notices = useNotices((state) => state.notices)
  const document = useSession((state) => state.document)
  const changedOnDisk = useSession((state) => state.changedOnDisk)
  const [warnings, setWarnings] = useState(document?.warnings ?? [])
  const dismissing = (onClick: () => void): ReactNode => (
    <Button variant="quiet" onClick={onClick}>
      {common.dismiss}
    </Button>
  )

  return (
    <div className="banners">
      {notices.map((notice) => (
        <Banner key={notice.message.en} tone={notice.tone} actions={dismissing(() => dismiss(notice))}>
          {word(notice.message)}
        </Banner>
      ))}
      {warnings.map((warning) => (
        <Banner
          key={warning}
          tone="warning"
          actions={dismissing(() => setWarnings(warnings.filter((other) => other !== warning)))}
        >
          {t[warning]}
        </Banner>
      ))}
      {document && changedOnDisk && (
        <Banner tone="warning" actions={<Button onClick={() => openFile(document.path)}>{t.openNewVersion}</Button>}>
          {t.changedOnDisk}
        </Banner>
      )}
      {document && <CarryOver key={document.id} document={document} />}
    </div>
  )
}
