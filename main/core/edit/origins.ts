import type { Bilingual } from '../wording.ts'

/** Who made a suggestion, and what follows from that. */
export interface Origin {
  id: string
  label: Bilingual
  /** Its edits take effect as they are made. Undoing one rejects it, where a proposal would go back to pending. */
  editsAtOnce: boolean
  /**
   * It was paid for, and would not be said in the same words again. So it outranks a rival, its wording is part of its
   * identity, and it carries over to the next draft undecided. What a rule found, the rule can find again.
   */
  isCostly: boolean
}

const ORIGINS = {
  rule: { label: { en: 'Built-in check', zh: '内置检查' }, editsAtOnce: false, isCostly: false },
  thorough: { label: { en: 'Thorough check', zh: '精细检查' }, editsAtOnce: false, isCostly: false },
  'writing-test': { label: { en: 'Writing test', zh: '写作测试' }, editsAtOnce: false, isCostly: false },
  model: { label: { en: 'Model', zh: '模型' }, editsAtOnce: false, isCostly: true },
  agent: { label: { en: 'Assistant', zh: '助手' }, editsAtOnce: true, isCostly: false },
  mcp: { label: { en: 'MCP client', zh: 'MCP 客户端' }, editsAtOnce: true, isCostly: false },
  person: { label: { en: 'Your edit', zh: '我的修改' }, editsAtOnce: true, isCostly: false },
  file: { label: { en: 'Already in the file', zh: '文件中已有' }, editsAtOnce: false, isCostly: false },
} satisfies Record<string, Omit<Origin, 'id'>>

const BY_SOURCE = new Map(Object.entries(ORIGINS).map(([id, policy]): [string, Origin] => [id, { id, ...policy }]))

/** The source of what the user writes. It is saved under the user's own name. */
export const PERSON = 'person'

/** A source that names no origin is a built-in rule's id. */
export function originOf({ source }: { source: string }): Origin {
  return BY_SOURCE.get(source) ?? BY_SOURCE.get('rule')!
}
