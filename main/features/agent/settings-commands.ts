import { mkdir, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { command, noInput } from '../../service/command.ts'
import { allSkills, skillSettings, skillsFolder } from './installed-skills.ts'
import { mcpServersSchema } from './mcp-client.ts'
import { OutsideServers, outsideSettings } from './outside-servers.ts'
import { importSkill } from './skills.ts'
import { pythonSettings } from './tools/task.ts'

const ofSkill = z.object({ folder: z.string() })

/** Takes the map itself, or a whole settings file with the map under `mcpServers`. */
function parseServers(json: string): z.infer<typeof mcpServersSchema> {
  try {
    const given = JSON.parse(json.trim() || '{}') as { mcpServers?: unknown } | null
    return mcpServersSchema.parse(given?.mcpServers ?? given)
  } catch (error) {
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message
    throw new StetError('mcp-servers-invalid', {
      en: `The servers were not saved: ${detail}`,
      zh: `服务器配置未保存：${detail}`,
    })
  }
}

export const assistantSettingsCommands = (servers: OutsideServers) => ({
  'skills.list': command('person-only', noInput, (_input, workspace) => allSkills(workspace)),

  'skills.enable': command(
    'person-only',
    ofSkill.extend({ enabled: z.boolean() }),
    ({ folder, enabled }, workspace) => {
      const others = workspace.settings.read(skillSettings).disabled.filter((name) => name !== folder)
      workspace.settings.write(skillSettings, { disabled: enabled ? others : [...others, folder] })
      return allSkills(workspace)
    },
  ),

  'skills.import': command('person-only', z.object({ path: z.string() }), async ({ path }, workspace) => {
    await importSkill(path, skillsFolder(workspace), allSkills(workspace))
    return allSkills(workspace)
  }),

  /** A built-in skill can only be switched off. */
  'skills.delete': command('person-only', ofSkill, async ({ folder }, workspace) => {
    const skill = allSkills(workspace).find((known) => known.folder === folder && !known.builtIn)
    if (skill) await rm(dirname(skill.path), { recursive: true })
    return allSkills(workspace)
  }),

  'skills.folder': command('person-only', noInput, async (_input, workspace) => {
    await mkdir(skillsFolder(workspace), { recursive: true })
    return skillsFolder(workspace)
  }),

  'python.settings': command('person-only', z.object({ seconds: z.int().optional() }), (patch, { settings }) =>
    patch.seconds === undefined ? settings.read(pythonSettings) : settings.write(pythonSettings, patch),
  ),

  'outside.read': command('person-only', noInput, (_input, { settings }) => settings.read(outsideSettings)),

  /** Saves the servers, then connects to each and says what it offers. */
  'outside.save': command('person-only', z.object({ json: z.string() }), async ({ json }, workspace) => {
    workspace.settings.write(outsideSettings, { servers: parseServers(json) })
    await servers.close()
    const { tools, problems } = await servers.tools()
    return { tools: tools.map(({ server, name }) => ({ server, name })), problems }
  }),

  'outside.revoke': command('person-only', z.object({ fingerprint: z.string() }), ({ fingerprint }, { settings }) => {
    const approved = settings.read(outsideSettings).approved.filter((tool) => tool.fingerprint !== fingerprint)
    return settings.write(outsideSettings, { approved })
  }),
})
