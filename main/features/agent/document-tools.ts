import { join } from 'node:path'
import type { Session } from '../../service/session.ts'
import { sessionFor, type CallContext } from '../../service/tools/caller.ts'
import { inDocument, type ServiceTool, type Tool } from '../../service/tools/tool.ts'
import { TaskFolder } from './task-folder.ts'
import type { DocumentContext } from './tools/tool.ts'

export function taskFolderOf(session: Session): TaskFolder {
  return new TaskFolder(join(session.folder, 'task'))
}

function documentContext(context: CallContext, session: Session): DocumentContext {
  const { source, run, maxTokens, folder, session: own } = context.caller
  return {
    review: session.review,
    folder: folder ? new TaskFolder(folder) : taskFolderOf(own ? sessionFor(context) : session),
    maxTokens,
    apply: (changes) =>
      session.propose(
        changes.map((change) => ({ ...change, source, run, unreviewed: true })),
        { accept: true },
      ),
  }
}

/** Lets a tool that works on one document be told which. */
export function onAnyDocument(tool: Tool<DocumentContext>): ServiceTool {
  return {
    ...tool,
    input: tool.input.extend(inDocument.shape),
    async run(input, context) {
      const session = sessionFor(context, input.docId as number | undefined)
      const result = await tool.run(input, documentContext(context, session))
      return { ...result, docId: context.documents.idOf(session) }
    },
  }
}

export function onOwnDocument(tool: Tool<DocumentContext>): ServiceTool {
  return {
    ...tool,
    onlyFor: 'agent',
    run: (input, context) => tool.run(input, documentContext(context, sessionFor(context))),
  }
}
