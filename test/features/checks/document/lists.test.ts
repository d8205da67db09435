import { expect, test } from 'vitest'
import { parseList } from '../../../../main/features/checks/document/lists.ts'

test.each([
  ['commas', '"Northwind Traders, Inc.",临川水务'],
  ['semicolons', 'Northwind Traders, Inc.;临川水务\r\n'],
  ['tabs', 'Northwind Traders, Inc.\t临川水务'],
  ['one column, and so no separator', 'Northwind Traders, Inc.\n临川水务'],
  ['a line that names the separator', 'sep=;\r\nNorthwind Traders, Inc.;临川水务'],
  ['a header', 'CLIENT NAME\r"Northwind Traders, Inc."\r临川水务'],
  [
    'a title, empty rows and other columns',
    '历年业绩;;\n;;\n序号;客户名称;备注\n1;Northwind Traders, Inc.;已结项\n\n2;临川水务',
  ],
])('a list with %s gives the names alone', (_, text) =>
  expect(parseList(text, 'names.csv')).toEqual(['Northwind Traders, Inc.', '临川水务']),
)

test('a quotation mark that never closes is refused with its line', () =>
  expect(() => parseList('Alder\n"Birch', 'names.csv')).toThrow(/names.csv.*line 2/))
