import type { TextFormat } from '../format.ts'

export const EMPHASES = ['bold', 'italic', 'underline'] as const
export type Emphasis = (typeof EMPHASES)[number]

export function hasEmphasis(format: TextFormat, emphasis: Emphasis): boolean {
  return !!format[emphasis] && format[emphasis] !== 'none'
}

export function withEmphasis(emphasis: Emphasis, on: boolean): TextFormat {
  return emphasis === 'underline' ? { underline: on ? 'single' : 'none' } : { [emphasis]: on }
}
