import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editsForQuote } from '../../main/core/edit/quote.ts'
import { splitEdit } from '../../main/core/edit/split-edit.ts'
import { applyEdit } from '../../main/core/text/sentences.ts'

/** One marked-up text for each place that the quote can mean. */
function readings(text: string, quote: string, correction: string) {
  return editsForQuote(text, quote, correction).map((edits) =>
    edits.reduceRight(
      (marked, edit) =>
        applyEdit(marked, { ...edit, replacement: `[${text.slice(edit.start, edit.end)}|${edit.replacement}]` }),
      text,
    ),
  )
}

test.each([
  ['a word in English', 'We recieve it.', 'We recieve', 'We receive', ['We [recieve|receive] it.']],
  ['a character in Chinese', '请按排会议', '按排会议', '安排会议', ['请[按|安]排会议']],
  ['an insertion', 'He went school.', 'went school', 'went to school', ['He went [|to ]school.']],
  ['a deletion', '我的的书', '的的', '的', ['我的[的|]书']],
  ['a word with its space', 'It is very unique.', 'very', '', ['It is [very |]unique.']],
  ['one of a doubled word', 'On the the mat.', 'the', '', ['On the [the |]mat.']],
  ['a whole word, not part of one', 'These is this.', 'is', 'are', ['These [is|are] this.']],
  ['no part of a word', 'This thing.', 'is', 'are', []],
  ['context picks the place', 'a cat and a apple', 'a apple', 'an apple', ['a cat and [a|an] apple']],
  ['both places of a repeated quote', '按排了按排', '按排', '安排', ['[按|安]排了按排', '按排了[按|安]排']],
  ['not a place that is right already', 'So, we go. So we go.', 'So', 'So,', ['So, we go. So[|,] we go.']],
  ['straightened quotes', 'It’s teh end', "It's teh", "It's the", ['It’s [teh|the] end']],
  ['no invented quote', 'All is well.', 'teh', 'the', []],
  ['no no-op', 'All is well.', 'is', 'is', []],
  ['two typos apart', 'teh recieved mail', 'teh recieved', 'the received', ['[teh|the] [recieved|received] mail']],
  ['two Chinese typos apart', '因该布署', '因该布署', '应该部署', ['[因|应]该[布|部]署']],
  ['a move whole', 'He goes often there', 'goes often', 'often goes', ['He [goes often|often goes] there']],
  ['a Chinese move whole', '讨论并听取了报告', '讨论并听取', '听取并讨论', ['[讨论并听取|听取并讨论]了报告']],
  ['brackets as a pair', '见(附件一)。', '(附件一)', '（附件一）', ['见[(附件一)|（附件一）]。']],
])('anchoring finds %s', (_name, text, quote, correction, expected) =>
  expect(readings(text, quote, correction)).toEqual(expected),
)

test('the parts of an edit do what the whole does', () => {
  const text = fc
    .array(fc.constantFrom('a', 'the', 'teh', ' ', ' ', ',', '的', '书', '𠮷', '(', '’'))
    .map((t) => t.join(''))
  fc.assert(
    fc.property(text, text, (before, after) => {
      const parts = splitEdit(before, { start: 0, end: before.length, replacement: after })
      expect(parts.reduceRight(applyEdit, before)).toBe(after)
    }),
    { seed: 1, numRuns: 2000 },
  )
})
