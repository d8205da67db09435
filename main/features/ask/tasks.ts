import type { Category } from '../../core/edit/suggestion.ts'
import type { Language } from '../../core/wording.ts'

export const TASKS = ['proofread', 'rewrite', 'shorten', 'translate', 'question'] as const
export type Task = (typeof TASKS)[number]

export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', zh: 'Chinese' }

export const INSTRUCTIONS: Record<Task, { category: Category; text: (detail: string) => string }> = {
  proofread: {
    category: 'grammar',
    text: () =>
      'Proofread it. Mend only what is certainly wrong in spelling, grammar or punctuation, with the smallest change.',
  },
  rewrite: {
    category: 'style',
    text: () => 'Rewrite it to read more clearly, in the same language, register and voice, with the same meaning.',
  },
  shorten: {
    category: 'style',
    text: () => 'Shorten it, in the same language and register. Cut words that add nothing, and lose no point.',
  },
  translate: { category: 'style', text: (language) => `Translate it into ${language}, in the same register.` },
  question: {
    category: 'logic',
    text: (question) =>
      `The author asks: ${JSON.stringify(question)}\n\nIf that asks for a change, make it. If it is a question, change nothing, and let \`answer\` be your answer, in a few sentences.`,
  },
}
