import { useEffect, useState, type ReactNode } from 'react'
import { LEFT_BEHIND_CAUSES } from '../../main/core/edit/left-behind.ts'
import type { LeftBehind } from '../../main/service/carry-over.ts'
import type { DocumentInfo } from '../../main/service/commands/documents.ts'
import { call } from '../api/index.ts'
import { WhatChanged } from '../features/compare/CompareDialog.tsx'
import { Change, Where } from '../features/suggestions/Change.tsx'
import { useMessages, useWording } from '../i18n/index.ts'
import { Badge, Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { commonMessages } from '../ui/messages.ts'
import { reveal } from './focus.ts'
import { messages } from './messages.ts'
import { attempt, notify } from './notices.ts'
import { sessionId, useSession } from './session.ts'
import './carry-over.css'

function LeftBehindDialog({ list, onClose }: { list: LeftBehind[]; onClose: () => void }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  return (
    <Dialog title={t.leftBehindTitle} onClose={onClose}>
      <p className="muted">{t.leftBehindText}</p>
      <ul className="left-behind" tabIndex={0}>
        {list.map(({ card, cause, place }) => (
          <li key={card.id}>
            <div className="row">
              <Badge tone={card.decision === 'accepted' ? 'success' : undefined}>
                {card.decision === 'accepted' ? t.wasAccepted : t.wasRejected}
              </Badge>
              <Where location={card.location} />
            </div>
            <Change card={card} />
            <div className="row">
              <span className="grow muted small">{word(LEFT_BEHIND_CAUSES[cause])}</span>
              {place && (
                <Button
                  variant="quiet"
                  onClick={() => {
                    onClose()
                    reveal(place)
                  }}
                >
                  {t.showPlace}
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}

/** The offer of an earlier draft's work, and afterwards what stayed behind. Give it the session as its key. */
export function CarryOver({ document }: { document: DocumentInfo }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const { id: session, earlier } = document
  const [isCarrying, setIsCarrying] = useState(false)
  const [leftBehind, setLeftBehind] = useState<LeftBehind[]>([])
  const [isListed, setIsListed] = useState(false)
  useEffect(() => {
    if (!earlier) attempt(call('document.leftBehind', { session }).then(setLeftBehind))
  }, [session, earlier])

  const endOffer = (): void => {
    if (session === sessionId()) useSession.setState({ document: { ...document, earlier: null } })
  }
  const carry = async (): Promise<void> => {
    setIsCarrying(true)
    const { decisions } = await call('document.carryOver', { session }).finally(() => setIsCarrying(false))
    notify('success', { en: messages.en.carried(decisions), zh: messages.zh.carried(decisions) })
    endOffer()
  }
  const dismiss = (): void => attempt(call('document.dismissLeftBehind', { session }).then(() => setLeftBehind([])))

  if (isCarrying) return <Banner tone="info">{t.carrying}</Banner>
  if (earlier) {
    const answers = (
      <>
        <Button onClick={() => attempt(carry())}>{t.carryOver}</Button>
        <WhatChanged document={document} />
        <Button variant="quiet" onClick={() => attempt(call('document.startAfresh', { session }).then(endOffer))}>
          {t.startAfresh}
        </Button>
      </>
    )
    return (
      <Banner tone="info" actions={answers}>
        {t.earlierVersion(earlier.name, earlier.decisions)}
      </Banner>
    )
  }
  if (leftBehind.length === 0) return null
  const actions = (
    <>
      <Button onClick={() => setIsListed(true)}>{t.showLeftBehind}</Button>
      <Button variant="quiet" onClick={dismiss}>
        {common.dismiss}
      </Button>
    </>
  )
  return (
    <>
      <Banner tone="warning" actions={actions}>
        {t.leftBehind(leftBehind.length)}
      </Banner>
      {isListed && <LeftBehindDialog list={leftBehind} onClose={() => setIsListed(false)} />}
    </>
  )
}
