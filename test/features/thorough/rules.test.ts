import { expect, test } from 'vitest'
import type { Block } from '../../../main/core/block.ts'
import { Habits } from '../../../main/features/thorough/habits.ts'
import { languagesIn } from '../../../main/features/thorough/languages.ts'
import { otherNumbers, otherVerbForms } from '../../../main/features/thorough/reading/english-forms.ts'
import type { Fix } from '../../../main/features/thorough/reading/reader.ts'
import { unitsOf } from '../../../main/features/thorough/reading/units.ts'
import { hubOf } from '../../../main/features/thorough/settings.ts'

const blocks = (...texts: string[]) => texts.map((text) => ({ text }) as Block)

test('a form that the document keeps using counts against its fix, but a pasted sentence counts once', () => {
  const fix = { start: 3, end: 4, replacement: '装', habit: { start: 2, end: 4 } } as Fix
  const support = (...others: string[]) => new Habits(blocks('完成安桩工作', ...others)).supportFor('完成安桩工作', fix)
  expect(support()).toBe(0)
  expect(support('安桩之前', '负责安桩的人员', '分两次安桩')).toBeLessThan(-2)
  expect(support('安装之前', '负责安装的人员')).toBeGreaterThan(0)
  const pasted = '在天气允许的情况下完成安桩工作并且清理施工现场'
  expect(new Habits(blocks(pasted, pasted, pasted)).supportFor('完成安桩工作', fix)).toBe(0)
})

test('a stray line is not worth a model in the window', () => {
  const mostlyChinese = blocks(...Array(40).fill('本合同自双方签字之日起生效。'), 'Signed for the buyer')
  expect(languagesIn(mostlyChinese, { all: false })).toEqual(['zh'])
  expect(languagesIn(mostlyChinese, { all: true })).toEqual(['zh', 'en'])
  expect(languagesIn(blocks('12.5', 'ID'), { all: true })).toEqual([])
})

test('parts of paths, addresses and identifiers are not open to correction', () => {
  const words = unitsOf('Open usr/local or main.py, then the user’s setUp file.', 'en').filter(({ isWord }) => isWord)
  expect(words.map(({ text }) => text)).toEqual(['Open', 'or', 'then', 'the', 'user’s', 'file'])
})

test('a word’s other forms are found from any of them', () => {
  expect(otherVerbForms('stopped').sort()).toEqual(['stop', 'stopping', 'stops'])
  expect(otherVerbForms('wrote').sort()).toEqual(['write', 'writes', 'writing', 'written'])
  expect([otherNumbers('policies'), otherNumbers('criterion')]).toEqual([
    ['policy'],
    expect.arrayContaining(['criteria']),
  ])
})

test('a mirror is taken as people type it', () => {
  expect(hubOf({ mirror: ' mirror.example/ ' })).toBe('https://mirror.example')
  expect(() => hubOf({ mirror: 'ftp://mirror.example' })).toThrow(/not a web address/)
})
