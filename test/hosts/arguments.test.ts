import { expect, test } from 'vitest'
import { isCommand } from '../../scripts/arguments.mjs'
import { stet } from '../support/cli.ts'
import { tempFile, tempFolder } from '../support/service.ts'

test('every command that the help lists is kept from the window', async () => {
  const listed = (await stet(['--help'])).stdout.split('Commands:')[1]!.match(/(?<=^ {2})\S+/gm)!
  expect(listed).toContain('starter')
  expect(listed.filter((command) => !isCommand([command], tempFolder()))).toEqual([])
})

test('a file opens the window, even one whose name is a bare word', () => {
  const folder = tempFolder()
  tempFile('draft', '', folder)
  expect([[], ['draft'], ['new.docx'], ['--no-sandbox', 'a.docx']].filter((args) => isCommand(args, folder))).toEqual(
    [],
  )
  expect(isCommand(['reveiw', 'a.docx'], folder)).toBe(true)
})
