import tls from 'node:tls'
import type { Dispatcher, RequestInit as UndiciInit } from 'undici'
import { StetError } from '../core/errors.ts'
import { lazily } from '../core/lazily.ts'

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>

/** Answers as Chromium does: `DIRECT`, or `PROXY host:port; DIRECT`. */
export type ResolveProxy = (url: string) => Promise<string>

const PROXY_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' }
/** Callers keep their own time; undici would give up on a slow model after five minutes. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0 }

/** Node trusts only its own roots, and a company installs its certificate in the system's store. */
const trustSystemRoots = lazily(() => {
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')])
  return true
})

function isLoopback(url: URL): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname)
}

/** The first choice of a system proxy rule, as a URL; null for none. */
export function proxyUrlOf(rule: string): string | null {
  const [kind = '', address] = rule.trim().split(/[\s;]+/)
  if (kind === '' || kind === 'DIRECT') return null
  if (kind in PROXY_SCHEMES) return `${PROXY_SCHEMES[kind]}://${address}`
  throw new StetError('proxy-unsupported', {
    en: `The system's proxy is of the kind ${kind}. Stet can use an HTTP, HTTPS or SOCKS5 proxy.`,
    zh: `系统代理的类型为 ${kind}，Stet 只支持 HTTP、HTTPS 和 SOCKS5 代理。`,
  })
}

/**
 * A fetch that follows the system's proxy or, with no `resolveProxy`, HTTP(S)_PROXY and NO_PROXY.
 * Electron's `net.fetch` would do the same, but runs only six requests to a host at once.
 */
export function proxiedFetch(resolveProxy?: ResolveProxy): Fetch {
  const dispatchers = new Map<string, Dispatcher>()
  return async (target, init) => {
    const { Agent, EnvHttpProxyAgent, ProxyAgent, fetch } = await import('undici')
    const url = new URL(target instanceof Request ? target.url : target)
    if (url.protocol === 'https:') trustSystemRoots()
    let route = 'direct'
    if (!isLoopback(url)) route = resolveProxy ? (proxyUrlOf(await resolveProxy(url.href)) ?? route) : 'environment'
    const create = (): Dispatcher => {
      if (route === 'direct') return new Agent(NO_TIME_LIMITS)
      if (route === 'environment') return new EnvHttpProxyAgent(NO_TIME_LIMITS)
      return new ProxyAgent({ uri: route, ...NO_TIME_LIMITS })
    }
    const dispatcher = dispatchers.get(route) ?? create()
    dispatchers.set(route, dispatcher)
    // A redirect would carry the text to an address that the user never saw.
    return (await fetch(url, { ...(init as UndiciInit), dispatcher, redirect: 'manual' })) as unknown as Response
  }
}
