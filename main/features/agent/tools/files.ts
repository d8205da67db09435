import { z } from 'zod'
import { decodeText } from '../../../platform/text.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer, takeWithin } from '../../../service/tools/tool.ts'
import { documentTool } from './tool.ts'

const path = z.string().min(1).describe('Relative to the task folder')

export const listFile = documentTool({
  access: 'read',
  description: 'Lists the task folder, which holds the files that the user added and those that you made.',
  input: z.object({
    path: z.string().default('.'),
    recursive: z.boolean().default(false),
    include_hidden: z.boolean().default(false),
  }),
  run(input, { folder, maxTokens }) {
    const all = folder.list(input.path, { recursive: input.recursive, hidden: input.include_hidden })
    return { entries: takeWithin(all, maxTokens), entryCount: all.length }
  },
})

export const readFile = documentTool({
  access: 'read',
  description: 'Reads lines of a text file in the task folder. A long file is cut: then nextLine is where to go on.',
  input: z.object({ path, start_line: integer.nullish().describe('From 1'), end_line: integer.nullish() }),
  run(input, { folder, maxTokens }) {
    const text = decodeText(folder.readBytes(input.path))
    if (text.includes('\0')) throw refusal('file-not-text', `${input.path} is not a text file. Try python_repl.`)
    const lines = text.split(/\r?\n/)
    const first = Math.max(1, input.start_line ?? 1)
    const wanted = lines.slice(first - 1, (input.end_line ?? 0) > 0 ? input.end_line! : undefined)
    const shortened = Iterator.from(wanted).map((line) =>
      line.length > maxTokens ? `${line.slice(0, maxTokens)}… [${line.length - maxTokens} more characters]` : line,
    )
    const taken = takeWithin(shortened, maxTokens)
    return {
      content: taken.join('\n'),
      totalLines: lines.length,
      ...(taken.length < wanted.length && { nextLine: first + taken.length }),
    }
  },
})

export const editFile = documentTool({
  access: 'edit',
  description: 'Writes a text file in the task folder, or appends to it. It cannot change the document.',
  input: z.object({ path, content: z.string(), append: z.boolean().default(false) }),
  async run(input, { folder }) {
    await folder.write(input.path, Buffer.from(input.content), { append: input.append })
    return { success: true }
  },
})
