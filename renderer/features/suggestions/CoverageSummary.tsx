import type { ReactNode } from 'react'
import type { Coverage } from '../../../main/service/coverage.ts'
import { reveal } from '../../app/focus.ts'
import { useSession } from '../../app/session.ts'
import { count, defineMessages, useMessages, useWording } from '../../i18n/index.ts'

const messages = defineMessages({
  noModel: { en: 'No model has read this document.', zh: '尚未用模型审阅此文档。' },
  checked: {
    en: (n: number, total: number) => `${n.toLocaleString('en')} of ${count(total, 'paragraph')} checked`,
    zh: (n: number, total: number) => `已检查 ${n} / ${total} 段`,
  },
  failed: { en: (n: number) => `${n} failed`, zh: (n: number) => `${n} 段失败` },
  skipped: { en: (n: number) => `${n} skipped`, zh: (n: number) => `${n} 段跳过` },
  unread: { en: (n: number) => `${n} not read yet`, zh: (n: number) => `${n} 段未读` },
  notRead: { en: (what: string) => `Stet cannot read ${what}.`, zh: (what: string) => `Stet 无法检查：${what}。` },
  pictures: { en: (n: number) => count(n, 'picture'), zh: (n: number) => `${n} 张图片` },
  equations: { en: (n: number) => count(n, 'equation'), zh: (n: number) => `${n} 个公式` },
  objects: { en: (n: number) => count(n, 'embedded object'), zh: (n: number) => `${n} 个嵌入对象` },
  embeddedChunks: { en: (n: number) => count(n, 'embedded document'), zh: (n: number) => `${n} 个嵌入文档` },
  separator: { en: ', ', zh: '、' },
})

function describe({ counts }: Coverage, t: (typeof messages)['en']): string {
  const rest = (['failed', 'skipped', 'unread'] as const).filter((state) => counts[state] > 0)
  const total = counts.checked + counts.failed + counts.skipped + counts.unread
  return [t.checked(counts.checked, total), ...rest.map((state) => t[state](counts[state]))].join(' · ')
}

function Causes({ coverage }: { coverage: Coverage }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  return (
    <div>
      <strong>{word(coverage.title)}</strong> {describe(coverage, t)}
      {coverage.causes.map(({ state, code, message, blocks }) => (
        <p key={state + code}>
          <button type="button" className="link" onClick={() => reveal({ block: blocks[0]!, start: 0, end: 0 })}>
            {t[state](blocks.length)}
          </button>{' '}
          {word(message)}
        </p>
      ))}
    </div>
  )
}

/** What was checked, what was not, and why. */
export function CoverageSummary(): ReactNode {
  const t = useMessages(messages)
  const coverage = useSession((state) => state.coverage)
  const unread = useSession((state) => state.document?.unread)
  const word = useWording()
  const deepest = coverage?.at(-1)
  if (!coverage || !deepest || !unread) return null
  const kinds = (['pictures', 'equations', 'objects', 'embeddedChunks'] as const).filter((kind) => unread[kind] > 0)
  const notRead = kinds.length > 0 && t.notRead(kinds.map((kind) => t[kind](unread[kind])).join(t.separator))
  return (
    <details className="coverage-summary muted small">
      <summary>
        {word(deepest.title)} · {describe(deepest, t)}
        {notRead && <span className="not-read">{notRead}</span>}
      </summary>
      <div className="stack">
        {coverage.map((each) => (
          <Causes key={each.title.en} coverage={each} />
        ))}
        {deepest.isQuick && <p>{t.noModel}</p>}
      </div>
    </details>
  )
}
