import { z } from 'zod'
import { StetError, toProblem } from '../../core/errors.ts'
import { jsonSchemaOf, type JsonSchema } from '../../llm/schema.ts'
import type { Access } from '../../service/command.ts'
import { DocumentIds, noteCurrentDocument, type Caller } from '../../service/tools/caller.ts'
import { refusal } from '../../service/tools/refusal.ts'
import type { ServiceTool } from '../../service/tools/tool.ts'
import type { Workspace } from '../../service/workspace.ts'
import { onAnyDocument, onOwnDocument } from './document-tools.ts'
import { editDocument } from './tools/edit.ts'
import { editFile, listFile, readFile } from './tools/files.ts'
import { readDocument, readOutline } from './tools/read.ts'
import { listSuggestions } from './tools/review.ts'
import { deleteTableRows, insertTableRows } from './tools/rows.ts'
import { searchDocument } from './tools/search.ts'
import { adjustDocument, deleteDocument, generateDocument, insertBreak } from './tools/structure.ts'
import { createDocument, loadSkillContext, pythonRepl } from './tools/task.ts'

export const OWN_TOOLS = {
  read_document: onAnyDocument(readDocument),
  read_outline: onAnyDocument(readOutline),
  search_document: onAnyDocument(searchDocument),
  edit_document: onAnyDocument(editDocument),
  generate_document: onAnyDocument(generateDocument),
  delete_document: onAnyDocument(deleteDocument),
  insert_break: onAnyDocument(insertBreak),
  adjust_document: onAnyDocument(adjustDocument),
  insert_table_rows: onAnyDocument(insertTableRows),
  delete_table_rows: onAnyDocument(deleteTableRows),
  create_document: createDocument,
  list_suggestions: listSuggestions,
  load_skill_context: loadSkillContext,
  list_file: onOwnDocument(listFile),
  read_file: onOwnDocument(readFile),
  edit_file: onOwnDocument(editFile),
  python_repl: pythonRepl,
}

export interface ToolListing {
  name: string
  description: string
  inputSchema: JsonSchema
  access: Access
}

export interface ToolAnswer {
  /** JSON, whether or not the call succeeded. */
  text: string
  isError: boolean
}

/** A null is taken for "absent", but saying so in every field costs tokens and upsets some providers. */
function withoutNulls(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_key, node: { type?: unknown; anyOf?: JsonSchema[] } | null) => {
    if (Array.isArray(node?.type)) {
      const { type, ...rest } = node
      const anyOf = (type as string[]).filter((name) => name !== 'null').map((name) => ({ type: name }))
      return { ...(anyOf.length > 1 ? { anyOf } : anyOf[0]), ...rest }
    }
    if (node?.anyOf?.[1]?.type !== 'null') return node
    const { anyOf, ...rest } = node
    return { ...anyOf[0], ...rest }
  }) as JsonSchema
}

/** Every feature's tools. A model or an MCP client reaches the service only through here. */
export class Toolbox {
  private readonly workspace: Workspace
  private readonly tools: [name: string, tool: ServiceTool][]
  private readonly documents = new DocumentIds()

  constructor(workspace: Workspace, tools: Record<string, ServiceTool>) {
    this.workspace = workspace
    this.tools = Object.entries(tools)
  }

  private offeredTo(source: Caller['source']): Map<string, ServiceTool> {
    return new Map(this.tools.filter(([, { onlyFor = source }]) => onlyFor === source))
  }

  list(source: Caller['source']): ToolListing[] {
    return [...this.offeredTo(source)].map(([name, { description, input, access }]) => ({
      name,
      description,
      inputSchema: withoutNulls(jsonSchemaOf(input)),
      access,
    }))
  }

  async call(name: string, input: unknown, caller: Caller, allowed: readonly Access[]): Promise<ToolAnswer> {
    const { workspace, documents } = this
    try {
      const tool = this.offeredTo(caller.source).get(name)
      if (!tool) throw refusal('unknown-tool', `There is no tool ${name}.`)
      if (!allowed.includes(tool.access)) throw refusal('not-allowed', `${name} is not allowed here.`)
      const [parsed, context] = [tool.input.parse(input), { workspace, caller, documents }]
      if ('docId' in tool.input.shape) noteCurrentDocument(context, tool.access, parsed.docId)
      const result: { success?: boolean } = await tool.run(parsed, context)
      if (tool === createDocument) noteCurrentDocument(context, 'read', undefined)
      return { text: JSON.stringify(result), isError: result.success === false }
    } catch (thrown) {
      const error =
        thrown instanceof z.ZodError
          ? refusal('bad-input', `Bad arguments for ${name}:\n${z.prettifyError(thrown).slice(0, 2000)}`)
          : thrown
      if (!(error instanceof StetError)) console.error(error)
      const { code, message } = toProblem(error)
      return { text: JSON.stringify({ success: false, error: message.en, code }), isError: true }
    }
  }
}
