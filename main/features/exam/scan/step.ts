import { z } from 'zod'
import { parseNearJson } from '../../../llm/near-json.ts'
import { jsonSchemaOf } from '../../../llm/schema.ts'
import { defineTool, runToolLoop, type LoopResult } from '../../../llm/tool-loop.ts'
import type { Message, Model } from '../../../llm/types.ts'
import { readResource } from '../../../platform/paths.ts'
import type { Ledger } from './ledger.ts'
import { readReport, reportSchema, type Report } from './reported.ts'

export const WINDOW = 3000
export const BATCH = 20
const WINDOWS_KEPT = 2
const MOST_TURNS = 8

export interface Assignment {
  /** The first open line, and the line after the worker's last. */
  from: number
  to: number
  /** The most characters of one window. */
  limit: number
  /** What went wrong in the step before. */
  notes: string[]
}

export interface Step extends Pick<LoopResult, 'usage' | 'failure'> {
  /** The lines that the model was shown whole. */
  seen: Set<number>
  /** Absent if the model never called `task_finish`. */
  reports?: Report[]
  done: boolean
}

// The schemas say what is wanted. What comes is read leniently, since one odd field must not cost twenty questions.
const READ_INPUT = jsonSchemaOf(z.object({ start: z.int().min(0), limit: z.int().min(1).max(WINDOW) }))
const FINISH_INPUT = jsonSchemaOf(z.object({ questions: z.array(reportSchema).max(BATCH), done: z.boolean() }))

function withoutOldWindows(messages: Message[]): Message[] {
  const old: Message[] = messages.filter((message) => message.role === 'tool').slice(0, -WINDOWS_KEPT)
  return messages.map((message) => (old.includes(message) ? { ...message, text: '(No longer shown.)' } : message))
}

/** The end of a window: at a line's end, and before the settled questions that follow the last open line. */
function windowEnd(ledger: Ledger, start: number, limit: number): number {
  const { file } = ledger.text
  const first = file.lineAt(start)
  const after = start + limit >= file.text.length ? ledger.sheet.lines.length : file.lineAt(start + limit)
  if (after === first) return start + limit
  let end = after
  for (let line = after - 1; ledger.open.has(first) && !ledger.open.has(line); line--)
    if (ledger.settled.get(line)?.lines[0] === line) end = line
  return file.startOf(end)
}

/** One short conversation: the model reads, then reports. Starting afresh each time keeps its context bounded. */
export async function runStep(
  model: Model,
  ledger: Ledger,
  assignment: Assignment,
  signal: AbortSignal,
): Promise<Step> {
  const { file } = ledger.text
  const { from, to, limit, notes } = assignment
  const step: Omit<Step, 'usage'> = { seen: new Set(), done: false }
  let hasRead = false

  const readFile = defineTool<{ start?: unknown; limit?: unknown }>({
    name: 'read_file',
    description: `Reads up to \`limit\` characters (at most ${WINDOW}) from the character offset \`start\`.`,
    input: READ_INPUT,
    run(input) {
      const asked = Math.max(0, Math.trunc(Number(input.start)) || 0)
      if (hasRead && asked >= file.text.length) return `The file ends at ${file.text.length}. Call task_finish.`
      // Wherever the model would begin, it is first shown the text that is still open, and at least a line of it.
      const start = hasRead ? asked : file.startOf(from)
      const least = hasRead ? 1 : Math.min(file.startOf(from + 1) - start, WINDOW)
      const end = windowEnd(ledger, start, Math.max(least, Math.min(Math.trunc(Number(input.limit)) || limit, limit)))
      hasRead = true
      for (let line = file.lineAt(start); line < ledger.sheet.lines.length && file.startOf(line + 1) <= end; line++)
        step.seen.add(line)
      const moved = start === asked ? '' : '; the unread text starts here'
      return `[characters ${start} to ${end} of ${file.text.length}${moved}]\n${file.text.slice(start, end).toWellFormed()}`
    },
  })
  const taskFinish = defineTool<{ questions?: unknown; done?: unknown }>({
    name: 'task_finish',
    description: `Reports the whole questions that you have read, at most ${BATCH}. \`done\` says that your range is finished.`,
    input: FINISH_INPUT,
    run({ questions, done }, { finish }) {
      const list: unknown = typeof questions === 'string' ? parseNearJson(questions) : (questions ?? [])
      if (!Array.isArray(list)) throw new Error('`questions` must be an array.')
      step.reports = [...(step.reports ?? []), ...list.slice(0, BATCH).map(readReport)]
      step.done = done === true
      finish()
    },
  })

  const task = `Call read_file with start=${file.startOf(from)} and limit=${limit}. Your range is characters ${file.startOf(from)} to ${file.startOf(to)} of ${file.text.length}.`
  const { usage, failure } = await runToolLoop({
    model,
    system: readResource('prompts', 'exam-scan.md'),
    messages: [{ role: 'user', text: [task, ...notes].join('\n') }],
    tools: [readFile, taskFinish],
    maxSteps: MOST_TURNS,
    stream: false,
    prepare: withoutOldWindows,
    mustCall: (_step, isRepeating) => [...(isRepeating ? [] : [readFile.name]), ...(hasRead ? [taskFinish.name] : [])],
    signal,
  })
  return { ...step, usage, failure }
}
