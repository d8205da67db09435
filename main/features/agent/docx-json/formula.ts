import { createRequire } from 'node:module'
import { messageOf } from '../../../core/errors.ts'
import { refusal } from '../../../service/tools/refusal.ts'

/** Loaded at first use, since few documents get an equation. */
const load = createRequire(import.meta.url)
const LONGEST = 4000

export function mathmlOf(formula: string, where: string): string {
  const temml = load('temml') as typeof import('temml').default
  const latex = formula.trim().replace(/^\$\$?([^]*?)\$\$?$|^\\[[(]([^]*)\\[\])]$/, '$1$2')
  try {
    if (!latex.trim() || latex.length > LONGEST) throw new Error(`it must have 1 to ${LONGEST} characters`)
    return temml.renderToString(latex, { throwOnError: true, displayMode: true })
  } catch (error) {
    throw refusal(
      'document-invalid',
      `${where}.formula is not LaTeX that can be written: ${messageOf(error).slice(0, 300)}`,
    )
  }
}
