import { z } from 'zod'
import { StetError } from '../core/errors.ts'
import type { ServiceEvent } from './events.ts'
import type { Workspace } from './workspace.ts'

/** `read` changes nothing, `edit` changes a document, and no tool may stand in for what is `person-only`. */
export type Access = 'read' | 'edit' | 'person-only'

export interface Command<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  access: Access
  input: Schema
  handler(input: z.output<Schema>, workspace: Workspace): Output | Promise<Output>
}

export function command<Schema extends z.ZodType, Output>(
  access: Access,
  input: Schema,
  handler: (input: z.output<Schema>, workspace: Workspace) => Output | Promise<Output>,
): Command<Schema, Output> {
  return { access, input, handler }
}

type Commands = Record<string, Command>
export type Input<Of extends Command> = z.input<Of['input']>
export type Output<Of extends Command> = Awaited<ReturnType<Of['handler']>>

/** A table of commands, as a host calls it. */
export interface ServiceOf<Table extends Commands> {
  call<Name extends keyof Table>(name: Name, input: Input<Table[Name]>): Promise<Output<Table[Name]>>
  subscribe(listener: (event: ServiceEvent) => void): () => void
  close(): Promise<void>
}

/** The input of a command on an open document; extend it. */
export const inSession = z.object({ session: z.string() })

export const noInput = z.object({})

/** The input of the window and of the command line passes through here. */
export async function dispatch(
  commands: Commands,
  workspace: Workspace,
  name: string,
  input: unknown,
): Promise<unknown> {
  const found = Object.hasOwn(commands, name) ? commands[name] : undefined
  if (!found)
    throw new StetError('unknown-command', { en: `There is no command ${name}.`, zh: `没有 ${name} 这个命令。` })
  try {
    return await found.handler(found.input.parse(input), workspace)
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error
    const detail = z.prettifyError(error)
    throw new StetError('bad-input', { en: `Bad input for ${name}:\n${detail}`, zh: `${name} 的输入有误：\n${detail}` })
  }
}

/** The input of a command that changes some keys of a settings group. The store validates the result. */
export function patchOf<Value>(): z.ZodType<Partial<Value>, Partial<Value>> {
  return z.custom<Partial<Value>>((patch) => typeof patch === 'object' && patch !== null)
}
