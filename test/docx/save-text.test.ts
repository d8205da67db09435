import { describe, expect, test } from 'vitest'
import { STRICT_DIALECT, TRANSITIONAL_DIALECT } from '../../main/docx/xml/namespaces.ts'
import * as build from '../support/docx.ts'
import { judgeSavedCopies, saved, splice } from './saved.ts'

const { bold, control, deleted, docx, field, footnote, inserted, link, p, pWith, raw, revision, textBox, wrap } = build

const site = (...content: build.Content[]) => link('https://example.com', ...content)
const ruby = raw(
  '<w:r><w:ruby><w:rt><w:r><w:t>hàn</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>汉字</w:t></w:r></w:rubyBase></w:ruby></w:r>',
)
const bound = (text: string) => control('<w:dataBinding w:xpath="/a" w:storeItemID="x"/>', text)
const simpleField = wrap('<w:fldSimple w:instr="PAGE">', [build.run('1')], '</w:fldSimple>')

test.for<[string, build.Content[], [number, number, string][], string]>([
  [
    'over split runs takes the format of what it replaces',
    ['请', bold('按'), '排会议'],
    [[1, 3, '安置']],
    '请[-*按*排-]{+*安置*+}会议¶',
  ],
  ['keeps the spaces at its cuts', [raw('<w:r><w:t>a b c</w:t></w:r>')], [[2, 3, ' x ']], 'a [-b-]{+ x +} c¶'],
  ['handles tabs and breaks', ['a\tb\nc'], [[1, 4, '\n\t']], 'a[-\tb\n-]{+\n\t+}c¶'],
  [
    'may touch the next one',
    ['abcd'],
    [
      [1, 2, 'X'],
      [2, 2, 'Y'],
      [2, 3, ''],
    ],
    'a[-b-]{+X+}{+Y+}[-c-]d¶',
  ],
  [
    'leaves the atoms in its span',
    ['ab', footnote('n'), build.picture(), build.equation('x'), 'cd'],
    [[1, 3, 'X']],
    'a[-b-]{+X+}¹▣∑[-c-]d¶ / n¶',
  ],
  ['goes before a note mark at its place', ['word', footnote('n')], [[4, 4, 's']], 'word{+s+}¹¶ / n¶'],
  ['over the edge of a link is split there', ['ab', site('cd'), 'ef'], [[1, 3, 'X']], 'a[-b-]{+X+}<a>[-c-]d</a>ef¶'],
  ['inside a link stays in it', [site('abc')], [[1, 2, 'X']], '<a>a[-b-]{+X+}c</a>¶'],
  [
    'beside a link stays out of it, and looks like the sentence',
    [site(bold('a')), 'b'],
    [
      [0, 0, 'X'],
      [1, 1, 'Y'],
    ],
    '{+X+}<a>*a*</a>{+Y+}b¶',
  ],
  [
    'beside fields stays out of them',
    [field('REF a', '1'), field('REF b', '2'), simpleField],
    [
      [0, 0, 'W'],
      [1, 1, 'X'],
      [2, 2, 'Y'],
      [3, 3, 'Z'],
    ],
    '{+W+}«·1»{+X+}«·2»{+Y+}<f>1</f>{+Z+}¶',
  ],
  [
    'continues a free control, but not a bound one',
    [control('', 'a'), bound('b')],
    [
      [1, 1, 'X'],
      [2, 2, 'Y'],
    ],
    '<sdt>a{+X+}</sdt><sdt>b</sdt>{+Y+}¶',
  ],
  [
    'changes the base of a ruby, and adds beside it',
    [ruby],
    [
      [0, 1, '漢'],
      [2, 2, '典'],
    ],
    '<ruby>[-汉-]{+漢+}字</ruby>{+典+}¶',
  ],
  [
    "nests in another's insertion and splits it",
    [inserted('Li', 'abc')],
    [[1, 2, 'X']],
    'other(+a[-b-]+){+X+}other(+c+)¶',
  ],
  ["leaves another's deletion", ['a', deleted('Li', 'b'), 'c'], [[0, 2, '']], '[-a-]other(-b-)[-c-]¶'],
  [
    'splits moved text',
    [wrap(`<w:moveTo ${revision()}>`, [build.run('ab')], '</w:moveTo>')],
    [[1, 1, 'X']],
    'other(+a+){+X+}other(+b+)¶',
  ],
  [
    "copies another's formatting change under a new id",
    [build.run('abc', `<w:b/><w:rPrChange ${revision()}><w:rPr/></w:rPrChange>`)],
    [[1, 2, 'X']],
    '*a*[-*b*-]{+*X*+}*c*¶',
  ],
  ['fills an empty paragraph', [], [[0, 0, 'X']], '{+X+}¶'],
  ['keeps markup as text', ['a'], [[0, 1, '</w:t>&amp;$&']], '[-a-]{+</w:t>&amp;$&+}¶'],
])('an edit %s', async ([, content, edits, markup]) => {
  expect((await saved(docx(p(...content)), { splices: edits.map((edit) => splice(...edit)) })).markup).toBe(markup)
})

