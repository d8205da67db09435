import { expect, test } from 'vitest'
import { Review } from '../../../main/core/edit/review.ts'
import { StyleLibrary } from '../../../main/features/house-style/library.ts'
import { readRoles } from '../../../main/features/house-style/roles.ts'
import { judgeSavedCopies } from '../../docx/saved.ts'
import * as build from '../../support/docx.ts'
import { CENTRED, EN, font, size, text, TEXT_STYLE, textIn, texts, ZH } from './fixtures.ts'
import { checked } from './support.ts'

const { bold, heading, p, pWith, run } = build
const preset = (id: string) => new StyleLibrary('').load(id)
const own = async (...content: build.Content[]) => (await checked('own', TEXT_STYLE, ...content, ...texts(9))).findings

test('roles come from styles, numbers and looks', async () => {
  const roles: [string, build.Content][] = [
    ['title', pWith(CENTRED, run('供水管网改造方案', size(22)))],
    ['cover', pWith(CENTRED, '园区管理处')],
    ['heading1', p('一、项目概况')],
    ['body', text()],
    ['heading2', p('（一）建设内容')],
    ['body', text()],
    ['list', p('（1）更换老旧管道；')],
    ['figure', p(build.picture())],
    ['caption', pWith(CENTRED, '图1 管网示意图')],
    ['body', text('', '图1所示的管网建于二十年前，已多处渗漏，必须尽快更换。')],
    ['equation', p(build.equation('x'), '(1)')],
    ['code', p(run('open(valve)', font('Consolas')))],
    ['table', build.table(['管径'])],
    ['empty', p()],
    ['signature', pWith('<w:jc w:val="right"/>', '2024年3月1日')],
    ['heading1', heading(1, '参考文献')],
    ['reference', p('[1] 王明. 给水工程[M]. 北京: 建工出版社, 2010.')],
  ]
  const document = await build.documentOf(TEXT_STYLE, ...roles.map(([, content]) => content))
  expect(readRoles(new Review(document)).flow.map(({ role }) => role)).toEqual(roles.map(([role]) => role))
})

test('what strays from the file’s own formats is found, and mended by taking the stray property off', async () => {
  const { findings, xml } = await checked(
    'own',
    TEXT_STYLE,
    textIn(size(10.5)),
    textIn('<w:rFonts w:eastAsia="仿宋"/>'),
    textIn('<w:color w:val="333333"/>'),
    text('<w:ind w:firstLineChars="0" w:firstLine="0"/>'),
    text('<w:spacing w:line="400" w:lineRule="exact"/>'),
    text('<w:spacing w:beforeLines="100" w:before="312"/>'),
    text(CENTRED),
    ...texts(9),
  )
  expect(findings).toEqual([
    '0: Body text: size is 五号, not 小四',
    '1: Body text: Chinese font is 仿宋, not 宋体',
    '2: Body text: colour is #333333, not black',
    '3: Body text: first-line indent should be 2 characters',
    '4: Body text: line spacing should be 1.5 lines',
    '5: Body text: space before should be 0 pt',
    '6: Body text: alignment is centred, not left',
  ])
  expect(xml().replace(/<w:(.PrChange).*?<\/w:\1>/g, '')).not.toMatch(/<w:(sz|rFonts|color|ind|spacing|jc) /)
})

test.for<[string, build.Content[]]>([
  [
    'emphasis',
    [
      text(
        '',
        run('注意', `<w:b/>${size(14)}`),
        run('重点', '<w:rFonts w:eastAsia="黑体"/>'),
        run('警告', '<w:color w:val="FF0000"/>'),
        ZH,
      ),
    ],
  ],
  ['a bold or red paragraph', [textIn('<w:b/>'), textIn('<w:color w:val="FF0000"/>')]],
  [
    'code and superscripts',
    [
      text(
        '',
        ZH,
        run('open()', font('Consolas') + size(9)),
        run('12', `<w:vertAlign w:val="superscript"/>${size(8)}`),
      ),
    ],
  ],
  ['another name for the same font', [textIn('<w:rFonts w:eastAsia="SimSun"/>')]],
  ['a font that no character shows', [textIn('<w:rFonts w:ascii="Arial"/>')]],
  ['two characters that are measured, not counted', [text('<w:ind w:firstLineChars="0" w:firstLine="480"/>')]],
  [
    'a cover',
    [pWith(CENTRED, run('投标文件', size(36))), p(), p(), p(), p(), pWith(CENTRED, run('某某公司', font('楷体')))],
  ],
  ['a quotation', [text(), text('<w:ind w:left="720" w:right="720"/>')]],
  [
    'a style of the author’s own',
    [build.style('Aside', 'Aside', `<w:rPr>${size(9)}</w:rPr>`), text(), build.styled('Aside', ZH)],
  ],
  ['the line of a picture', [text(), text('<w:spacing w:line="240" w:lineRule="auto"/>', ZH, build.picture())]],
])('%s is left alone', async ([, content]) => {
  expect(await own(...content)).toEqual([])
})

