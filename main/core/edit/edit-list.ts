import { z } from 'zod'
import { touchesLocked } from '../block.ts'
import type { DocumentSource } from '../document.ts'
import { StetError } from '../errors.ts'
import { noChanges, type Changes } from './changes.ts'

const editList = z.array(
  z.object({
    paragraph: z.string(),
    start: z.int().nonnegative(),
    end: z.int().nonnegative(),
    replacement: z.string().nullable(),
    comment: z.string().nullish(),
  }),
)

function refuse(position: number, en: string, zh: string): never {
  throw new StetError('bad-edit', {
    en: `Edit ${position} ${en}. Nothing was written.`,
    zh: `第 ${position} 项修改${zh}。未写入任何文件。`,
  })
}

function parse(json: string): z.infer<typeof editList> {
  try {
    return editList.parse(JSON.parse(json))
  } catch (error) {
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message
    throw new StetError('bad-edit-list', {
      en: `The edits must be a JSON array of {"paragraph", "start", "end", "replacement"}.\n${detail}`,
      zh: `修改列表必须是由 {"paragraph", "start", "end", "replacement"} 组成的 JSON 数组。\n${detail}`,
    })
  }
}

/** Edits given by their offsets in the original text, as `stet apply` takes them. One bad edit refuses them all. */
export function changesFromEditList(source: DocumentSource, json: string): Changes {
  const changes = noChanges()
  const edits = parse(json).map((edit, i) => {
    const { paragraph, start, end } = edit
    const block =
      source.block(paragraph) ??
      refuse(i + 1, `names ${paragraph}, which is no paragraph of this file`, `指向的段落 ${paragraph} 不存在`)
    const { length } = block.text
    if (start > end || end > length) {
      refuse(
        i + 1,
        `has the range ${start} to ${end}, but ${paragraph} runs from 0 to ${length}`,
        `的范围 ${start} 至 ${end} 无效，${paragraph} 的长度为 ${length}`,
      )
    }
    if ([start, end].some((offset) => (block.text.codePointAt(offset - 1) ?? 0) > 0xffff)) {
      refuse(
        i + 1,
        `cuts a character of ${paragraph} in half (a surrogate pair)`,
        `切开了 ${paragraph} 中的一个字符（代理对）`,
      )
    }
    return { ...edit, block, position: i + 1 }
  })

  let previous: (typeof edits)[number] | undefined
  for (const edit of edits.sort((a, b) => a.block.index - b.block.index || a.start - b.start || a.end - b.end)) {
    const { block, start, end, replacement, comment, position } = edit
    const place = { block: block.id, start, end }
    if (replacement === null || replacement === block.text.slice(start, end)) {
      if (comment) changes.comments.push({ ...place, text: comment })
      continue
    }
    if (touchesLocked(block, edit)) {
      refuse(
        position,
        `touches locked text in ${block.id} (a field or a bound control)`,
        `涉及 ${block.id} 中被锁定的文字（域或绑定的控件）`,
      )
    }
    if (previous?.block === block && start < previous.end) {
      refuse(
        position,
        `overlaps edit ${previous.position} in ${block.id}`,
        `与第 ${previous.position} 项修改在 ${block.id} 中重叠`,
      )
    }
    changes.splices.push({
      ...place,
      insert: replacement ? [{ text: replacement }] : [],
      comment: comment || undefined,
    })
    previous = edit
  }
  return changes
}
