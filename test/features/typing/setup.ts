import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { docx, type Content } from '../../support/docx.ts'
import { startService, tempFolder } from '../../support/service.ts'

/** An open document, and a keyboard for it. */
export async function typingIn(...content: Content[]) {
  const path = join(tempFolder(), 'letter.docx')
  const original = docx(...content)
  writeFileSync(path, original)
  const started = startService()
  const { service, workspace } = started
  const { id: session } = await service.call('document.open', { path })
  const { review } = workspace.session(session)
  /** `at(2, 5)` is offset 5 of body:2. */
  const at = (where: number | string, offset: number) => {
    const block = typeof where === 'string' ? where : `body:${where}`
    const { length } = review.block(block)?.text ?? ''
    return { block, offset: offset < 0 ? length + 1 + offset : offset, length }
  }
  type Caret = ReturnType<typeof at>
  let bursts = 0
  const type = (from: Caret, text: string, { to = from, ...more }: { to?: Caret; [key: string]: unknown } = {}) =>
    service.call('typing.type', { session, from, to, text, burst: ++bursts, ...more })
  const texts = () => review.blocks().map(({ text }) => text.replaceAll('\u2029', '¶'))
  return { ...started, path, original, session, review, at, type, texts }
}
