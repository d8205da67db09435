import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { zip } from '../../support/docx.ts'
import { startService, tempFile } from '../../support/service.ts'

const SKILL = '---\nname: House Style\ndescription: >\n  Our rules:\n  short ones.\n---\nBe brief.'

function setUp() {
  const { service, features, home } = startService()
  const load = async (skill_name: string) => {
    const caller = { source: 'agent', run: '', maxTokens: 1000 } as const
    const { text, isError } = await features.agent.toolbox.call('load_skill_context', { skill_name }, caller, ['read'])
    if (isError) throw Object.assign(new Error(text), JSON.parse(text))
    return JSON.parse(text)
  }
  const add = (files: Record<string, string>, name = 'pack.zip') =>
    service.call('skills.import', { path: tempFile(name, zip(files)) })
  return { service, home, load, add }
}

test('the built-in skills start enabled, and can be switched off but not deleted', async () => {
  const { service, load } = setUp()
  const skills = await service.call('skills.delete', { folder: 'plain-language' })
  expect(skills.map(({ name, enabled }) => [name, enabled])).toEqual([
    ['bid-response', true],
    ['contract-review', true],
    ['plain-language', true],
  ])
  expect(await load('Plain-Language')).toMatchObject({ content: expect.stringMatching(/^# Plain language/) })
  await service.call('skills.enable', { folder: 'plain-language', enabled: false })
  await expect(load('plain-language')).rejects.toThrow(/enabled skills are: bid-response, contract-review\./)
})

test('an imported skill loads by name or folder, with its other Markdown files in path order', async () => {
  const { service, add, load } = setUp()
  const skills = await add({
    'x/house/skill.md': SKILL,
    'x/house/z.md': 'Z',
    'x/house/a/b.md': 'B',
    'x/house/run.py': 'no',
    'x/other.md': 'no',
  })
  expect(skills.at(-1)).toMatchObject({
    name: 'House Style',
    folder: 'house',
    description: 'Our rules: short ones.',
    builtIn: false,
  })
  expect(await load('HOUSE')).toEqual({ name: 'House Style', content: 'Be brief.\n\n# a/b.md\n\nB\n\n# z.md\n\nZ' })
  expect((await add({ 'SKILL.md': 'No front matter.' })).at(-1)).toMatchObject({ name: 'pack', folder: 'pack' })
  await expect(add({ 'other/SKILL.md': SKILL })).rejects.toThrow(/already a skill/)
  expect(await service.call('skills.delete', { folder: 'house' })).toHaveLength(4)
})

test.each([
  [{ 'a/SKILL.md': SKILL, 'b/SKILL.md': SKILL }, /exactly one SKILL.md, and holds 2/],
  [{ 'a/README.md': '' }, /holds 0/],
  [{ 'a/SKILL.md': SKILL, 'a/../../escaped.md': '' }, /would leave/],
  [{ 'plain-language/SKILL.md': '' }, /already a skill/],
])('a bad zip is refused and leaves nothing: %#', async (files, cause) => {
  const { add, home } = setUp()
  await expect(add(files)).rejects.toThrow(cause)
  expect(readdirSync(home).filter((name) => /skills|escaped/.test(name))).toEqual([])
})
