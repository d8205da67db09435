import { join } from 'node:path'
import { z } from 'zod'
import { resourcePath } from '../../platform/paths.ts'
import type { Workspace } from '../../service/workspace.ts'
import { skillsIn, type Skill } from './skills.ts'

export const skillSettings = { name: 'skills', schema: z.object({ disabled: z.array(z.string()).default([]) }) }

export function skillsFolder({ host }: Workspace): string {
  return join(host.home, 'skills')
}

export function allSkills(workspace: Workspace): (Skill & { enabled: boolean })[] {
  const { disabled } = workspace.settings.read(skillSettings)
  const skills = [...skillsIn(resourcePath('skills'), true), ...skillsIn(skillsFolder(workspace), false)]
  return skills.map((skill) => ({ ...skill, enabled: !disabled.includes(skill.folder) }))
}

export function enabledSkills(workspace: Workspace): Skill[] {
  return allSkills(workspace).filter(({ enabled }) => enabled)
}
