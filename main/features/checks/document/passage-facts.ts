import type { Block } from '../../../core/block.ts'
import type { PassageFacts } from '../../../core/compare/weigh.ts'
import { figuresIn, spelledIn } from './parse/amounts.ts'
import { datesIn, isoDate } from './parse/dates.ts'
import { FACT_LABELS } from './parse/fact-labels.ts'
import { namesIn } from './parse/names.ts'
import type { Paragraph } from './parse/paragraphs.ts'
import { fold } from './parse/text.ts'

const LABEL = new RegExp(FACT_LABELS.map(({ pattern }) => `(${pattern})`).join('|'), 'i')

/** The amounts, dates and names of a passage that stands in no document, and the key fact that it speaks of. */
export function factsOfPassage(text: string): PassageFacts {
  const block: Block = { id: '', index: 0, part: '', story: 'body', text, locked: [], atoms: [] }
  const section = { title: '', level: 0, past: false }
  const paragraph: Paragraph = {
    block,
    text: fold(text),
    zone: 'prose',
    label: null,
    isHeading: false,
    section,
    fields: [],
  }
  const money = [...figuresIn(paragraph), ...spelledIn(paragraph)].filter(({ kind }) => kind === 'money')
  const label = LABEL.exec(paragraph.text)?.findIndex((group, i) => i > 0 && group !== undefined)
  return {
    amount: money.map((found) => ({ key: `${found.currency} ${found.value}`, text: found.text })),
    date: datesIn(paragraph).map((found) => ({ key: found.ambiguous ? found.text : isoDate(found), text: found.text })),
    name: namesIn(paragraph).map((found) => ({ key: found.text, text: found.text })),
    label: label === undefined ? undefined : FACT_LABELS[label - 1]!.name,
  }
}
