import { Check, Copy, Plug, PlugZap, TriangleAlert } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { create } from 'zustand'
import type { McpStatus } from '../../../main/features/agent/mcp-commands.ts'
import { call, onEvent, type Input, type Output } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { currentLanguage, useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { SendsTo } from '../providers/index.ts'
import { settingsMessages } from './messages.ts'

const useStatus = create<McpStatus>(() => ({ server: { state: 'off' }, client: null }))
onEvent('mcp-status', ({ status }) => useStatus.setState(status))

function useClientLine(): string {
  const t = useMessages(settingsMessages)
  const client = useStatus((status) => status.client)
  return client ? t.lastSeen(new Date(client.lastSeen).toLocaleTimeString(currentLanguage())) : t.noClient
}

/** Shown in every view for as long as the server is switched on. */
export function McpIndicator(): ReactNode {
  const t = useMessages(settingsMessages)
  const { server, client } = useStatus()
  const clientLine = useClientLine()
  useEffect(() => attempt(call('mcp.status', {}).then(useStatus.setState)), [])
  if (server.state === 'off') return null
  const working = client
    ? { icon: PlugZap, tone: 'tone-warning', label: t.connected(client.name ?? t.aClient) }
    : { icon: Plug, tone: '', label: t.waiting }
  const { icon, tone, label } =
    server.state === 'on' ? working : { icon: TriangleAlert, tone: 'tone-danger', label: t.broken }
  return (
    <Button className={`mcp-indicator ${tone}`} icon={icon} title={clientLine} onClick={() => openSettings('mcp')}>
      <span className="ellipsis" role="status">
        {label}
      </span>
    </Button>
  )
}

/** The token is copied, but not shown to whoever sees the screen. */
function Snippet({ label, text, token }: { label: string; text: string; token: string }): ReactNode {
  const t = useMessages(settingsMessages)
  const [copied, setCopied] = useState('')
  const copy = (): void => attempt(navigator.clipboard.writeText(text).then(() => setCopied(text)))
  return (
    <section className="mcp-snippet" aria-label={label}>
      <div className="row">
        <h3 className="grow">{label}</h3>
        <Button variant="quiet" icon={copied === text ? Check : Copy} onClick={copy}>
          {copied === text ? t.copied : t.copy}
        </Button>
      </div>
      <pre>{text.replace(token, '••••••••')}</pre>
    </section>
  )
}

function ClientSettings({ url, token }: { url: string; token: string }): ReactNode {
  const t = useMessages(settingsMessages)
  const Authorization = `Bearer ${token}`
  const snippets = {
    [t.inTerminal]: `claude mcp add --transport http stet ${url} --header "Authorization: ${Authorization}"`,
    [t.inToml]: `[mcp_servers.stet]\nurl = "${url}"\nhttp_headers = { Authorization = "${Authorization}" }`,
    [t.inJson]: JSON.stringify({ mcpServers: { stet: { type: 'http', url, headers: { Authorization } } } }),
    [t.token]: token,
  }
  return Object.entries(snippets).map(([label, text]) => (
    <Snippet key={label} label={label} text={text} token={token} />
  ))
}

export function McpSettings(): ReactNode {
  const t = useMessages(settingsMessages)
  const word = useWording()
  const server = useStatus((status) => status.server)
  const clientLine = useClientLine()
  const [settings, setSettings] = useState<Output<'mcp.settings'>>()
  useEffect(() => attempt(call('mcp.settings', {}).then(setSettings)), [])
  if (!settings) return null

  const change = (patch: Input<'mcp.configure'>): void => attempt(call('mcp.configure', patch).then(setSettings))
  const changePort = (input: HTMLInputElement): void => {
    if (input.reportValidity() && input.valueAsNumber !== settings.port) change({ port: input.valueAsNumber })
  }
  return (
    <>
      <Checkbox
        label={t.enable}
        hint={t.enableHint}
        checked={settings.enabled}
        onChange={(enabled) => change({ enabled })}
      />
      <Checkbox
        label={t.mayUseModel}
        hint={t.mayUseModelHint}
        checked={settings.mayUseModel}
        onChange={(mayUseModel) => change({ mayUseModel })}
      />
      {settings.mayUseModel && <SendsTo />}
      <Field label={t.port}>
        <input
          className="assistant-number"
          type="number"
          required
          min={0}
          max={65_535}
          defaultValue={settings.port}
          onBlur={({ target }) => changePort(target)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && changePort(currentTarget)}
        />
      </Field>
      {server.state === 'failed' && <Banner tone="danger">{word(server.problem.message)}</Banner>}
      {server.state === 'on' && (
        <>
          <Banner tone="success">{`${t.listening(server.url)}\n${clientLine}`}</Banner>
          <ClientSettings url={server.url} token={settings.token} />
          <div>
            <Button onClick={() => change({ newToken: true })}>{t.newToken}</Button>
          </div>
        </>
      )}
    </>
  )
}
