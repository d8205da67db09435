import { StetError } from '../../core/errors.ts'

/** Tells a model or an MCP client what was wrong with its call and what to send next. Models read English. */
export function refusal(code: string, advice: string): StetError {
  return new StetError(code, { en: advice, zh: `工具调用未执行：${advice}` })
}
