import { expect, test } from 'vitest'
import { headingsOf, locationsOf } from '../../main/core/location.ts'
import { documentOf, footnote, heading, item, list, p } from '../support/docx.ts'

test('a paragraph is located by its heading and its whole clause number', async () => {
  const levels = list(1, ['decimal', '%1.'], ['decimal', '%1.%2'], ['lowerLetter', '(%3)'])
  const { blocks } = await documentOf(
    levels,
    heading(1, 'Fees'),
    item(1, 0, 'a'),
    item(1, 1, 'b'),
    item(1, 2, 'c'),
    item(1, 2, 'd', footnote('note')),
  )
  const locations = locationsOf(blocks)
  expect(locations.slice(1, 5).map(({ heading: title, clause }) => `${title} ${clause}`)).toEqual([
    'Fees 1',
    'Fees 1.1',
    'Fees 1.1(a)',
    'Fees 1.1(b)',
  ])
  expect(locations.at(-1)).toEqual({ story: 'footnotes', heading: 'Fees', clause: '1.1(b)' })
})

test('a file with no heading styles gets its typed chapters, and a measure is no clause', async () => {
  const { blocks } = await documentOf(
    p('第一章 总则\t1'),
    p('第一章 总则'),
    p('第三条 本办法适用于全体员工。'),
    p('3.5 m is the height.'),
  )
  expect(headingsOf(blocks).map(({ block }) => block)).toEqual(['body:1'])
  expect(
    locationsOf(blocks)
      .slice(2)
      .map(({ clause }) => clause),
  ).toEqual(['第三条', undefined])
})

const titlesOf = async (...content: Parameters<typeof documentOf>) =>
  headingsOf((await documentOf(...content)).blocks).map(({ level, title }) => `${level} ${title}`)

test('a contract’s numbered clauses are its outline, and its lists are not', async () => {
  const chinese = ['第一条 标的', '货物如下：', '1. 桌子', '2. 椅子', '第二条 价款', '共一万元。']
  expect(await titlesOf(heading(1, '采购合同'), ...chinese)).toEqual(['1 采购合同', '2 第一条 标的', '2 第二条 价款'])
  const levels = list(1, ['decimal', '%1.'], ['decimal', '%1.%2'])
  const clauses = [
    item(1, 0, 'Fees'),
    item(1, 1, 'Late Payment. Interest runs on all that is overdue.'),
    item(1, 1, 'Taxes. They are extra.'),
    item(1, 0, 'Term'),
    item(1, 1, 'It lasts a year.'),
  ]
  expect(await titlesOf(levels, ...clauses)).toEqual(['1 1. Fees', '2 1.1 Late Payment', '2 1.2 Taxes', '1 2. Term'])
})

test('a typed article stands beside its styled fellows, and a typed contents list is left out', async () => {
  const styled = ['ARTICLE I Name', 'ARTICLE II Dues', 'ARTICLE III Votes'].map((text) => heading(1, text))
  expect((await titlesOf(...styled, 'ARTICLE IV insurance', 'We buy it.')).at(-1)).toBe('1 ARTICLE IV insurance')
  const body = ['一、收集', '我们收集信息。', '二、保存', '我们保存信息。']
  expect(await titlesOf('一、收集', '二、保存', ...body)).toEqual(['1 一、收集', '1 二、保存'])
})