test('an edit crosses a deleted paragraph mark', async () => {
  const original = docx(pWith(`<w:rPr><w:del ${revision()}/></w:rPr>`, 'ab'), 'cd')
  expect((await saved(original, { splices: [splice(1, 3, 'X')] })).markup).toBe('a[-b-]¶[-c-]{+X+}d¶')
})

test('emptying a paragraph whose mark another author deleted removes it', async () => {
  const original = docx(pWith(`<w:rPr><w:del ${revision()}/></w:rPr>`, 'a'), build.table(['b']), 'c')
  expect((await saved(original, { splices: [splice(0, 1, '')] })).texts).toEqual(['b', 'c'])
})

test('an edit in a text box goes into both copies, beside one in its paragraph', async () => {
  const { markup } = await saved(docx(p('a', textBox('b'))), {
    splices: [splice(0, 1, 'X'), splice(0, 1, 'Y', { block: 'body:1' })],
  })
  expect(markup).toBe('[-a-]{+X+}<box>[-b-]{+Y+}¶</box><box>[-b-]{+Y+}¶</box>¶')
})

test('a second pass replaces the first insertion, under the same name', async () => {
  const first = await saved(docx('abc'), { splices: [splice(1, 2, 'X', { comment: 'One' })] })
  const second = await saved(first.bytes, { splices: [splice(1, 2, 'Y', { comment: 'Two' })] })
  expect(second.texts).toEqual(['aYc'])
  expect(second.copy.comments.map(({ text }) => text)).toEqual(['One', 'Two'])
  expect((await saved(first.bytes, { splices: [splice(0, 1, 'Z')] }, { marks: 'clean' })).markup).toBe(
    'Z⟦[-b-]{+X+}⟧c¶',
  )
})

test('an edit of a field becomes a comment around the field, and says so', async () => {
  const { markup, notes, copy } = await saved(docx(p('a', field('REF x', '12'))), {
    splices: [splice(1, 2, '3', { comment: 'Stale' })],
  })
  expect(markup).toBe('a⟦«·12»⟧¶')
  expect(copy.comments[0]!.text).toBe('“1” → “3”\nStale')
  expect(notes).toMatchObject([{ block: 'body:0', message: { en: expect.stringContaining('saved as a comment') } }])
})

test('characters that XML forbids are left out, with a note', async () => {
  const { texts, notes } = await saved(
    docx('a'),
    { splices: [splice(1, 1, 'b\0\x0b\ud800c', { comment: '\x01why' })] },
    { author: 'A "&" <B>' },
  )
  expect([texts, notes.length]).toEqual([['abc'], 1])
})

test.for([
  [[splice(0, 9, 'x')]],
  [[splice(2, 2, 'x')]],
  [[splice(0, 3, 'x'), splice(1, 3, 'y')]],
  [[splice(0, 0, 'x', { block: 'body:7' })]],
])('edits that do not fit the text are refused: %j', ([splices]) =>
  expect(saved(docx('a😀'), { splices })).rejects.toMatchObject({ code: 'invalid-change' }),
)

describe('a comment', () => {
  test("covers its change, and joins other authors' comments", async () => {
    const { markup, copy, receipt } = await saved(docx(p('ab', build.commented('Li', 'Theirs', 'c'))), {
      splices: [splice(0, 1, 'X', { comment: 'Ours' })],
    })
    expect(markup).toBe('⟦[-a-]{+X+}⟧b⟦c⟧¶')
    expect(copy.comments.map(({ author, text }) => `${author}: ${text}`)).toEqual(['Li: Theirs', 'Stet: Ours'])
    expect(receipt).toMatchObject({
      revisions: 2,
      comments: 1,
      changedParts: ['word/document.xml', 'word/comments.xml'],
    })
  })

  test('moves out of a note or a text box, and is dropped in a header', async () => {
    const comments = ['footnotes:0', 'body:1', 'header1:0'].map((block) => ({ block, start: 0, end: 1, text: 'Why' }))
    const { markup, notes, copy } = await saved(docx(p('a', footnote('n'), 'b', textBox('t')), build.header('h')), {
      comments,
    })
    expect(markup).toBe('a⟦¹⟧b⟦<box>t¶</box><box>t¶</box>⟧¶ / n¶ / h¶')
    expect(copy.comments.map(({ text }) => text)).toEqual(['“n”\nWhy', '“t”\nWhy'])
    expect(notes.map(({ block }) => block)).toEqual(['footnotes:0', 'body:1', 'header1:0'])
  })
})

