import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { blankDocument } from '../../../docx/blank.ts'
import { writeFileAtomically } from '../../../platform/files.ts'
import { sessionFor } from '../../../service/tools/caller.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { serviceTool } from '../../../service/tools/tool.ts'
import { taskFolderOf } from '../document-tools.ts'
import { enabledSkills } from '../installed-skills.ts'
import { runInFolder } from '../python.ts'
import { findSkill, skillContext } from '../skills.ts'

export const pythonSettings = { name: 'python', schema: z.object({ seconds: z.int().min(1).max(600).default(30) }) }

export const createDocument = serviceTool({
  access: 'edit',
  description: 'Opens a new, blank document. Pass the docId that it returns to the other tools.',
  input: z.object({}),
  async run(_input, { workspace, caller, documents: ids }) {
    const folder = join(workspace.host.home, 'documents')
    const path = join(folder, `Untitled ${new Date().toISOString().slice(0, 10)} ${randomUUID().slice(0, 4)}.docx`)
    await mkdir(folder, { recursive: true })
    await writeFileAtomically(path, await blankDocument())
    // The window would close a chat's own document, and its turn with it, to show the new one.
    const session = await workspace.open(path, { background: caller.source === 'agent' })
    if (caller.session) ids.makers.set(session.id, caller.session)
    return { success: true, docId: ids.idOf(session), path }
  },
})

export const loadSkillContext = serviceTool({
  onlyFor: 'agent',
  access: 'read',
  description: 'Gives the instructions of one of the skills that the system prompt lists.',
  input: z.object({ skill_name: z.string() }),
  run({ skill_name: wanted }, { workspace }) {
    const skills = enabledSkills(workspace)
    const skill = findSkill(skills, wanted)
    if (skill) return { name: skill.name, content: skillContext(skill) }
    const names = skills.map(({ name }) => name).join(', ') || 'none'
    throw refusal('skill-missing', `No enabled skill is named ${wanted}. The enabled skills are: ${names}.`)
  },
})

export const pythonRepl = serviceTool({
  onlyFor: 'agent',
  access: 'edit',
  description:
    'Runs Python 3 with the standard library only. It sees the task folder as its working directory, and has no ' +
    'network and no access to the document. Variables last between calls. Gives what was printed.',
  input: z.object({ query: z.string().describe('The code') }),
  async run({ query }, context) {
    const { workspace, caller } = context
    const { runPython, stopPython } = workspace.host
    if (!runPython) throw refusal('python-unavailable', "Python runs only in Stet's window.")
    const stop = (): void => void stopPython?.()
    caller.signal?.addEventListener('abort', stop)
    return runInFolder(runPython, taskFolderOf(sessionFor(context)), {
      owner: caller.chat ?? caller.run,
      code: query,
      maxCharacters: caller.maxTokens,
      seconds: workspace.settings.read(pythonSettings).seconds,
    }).finally(() => caller.signal?.removeEventListener('abort', stop))
  },
})
