import { ScanText } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ModelChoice } from '../../../main/llm/choice.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { ensureModel } from '../providers/index.ts'
import { messages } from './messages.ts'
import './review.css'
import { StartDialog } from './StartDialog.tsx'
import { useReview } from './store.ts'

export function ReviewButton(): ReactNode {
  const t = useMessages(messages)
  const status = useReview((state) => state.run?.status)
  const [model, setModel] = useState<ModelChoice | null>(null)
  return (
    <>
      <Button
        variant={status ? undefined : 'primary'}
        icon={ScanText}
        disabled={status === 'running'}
        onClick={() => attempt(ensureModel().then(setModel))}
      >
        {t.review}
      </Button>
      {model && <StartDialog model={model} onClose={() => setModel(null)} />}
    </>
  )
}
