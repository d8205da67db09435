import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { captionReferencesOf, captionsOf, keyOf, type Numbered } from './parse/captions.ts'
import { bodyOf, chapterOf, type Paragraph } from './parse/paragraphs.ts'
import { folded, sampleOf } from './parse/rivals.ts'

const BY_POSITION =
  /[上下][图表]|如下|所示|\b(?:figure|table|chart|diagram)s? (?:below|above)|following (?:figure|table)/i

/** `captions` share a label and an annex. */
function* outOfOrder(captions: readonly Numbered[]): Generator<Fault> {
  const seen = new Map<string, Numbered>()
  const chapters = new Map<string, { last: Numbered; next: number[] }>()
  for (const [i, caption] of captions.entries()) {
    const { chapter, number, letter, text, paragraph } = caption
    const twin = seen.get(keyOf(caption) + letter)
    const state = chapters.get(chapter)
    // Plain numbers may start again in each chapter.
    const restarts =
      number === 1 &&
      chapter === '' &&
      state &&
      state.last.number > 1 &&
      chapterOf(paragraph.section) !== chapterOf(state.last.paragraph.section) &&
      captions[i + 1]?.number !== state.last.number + 2
    if (restarts) seen.clear()
    seen.set(keyOf(caption) + letter, caption)
    const inOrder =
      restarts ||
      (state ? state.next.includes(number) || (letter !== '' && number === state.last.number) : number <= 1 || i === 0)
    const expected = state?.next[0] ?? 1
    const owed = state?.next.filter((other) => other > number + 1 && state.next.length > 2 && !restarts) ?? []
    chapters.set(chapter, {
      last: caption,
      next: inOrder ? [number + 1, ...owed] : [number + 1, expected + 1, expected],
    })
    const previous = state?.last ?? captions[i - 1]
    if (twin && !restarts) {
      yield {
        at: caption,
        related: [twin],
        reason: { en: `Two captions are numbered “${text}”.`, zh: `题注编号“${text}”重复。` },
      }
    } else if (!inOrder && previous) {
      const reason = {
        en: `The captions go from “${previous.text}” to “${text}”.`,
        zh: `题注编号不连续：“${previous.text}”之后是“${text}”。`,
      }
      yield { at: caption, related: [previous], reason }
    }
  }
}

function* find(document: DocumentSource): Generator<Fault> {
  const captions = captionsOf(document)
  const series = Map.groupBy(captions, ({ kind, paragraph }) => `${kind} ${paragraph.section.annex}`)
  const faults = [...series.values()].flatMap((group) => [...outOfOrder(group)])
  yield* faults

  const reported = new Set(faults.map(({ at }) => at))
  const cited = new Set(captionReferencesOf(document).map(keyOf))
  const body = bodyOf(document).filter(({ block }) => !block.cell)
  const pointsAt = (near?: Paragraph): boolean =>
    !!near && BY_POSITION.test(near.text) && !/[图表]\s?\d/.test(near.text)
  // A table straight under a heading is that section, and has no text to cite it.
  const pointedAt = new Set(
    body.filter((_, i) => body[i - 1]?.isHeading || pointsAt(body[i - 1]) || pointsAt(body[i + 1])),
  )
  const neglected = [...series.values()].flatMap((group) => {
    const uncited = group.filter((caption) => !cited.has(keyOf(caption)))
    // A document that does not cite its figures as a rule is not told so for each.
    if (uncited.length * 2 > group.length) return []
    return uncited.filter((caption) => !reported.has(caption) && !pointedAt.has(caption.paragraph))
  })
  const names = sampleOf(neglected)
  yield* folded(neglected, { en: `The text never refers to ${names.en}.`, zh: `正文中没有引用${names.zh}。` })
}

export const captions = defineCheck({
  id: 'captions',
  title: { en: 'Captions', zh: '图表题注' },
  category: 'consistency',
  find,
})
