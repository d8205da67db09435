import type { Bilingual } from '../../../../core/wording.ts'
import type { Fault } from '../check.ts'
import { clip, type Mention } from './text.ts'

export function places(count: number): string {
  return count === 1 ? '1 place' : `${count} places`
}

/** Two competing forms, the usual one first. In a tie, the one that was passed first is usual. */
export function byFrequency<Item>(
  a: readonly Item[],
  b: readonly Item[],
): [usual: readonly Item[], odd: readonly Item[]] {
  return b.length > a.length ? [b, a] : [a, b]
}

/** The first few of some texts, for a card that stands for them all. */
export function sampleOf(mentions: readonly Pick<Mention, 'text'>[]): Bilingual {
  const texts = [...new Set(mentions.map(({ text }) => `“${clip(text, 30)}”`))]
  const [shown, hasMore] = [texts.slice(0, 4), texts.length > 4]
  return { en: shown.join(', ') + (hasMore ? ' and others' : ''), zh: shown.join('') + (hasMore ? '等' : '') }
}

/** One card for many places, or none for none. */
export function folded(
  [at, ...related]: readonly Fault['at'][],
  reason: Bilingual,
  category?: Fault['category'],
): Fault[] {
  return at ? [{ at, related, reason, category }] : []
}

export function countsOf(usual: readonly Mention[], odd: readonly Mention[]): Bilingual {
  const [here, there] = [odd[0]!.text, usual[0]!.text]
  return {
    en: `“${here}” in ${places(odd.length)}, but “${there}” in ${places(usual.length)}.`,
    zh: `“${here}”${odd.length} 处，“${there}”${usual.length} 处。`,
  }
}

/** Asks once about two forms of one thing. `fix` is offered only where it settles the matter: for a lone exception. */
export function rivalry(usual: readonly Mention[], odd: readonly Mention[], fix?: string): Fault {
  const counts = countsOf(usual, odd)
  return {
    at: odd[0]!,
    related: [...odd.slice(1), ...usual],
    fix: odd.length === 1 && usual.length > 1 ? fix : undefined,
    reason: { en: `Written two ways: ${counts.en}`, zh: `写法不统一：${counts.zh}` },
  }
}