describe('formatting', () => {
  test('is a tracked change with its children in schema order', async () => {
    const original = docx(
      p(build.run('abc', '<w:rFonts w:asciiTheme="minorHAnsi" w:hint="eastAsia"/><w:sz w:val="20"/>')),
    )
    const { xml, copy } = await saved(original, {
      formats: [{ block: 'body:0', start: 1, end: 2, format: { bold: true, font: 'Arial', highlight: 'yellow' } }],
    })
    expect(xml()).toContain(
      '<w:rFonts w:hint="eastAsia" w:ascii="Arial" w:hAnsi="Arial"/><w:b/><w:bCs/><w:sz w:val="20"/><w:highlight w:val="yellow"/><w:rPrChange',
    )
    expect(copy.textRuns('body:0').map(({ format }) => format.bold)).toEqual([undefined, true, undefined])
  })

  test("leaves another's formatting change pending", async () => {
    const original = docx(p(build.run('a', `<w:i/><w:rPrChange ${revision()}><w:rPr/></w:rPrChange>`)))
    expect(
      (await saved(original, { formats: [{ block: 'body:0', start: 0, end: 1, format: { bold: true } }] })).markup,
    ).toBe('[-a-]{+*a*+}¶')
  })
})

test.for([7, 2 ** 31 - 1])('new ids avoid a bookmark with id %i and stay below 2^31', async (id) => {
  const { xml } = await saved(
    docx(p(raw(`<w:bookmarkStart w:id="${id}" w:name="b"/><w:bookmarkEnd w:id="${id}"/>`), 'a')),
    { splices: [splice(0, 1, '')] },
  )
  expect(xml()).toContain(`<w:del w:id="${id === 7 ? 8 : 1}"`)
})

const word = TRANSITIONAL_DIALECT.w
test.for<[string, (text: string) => string, BufferEncoding?]>([
  ['another prefix', (text) => text.replace(/(<\/?|\s)w:/g, '$1ns0:').replace('xmlns:w=', 'xmlns:ns0=')],
  [
    'w bound to something else',
    (text) => text.replace(/(<\/?|\s)w:/g, '$1x:').replace('xmlns:w=', 'xmlns:w="urn:other" xmlns:x='),
  ],
  [
    'only a default namespace',
    (text) =>
      text.includes('<w:document')
        ? `<document xmlns="${word}"><body><p><r><t>abc</t></r></p></body></document>`
        : text,
  ],
  ['a prefix declared on the run', (text) => text.replace('<w:r>', '<w:r xmlns:z="urn:z"><w:rPr><z:glow/></w:rPr>')],
  [
    'Strict namespaces',
    (text) => text.replaceAll(word, STRICT_DIALECT.w).replaceAll(TRANSITIONAL_DIALECT.r, STRICT_DIALECT.r),
  ],
  ['another main part', (text) => text.replaceAll('document.xml', 'main2.xml')],
  ['an ignorable prefix that nothing uses', (text) => text.replace('<w:document', '<w:document mc:Ignorable="w14"')],
  ['UTF-16', (text) => `\ufeff${text.replace('UTF-8', 'UTF-16')}`, 'utf16le'],
])('a file with %s is edited', async ([, change, encoding]) => {
  const files = Object.entries(build.docxFiles('abc')).map(([name, text]) => [
    encoding ? name : change(name),
    Buffer.from(change(String(text)), encoding),
  ])
  const { markup, copy } = await saved(build.zip(Object.fromEntries(files)), {
    splices: [splice(1, 2, 'a w:b', { comment: 'Why' })],
  })
  expect(markup).toBe('a⟦[-b-]{+a w:b+}⟧c¶')
  expect(copy.parseRelated('comments')!.namespace).toBe(copy.stories[0].root.namespace)
})

test("a clean copy has no mark or comment of ours, and keeps other authors'", async () => {
  const original = docx(p('ab', inserted('Li', 'cd'), deleted('Li', 'e')))
  const changes = {
    splices: [splice(1, 3, 'X', { comment: 'Why' })],
    formats: [{ block: 'body:0', start: 0, end: 1, format: { bold: true } }],
  }
  const { markup, xml, receipt } = await saved(original, changes, { marks: 'clean' })
  expect(markup).toBe('*a*Xother(+d+)other(-e-)¶')
  expect(xml()).not.toContain('Stet')
  expect(receipt).toMatchObject({ revisions: 0, comments: 0, changedParts: ['word/document.xml'] })
})

test('the same changes give the same bytes, and no changes touch no part', async () => {
  const save = () => saved(docx('abc'), { splices: [splice(0, 1, 'X', { comment: 'Why' })] }, { date: new Date(0) })
  expect((await save()).bytes).toEqual((await save()).bytes)
  expect((await saved(docx('abc'), {})).receipt.changedParts).toEqual([])
})

judgeSavedCopies()
