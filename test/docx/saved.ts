import { expect, test } from 'vitest'
import { noChanges, type Changes, type Splice } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { saveCopy, type SaveOptions } from '../../main/docx/save.ts'
import type { XmlElement } from '../../main/docx/xml/element.ts'
import { expand } from '../../main/docx/xml/reader.ts'
import { checkRedlines, type RedlineJob } from '../support/redline.ts'
import { hasShared, NO_SHARED } from '../support/shared.ts'

const AUTHOR = 'Stet'

const SIGNS: Record<string, [string, string?]> = {
  'w:hyperlink': ['<a>', '</a>'],
  'w:sdt': ['<sdt>', '</sdt>'],
  'w:fldSimple': ['<f>', '</f>'],
  'w:rubyBase': ['<ruby>', '</ruby>'],
  'w:txbxContent': ['<box>', '</box>'],
  'w:tr': ['<tr>', '</tr>'],
  'w:tc': ['', '|'],
  'w:commentRangeStart': ['⟦'],
  'w:commentRangeEnd': ['⟧'],
  'w:footnoteReference': ['¹'],
  'pic:pic': ['▣'],
  'm:oMath': ['∑'],
  'w:tab': ['\t'],
  'w:br': ['\n'],
}
const FIELD_MARKS: Record<string, string> = { begin: '«', separate: '·', end: '»' }

/** Markup at a glance: [-deleted-], {+inserted+}, other(+theirs+), *bold*, «·field», ⟦commented⟧, ¶. */
function sketch(element: XmlElement): string {
  const { name } = element
  const inside = element.children
    .filter((child) => !/^w:(pPr|rPr|rt)$/.test(child.name))
    .map(sketch)
    .join('')
  if (name === 'w:t' || name === 'w:delText') return element.text
  if (name === 'w:fldChar') return FIELD_MARKS[element.attribute('w:fldCharType')!]!
  if (name === 'w:r') return element.child('w:rPr')?.child('w:b') ? `*${inside}*` : inside
  if (name === 'w:p') {
    const marks = element
      .child('w:pPr')
      ?.child('w:rPr')
      ?.children.filter((mark) => mark.attribute('w:author') === AUTHOR)
    return `${inside}${marks?.map((mark) => (mark.name === 'w:ins' ? '+' : '-')).join('') ?? ''}¶`
  }
  if (/^w:(ins|del|moveTo)$/.test(name)) {
    if (element.attribute('w:author') !== AUTHOR) return name === 'w:del' ? `other(-${inside}-)` : `other(+${inside}+)`
    return name === 'w:del' ? `[-${inside}-]` : `{+${inside}+}`
  }
  const [open, close = ''] = SIGNS[name] ?? ['']
  return open + inside + close
}

const jobs: (RedlineJob & { title?: string })[] = []

/** Call it last in a file that uses `saved`. */
export function judgeSavedCopies() {
  test('the independent checker passes every tracked copy', async ({ skip }) => {
    skip(!hasShared, NO_SHARED)
    const verdicts = (await checkRedlines(jobs)).map(({ verdict }, i) => `${jobs[i]!.title}: ${verdict}`)
    expect(verdicts.filter((verdict) => !verdict.endsWith(': ok'))).toEqual([])
  })
}

/** Saves, which checks the saving laws. `judgeSavedCopies` has the independent checker judge each tracked copy too. */
export async function saved(original: Uint8Array, changes: Partial<Changes>, options: Partial<SaveOptions> = {}) {
  const document = await openDocument(original, 'original.docx')
  const result = await saveCopy(
    document,
    { ...noChanges(), ...changes },
    { author: AUTHOR, marks: 'tracked', ...options },
  )
  const copy = await openDocument(result.bytes, 'copy.docx')
  // The checker knows no new part but the comments'.
  if (options.marks !== 'clean' && !result.receipt.changedParts.some((part) => part.includes('media/'))) {
    jobs.push({
      original,
      revised: result.bytes,
      author: options.author ?? AUTHOR,
      title: expect.getState().currentTestName,
    })
  }
  return {
    ...result,
    copy,
    texts: copy.blocks.map(({ text }) => text),
    markup: copy.stories.map(({ root }) => sketch(expand(root))).join(' / '),
    xml: (part = copy.mainPart) => copy.files.readXml(part).toString(),
  }
}

export function splice(start: number, end: number, text: string, more: Partial<Splice> = {}): Splice {
  return { block: 'body:0', start, end, insert: [{ text }], ...more }
}
