import { Check, LoaderCircle, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Approval, ToolStep } from '../../../main/features/agent/turn-view.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { openFile, sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { messages, toolNames } from './messages.ts'
import { useIsRunning } from './store.ts'

const ICONS = { running: LoaderCircle, done: Check, failed: X }

/** The first string under one of these keys. The JSON may have been cut short, so it is not parsed whole. */
function stringIn(json: string, keys: string): string | undefined {
  const quoted = new RegExp(`"(?:${keys})":\\s*("(?:[^"\\\\\\n]|\\\\["\\\\/nrt]|\\\\u[\\da-f]{4})*")`, 'i').exec(
    json,
  )?.[1]
  return quoted && (JSON.parse(quoted.replace(/[\0-\x1F]/g, ' ')) as string)
}

export function ToolCall({ step }: { step: ToolStep }): ReactNode {
  const t = useMessages(messages)
  const names: Record<string, string> = useMessages(toolNames)
  const isRunning = useIsRunning()
  const Icon = ICONS[step.state]
  const name = Object.hasOwn(names, step.name) ? names[step.name] : step.name.replace(/^mcp_+|_[\da-f]{6}$/g, '')
  const created = step.name === 'create_document' && stringIn(step.result, 'path')
  return (
    <>
      <details className={`chat-tool ${step.state}`}>
        <summary className="row">
          <Icon size={14} role="img" aria-label={t[step.state]} />
          <span>{name}</span>
          <span className="grow ellipsis">
            {step.state === 'failed' ? t.failed : stringIn(step.arguments, 'regex|path|skill_name|reason')}
          </span>
        </summary>
        <pre tabIndex={0}>{step.arguments}</pre>
        {step.result && <pre tabIndex={0}>{step.result}</pre>}
      </details>
      {created && !isRunning && <Button onClick={() => openFile(created)}>{t.openCreated}</Button>}
    </>
  )
}

export function ApprovalRequest({ approval }: { approval: Approval }): ReactNode {
  const t = useMessages(messages)
  return (
    <section className="chat-approval stack" role="alert">
      <h3>{t.approvalTitle(approval.tool, approval.server)}</h3>
      {approval.description && <p className="muted small">{approval.description.slice(0, 300)}</p>}
      <p className="small">{t.approvalSends}</p>
      <pre tabIndex={0}>{approval.arguments}</pre>
      <div className="row wrap">
        {(['once', 'always', 'deny'] as const).map((verdict) => (
          <Button key={verdict} onClick={() => attempt(call('chat.approve', { session: sessionId(), verdict }))}>
            {t[verdict]}
          </Button>
        ))}
      </div>
    </section>
  )
}
