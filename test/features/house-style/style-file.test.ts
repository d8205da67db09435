import { expect, test } from 'vitest'
import { z } from 'zod'
import { learnStyle } from '../../../main/features/house-style/learn.ts'
import { PRESETS, StyleLibrary } from '../../../main/features/house-style/library.ts'
import { sheetOf, sheetSchema } from '../../../main/features/house-style/sheet.ts'
import { parseStyle, styleFileOf } from '../../../main/features/house-style/style-file.ts'
import type { HouseStyle } from '../../../main/features/house-style/style.ts'
import { readResource } from '../../../main/platform/paths.ts'
import { documentOf, pWith, run } from '../../support/docx.ts'
import { CENTRED, font, size, TEXT_STYLE, textIn, texts } from './fixtures.ts'

const body = (rules: string) => parseStyle(`roles:\n  body:\n    ${rules}`, 'a.yaml').roles.body

test.for([
  ['size', '12pt', ['小四', '小4号', '小四号', '12', '12 磅', '１２ｐｔ']],
  ['size', '16pt', ['三号', '3号']],
  ['first_line', '2ch', ['2 字符', '两字符', '2 characters', '2CH']],
  ['first_line', '-36pt', ['hanging 0.5in', '悬挂 1.27 厘米', '-36pt', 'hanging 1,27 cm']],
  ['line_spacing', '1.5x', ['1.5', '1.5 倍行距', '1.5 lines']],
  ['line_spacing', '28pt', ['固定值 28 磅', 'exactly 28pt', '28磅']],
  ['space_before', '0.5line', ['0.5 行', '.5 lines']],
  ['alignment', 'center', ['居中', 'Centre', 'centered']],
  ['bold', 'true', ['yes', '是', 'True', '加粗']],
] as const)('%s reads as %s however it is spelt', ([key, value, spellings]) => {
  for (const spelling of spellings) expect(body(`${key}: ${spelling}`), spelling).toEqual({ [key]: [value] })
})

test('keys may be spelt as people do, and several values may be allowed', () => {
  const { roles } = parseStyle(
    'Roles:\r\n\tHeading 1:\r\n\t\tEast-Asian-Font: 黑体，微软雅黑\r\n\t\tcolour: 黑色',
    'a.yaml',
  )
  expect(roles).toEqual({ heading1: { east_asian_font: ['黑体', '微软雅黑'], color: ['#000000'] } })
})

test.for([
  ['roles:\n  body:\n    size: 小九', /line 3: “size” must be a size/],
  ['roles:\n  body:\n    first_line: 2', /line 3: “first_line” must be a length/],
  ['roles:\n  body:\n    line_spacing: 28', /line 3: .*a height, such as 20pt/],
  ['roles:\n  body:\n    color: #FF0000', /line 3: .*in quotes/],
  ['roles:\n  body:\n    szie: 12', /line 3: Unknown key “szie”. Did you mean “size”/],
  ['name: a\nroles:\n  bodytext: {}', /line 3: Unknown key “bodytext”/],
  ['roles:\n  body: 小四', /line 2: “body” must hold keys/],
  ['roles:\n  body:\n    size：小四', /line 3: .*full-width/],
  ['paper: A9', /line 1: “paper” must be one of A3/],
  ['name: a\nmargins: {top: 25}', /line 2: .*with its unit/],
  ['roles: [', /line 1: This is not valid YAML/],
  ['', /asks for nothing/],
] as const)('%j is refused with its line', ([yaml, message]) => {
  expect(() => parseStyle(yaml, 'a.yaml')).toThrow(message)
})

test.for(PRESETS)('%s says the same after it has been through the form, in either language', async (id) => {
  const style = (await new StyleLibrary('').load(id)) as HouseStyle
  for (const language of ['en', 'zh'] as const) {
    const again = parseStyle(styleFileOf(sheetOf(style, language)), 'a.yaml')
    expect(again.roles).toEqual(style.roles)
    expect(sheetOf(again, language)).toEqual(sheetOf(style, language))
  }
})

test('a mistake in the form names its field', () => {
  expect(() => styleFileOf({ name: 'a', roles: { note: { size: 'big', font: '' } } })).toThrow(
    'Notes: the size must be',
  )
})

test('a template teaches what most of each role does, and not its instructions in red', async () => {
  const chapter = pWith(`<w:pStyle w:val="Heading1"/>${CENTRED}`, run('第一章 绪论', font('黑体') + size(16)))
  const instructions = Array.from({ length: 4 }, () => textIn(`<w:color w:val="FF0000"/>${size(9)}`))
  const style = learnStyle(await documentOf(TEXT_STYLE, chapter, ...instructions, ...texts(2), textIn(size(14))), 'A')
  expect(sheetOf(style, 'zh')).toMatchObject({
    paper: 'A4',
    margins: { top: '2.54 cm' },
    roles: {
      heading1: { east_asian_font: '黑体', size: '三号', alignment: '居中' },
      body: { east_asian_font: '宋体', size: '小四', first_line: '2 字符', line_spacing: '1.5 倍', color: '黑色' },
    },
  })
})

test('the published schema is the one that is enforced', () => {
  const schema = z.toJSONSchema(sheetSchema, { io: 'input', reused: 'ref' })
  expect(JSON.parse(readResource('house-styles', 'schema.json'))).toEqual(schema)
})
