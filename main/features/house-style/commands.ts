import { hash } from 'node:crypto'
import { z } from 'zod'
import { command, inSession, noInput } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { StyleLibrary } from './library.ts'
import { KEYS, PROPERTIES } from './properties.ts'
import type { StyleRun } from './run.ts'
import type { Sheet } from './sheet.ts'
import { ROLE_NAMES, STYLED_ROLES } from './style.ts'

const MOST_REMEMBERED = 200

/** By a hash of the file's path, so that the next draft keeps its style and a forgotten file leaves no name behind. */
const choices = {
  name: 'house-style',
  schema: z.object({ chosen: z.array(z.object({ file: z.string(), style: z.string() })).default([]) }),
}

const style = z.string().trim().min(1).max(4000)
const language = z.enum(['en', 'zh'])
const sheet = z.custom<Sheet>((value) => typeof (value as Sheet | null)?.name === 'string')

const fileOf = (workspace: Workspace, session: string): string => hash('sha256', workspace.session(session).path)

export const houseStyleCommands = (library: StyleLibrary, runOf: (session: string) => StyleRun) => ({
  'houseStyle.list': command('read', noInput, () => library.list()),

  /** The rows and columns of the form. */
  'houseStyle.fields': command('read', noInput, () => ({
    roles: STYLED_ROLES.map((role) => ({ role, name: ROLE_NAMES[role] })),
    properties: KEYS.map((key) => ({ key, name: PROPERTIES[key].name, expected: PROPERTIES[key].expected })),
  })),

  /** Throws if the style cannot be read. Gives the file behind it, which no output may replace. */
  'houseStyle.vet': command('person-only', z.object({ style }), async (input) => {
    await library.load(input.style)
    return library.pathOf(input.style)
  }),

  /** What a style says, or what is learnt from a template. */
  'houseStyle.sheet': command('person-only', z.object({ style, language }), (input) =>
    library.sheet(input.style, input.language),
  ),

  'houseStyle.yaml': command('person-only', z.object({ sheet }), (input) => library.yamlOf(input.sheet)),

  'houseStyle.keep': command('person-only', z.object({ sheet, replaces: style.optional() }), (input) =>
    library.keep(input.sheet, input.replaces),
  ),

  'houseStyle.remove': command('person-only', z.object({ style }), async (input, { settings }) => {
    await library.remove(input.style)
    settings.write(choices, { chosen: settings.read(choices).chosen.filter((choice) => choice.style !== input.style) })
  }),

  /** Resolves when the check has ended. With `remember`, the file is checked so whenever it is opened. */
  'houseStyle.check': command(
    'person-only',
    inSession.extend({ style: style.nullable(), remember: z.boolean().default(false) }),
    (input, workspace) => {
      if (input.remember) {
        const file = fileOf(workspace, input.session)
        const others = workspace.settings.read(choices).chosen.filter((choice) => choice.file !== file)
        const chosen = input.style ? [...others, { file, style: input.style }] : others
        workspace.settings.write(choices, { chosen: chosen.slice(-MOST_REMEMBERED) })
      }
      return runOf(input.session).check(input.style)
    },
  ),

  'houseStyle.resume': command('person-only', inSession, ({ session }, workspace) => {
    const file = fileOf(workspace, session)
    const chosen = workspace.settings.read(choices).chosen.find((choice) => choice.file === file)
    return chosen ? runOf(session).check(chosen.style) : runOf(session).status
  }),
})
