import type { Proposal } from '../../core/edit/suggestion.ts'
import { proposalFor, sourceOf, type Context } from './context.ts'
import type { Paragraph } from './paragraph.ts'
import type { CaptionPlace } from './style.ts'
import { tallyOf } from './tally.ts'

type Kind = 'figure' | 'table'

const NAMES = { figure: { en: 'Figure captions', zh: '图题' }, table: { en: 'Table captions', zh: '表题' } }
const PLACES = { above: { en: 'above', zh: '上方' }, below: { en: 'below', zh: '下方' } }

/** The captions whose place is beyond doubt: what they name stands on one side only. */
function placedCaptions(flow: readonly Paragraph[], kind: Kind): { caption: Paragraph; place: CaptionPlace }[] {
  const filled = flow.filter(({ role }) => role !== 'empty')
  const isNamed = (other: Paragraph | undefined): boolean =>
    kind === 'table'
      ? !!other?.block.cell
      : !other?.block.cell && (other?.role === 'figure' || other?.role === 'equation')
  return filled.flatMap((caption, i) => {
    const name = caption.block.label ?? caption.text
    if (caption.role !== 'caption' || !(kind === 'table' ? /^(?:附?表|table)/i : /^(?:附?图|fig)/i).test(name))
      return []
    const [above, below] = [isNamed(filled[i + 1]), isNamed(filled[i - 1])]
    return above === below || caption.block.atoms.length > 0 ? [] : [{ caption, place: above ? 'above' : 'below' }]
  })
}

export function usualCaptionPlace(flow: readonly Paragraph[], kind: Kind): CaptionPlace | undefined {
  const tally = tallyOf(placedCaptions(flow, kind).map(({ place }) => place))
  const [first] = tally.ranked()
  return first && first.weight > tally.total * 0.6 ? (first.value as CaptionPlace) : undefined
}

/** Only a remark: moving a caption would break its number's field, and the references to it. */
export function* misplacedCaptions(context: Context): Generator<Proposal> {
  for (const kind of ['figure', 'table'] as const) {
    const wanted = context.style ? context.style.captions?.[kind] : usualCaptionPlace(context.flow, kind)
    if (!wanted) continue
    const [name, place, source] = [NAMES[kind], PLACES[wanted], sourceOf(context)]
    const headline = {
      en: `${name.en} belong ${place.en} the ${kind}`,
      zh: `${name.zh}应放在${name.zh[0]}的${place.zh}`,
    }
    const reason = { en: `${headline.en}, ${source.en}.`, zh: `${headline.zh}（此处${source.zh}）。` }
    for (const { caption } of placedCaptions(context.flow, kind).filter((placed) => placed.place !== wanted))
      yield proposalFor(caption, { rule: 'format-caption-place', headline, reason })
  }
}
