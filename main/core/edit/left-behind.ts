import type { Bilingual } from '../wording.ts'

/** Why a decision did not go on to the next draft. */
export const LEFT_BEHIND_CAUSES = {
  'text-changed': { en: 'Its text has changed or gone', zh: '原文已改动或删除' },
  'finding-gone': { en: 'The checks no longer find this fault', zh: '新稿中已检查不到这个问题' },
  'finding-changed': { en: 'The places that it conflicted with have changed', zh: '与它冲突的内容已改动' },
  overlaps: { en: 'It overlaps another accepted change', zh: '与另一处已接受的修改重叠' },
  'not-portable': { en: 'This kind of edit cannot be carried over', zh: '这类修改无法沿用' },
} satisfies Record<string, Bilingual>