test('typed spaces become an indent in one fix', async () => {
  const { findings, copy } = await checked(
    'own',
    TEXT_STYLE,
    text('<w:ind w:firstLineChars="0" w:firstLine="0"/>', `　　${ZH}`),
    ...texts(5),
  )
  expect(findings).toEqual(['0: Spaces or tabs are typed in place of an indent'])
  expect([copy.blocks[0]!.text, copy.paragraphFormat('body:0').charactersFirstLine]).toEqual([ZH, 2])
})

test('a skipped level is closed up with those under it, and a bold line is given its style', async () => {
  const under = (line: build.Content) => [line, text()]
  const { findings, copy } = await checked(
    'own',
    TEXT_STYLE,
    ...[
      heading(1, '1 概述'),
      heading(2, '1.1 背景'),
      text('', bold('1.2 目标')),
      heading(1, '2 方案'),
      heading(3, '管道'),
      heading(4, '材料'),
    ].flatMap(under),
  )
  expect(findings).toEqual([
    '4: Headings have no heading style',
    '8: Headings skip a level',
    '10: Headings skip a level',
  ])
  expect(copy.blocks.flatMap(({ headingLevel }) => headingLevel ?? [])).toEqual([1, 2, 2, 1, 2, 3])
  expect(copy.block('body:4')!.styleName).toBe('heading 2')
})

test('empty paragraphs go, and a chapter that they pushed to a new page keeps it', async () => {
  const empties = (count: number) => Array.from({ length: count }, () => p())
  const { findings, copy } = await checked(
    'own',
    TEXT_STYLE,
    text(),
    ...empties(7),
    heading(1, '2 方案'),
    build.table(['a']),
    ...empties(3),
    text(),
  )
  expect(findings).toHaveLength(3)
  expect(copy.blocks.map((block) => block.text)).toEqual([ZH, '2 方案', 'a', '', ZH])
  expect(copy.paragraphFormat('body:1').pageBreakBefore).toBe(true)
})

test('a caption on the wrong side gets a remark', async () => {
  const figure = (n: number) => [p(build.picture()), p(`图${n} 示意`), text()]
  expect(await own(text(), p('图1 示意'), p(build.picture()), text(), ...figure(2), ...figure(3))).toEqual([
    '1: Figure captions belong below the figure',
  ])
})

test('an official document is held to GB/T 9704, its letterhead and address aside', async () => {
  const fangsong = '<w:rFonts w:eastAsia="仿宋_GB2312"/>' + size(16)
  const { findings, copy } = await checked(
    await preset('gb9704'),
    pWith(CENTRED, run('某某市人民政府文件', `<w:color w:val="FF0000"/>${size(36)}`)),
    pWith(CENTRED, run('关于改造供水管网的通知', font('黑体') + size(22))),
    p(run('各区人民政府：', fangsong)),
    pWith('<w:ind w:firstLineChars="200"/>', run(ZH, fangsong)),
    p(run('一、工作目标', fangsong)),
    pWith('<w:ind w:firstLineChars="200"/>', run(ZH, font('宋体') + size(16))),
  )
  expect(findings).toEqual([
    expect.stringMatching(/^0: Margins: top is 2.54 cm, not 3.7 cm/),
    '1: Title: Chinese font is 黑体, not 方正小标宋简体',
    '4: Level 1 headings: Chinese font is 仿宋_GB2312, not 黑体',
    '5: Body text: Chinese font is 宋体, not 仿宋_GB2312',
  ])
  expect(copy.margins().left).toBeCloseTo(79.35, 1)
})

test.for([
  ['thesis-zh', '[1] 王明, 李华, 张伟, 等. 管网漏损分析[J]. 给水排水, 2019, 45(3): 12-16.', []],
  ['thesis-zh', '[1] 王明. 管网漏损分析. 给水排水, 2019.', ['type code']],
  ['thesis-zh', '[1] 王明, 李华, 张伟, 赵强. 管网漏损分析[J]. 给水排水, 2019.', ['volume', 'three authors']],
  ['thesis-zh', '[1] 王明. 管网漏损分析[EB/OL]. https://example.com/a.', ['date of access']],
  ['apa', 'Reed, A., & Stone, B. (2019). Leaks and mains. Water, 4(2), 1–9. https://doi.org/10.1/a', []],
  ['apa', 'Reed, A., and Stone, B. (2019). Leaks and mains. Water, 4, 1–9. doi:10.1/a', ['“and”', 'DOI']],
  ['apa', 'Reed, A. Leaks and mains. Water, 2019, 4, 1–9.', ['date in brackets']],
] as const)('under %s, %s', async ([id, entry, faults]) => {
  const { findings } = await checked(await preset(id), p(id === 'apa' ? EN : ZH), heading(1, 'References'), p(entry))
  expect(findings.filter((finding) => /\((?:APA|GB\/T 7714)\)/.test(finding))).toEqual(
    faults.map((fault) => expect.stringContaining(fault)),
  )
})

judgeSavedCopies()
