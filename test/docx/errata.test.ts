import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { errataXlsx } from '../../main/docx/errata-xlsx.ts'
import { parseXml } from '../../main/docx/xml/reader.ts'
import { toCsv } from '../../main/platform/csv.ts'

test('CSV has a byte order mark, quotes what it must, and makes no formula', () => {
  expect(
    toCsv([
      ['原文', 'a,"b"', 'two\nlines'],
      ['=1+1', '@SUM(A1)', '-2+A1', '+3*2', '-5', 4],
    ]),
  ).toBe(`\ufeff原文,"a,""b""","two\nlines"\r\n'=1+1,'@SUM(A1),'-2+A1,'+3*2,-5,4\r\n`)
})

test('every cell of the workbook is text, exactly as given', async () => {
  const rows = [
    ['位置', '原文'],
    ['1.10', '=HYPERLINK("x")'],
    [' <&> ', 'a\0b_x0041_x0042_'],
  ]
  const workbook = await JSZip.loadAsync(await errataXlsx(rows))
  const part = async (name: string) => parseXml(await workbook.file(name)!.async('nodebuffer'), name).descendants()
  const sheet = await part('xl/worksheets/sheet1.xml')
  expect(sheet.filter(({ name }) => name === '?:c').map((cell) => cell.attribute('t'))).toEqual(Array(6).fill('s'))
  expect(sheet.some(({ name }) => name === '?:f')).toBe(false)
  const strings = (await part('xl/sharedStrings.xml')).filter(({ name }) => name === '?:t')
  expect(strings.map(({ text }) => text)).toEqual([
    '位置',
    '原文',
    '1.10',
    '=HYPERLINK("x")',
    ' <&> ',
    'ab_x005F_x0041_x005F_x0042_',
  ])
})
