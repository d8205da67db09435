import type { Block, Place } from '../../core/block.ts'
import { anchorAt } from '../../core/edit/anchor.ts'
import { isThread } from '../../core/edit/others.ts'
import type { ThreadOp } from '../../core/edit/shown-thread.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import { StetError } from '../../core/errors.ts'
import { wallTime } from '../../core/thread.ts'
import { withoutForbidden } from '../../docx/xml/text.ts'
import type { Session } from '../../service/session.ts'

/** Who speaks: the person, or an agent in one of its runs. */
export interface Speaker {
  source: string
  run?: string
}

const LONGEST_COMMENT = 20_000

function vetted(given: string): string {
  const text = withoutForbidden(given).replace(/\r\n?/g, '\n').trim()
  if (text && text.length <= LONGEST_COMMENT) return text
  throw new StetError(
    'bad-comment',
    text
      ? {
          en: `A comment may have ${LONGEST_COMMENT} characters, and this has ${text.length}.`,
          zh: `批注最多 ${LONGEST_COMMENT} 个字符，当前有 ${text.length} 个。`,
        }
      : { en: 'The comment is empty.', zh: '批注内容不能为空。' },
  )
}

/** `places` is one for each paragraph, in the offsets of the blocks that `read` gives. */
export function addComment(
  session: Session,
  places: readonly Place[],
  read: (id: string) => Block | undefined,
  said: string,
  speaker: Speaker,
): Suggestion {
  const text = vetted(said)
  const { review } = session
  const [first, ...rest] = places.flatMap((place) => {
    const block = review.block(place.block) && read(place.block)
    return block && place.start <= place.end && place.end <= block.text.length ? { block, place } : []
  })
  if (!first)
    throw new StetError('comment-misplaced', {
      en: 'That text is no longer there. Select it again.',
      zh: '所选文字已不存在，请重新选择。',
    })
  const { block, place } = first
  if (block.story === 'header' || block.story === 'footer')
    throw new StetError('comment-misplaced', {
      en: 'Word allows no comment in a header or footer.',
      zh: 'Word 不支持在页眉或页脚中添加批注。',
    })
  const last = rest.findLast(
    (other) => other.block.part === block.part && other.block.index > block.index && !other.block.inTextBox,
  )
  const end = last && review.placeOf({ id: 0, op: { kind: 'remark', anchor: anchorAt(last.block, last.place) } }).end
  const op: ThreadOp = {
    kind: 'comment',
    anchor: anchorAt(block, place),
    ...(last && { reach: { blocks: last.block.index - block.index, end: end! } }),
    posts: [{ text, date: wallTime(), source: speaker.source }],
    resolved: false,
  }
  const seen = { text: block.text, start: place.start, end: place.end }
  return session.write([{ op, seen, reason: text, category: 'format', ...speaker }])[0]!
}

/** One undo step. A thread of this review's own goes with its first comment. */
function change(
  session: Session,
  id: number,
  posts: (op: ThreadOp) => ThreadOp['posts'] | 'deleted',
  reopens = false,
): Suggestion {
  const [changed] = session.decisions.step([id], (suggestion) => {
    const { op, decision } = suggestion
    if (!isThread(op) || decision === 'rejected') return null
    const next = posts(op)
    if (next === 'deleted') return { ...suggestion, decision: 'rejected' }
    const reason = op.kind === 'comment' ? next[0]!.text : suggestion.reason
    return {
      ...suggestion,
      reason,
      op: { ...op, posts: next, resolved: op.resolved && !reopens },
      decision: 'accepted',
    }
  })
  if (changed) return changed
  throw new StetError('thread-missing', { en: 'That comment no longer exists.', zh: '该批注已不存在。' })
}

/** A person's reply opens a resolved thread again. */
export function reply(session: Session, id: number, said: string, { source }: Speaker, reopens: boolean): Suggestion {
  const post = { text: vetted(said), date: wallTime(), source }
  return change(session, id, ({ posts }) => [...posts, post], reopens)
}

/** `index` counts the posts of this review in the thread. Null deletes the post. */
export function editPost(session: Session, id: number, index: number, said: string | null): Suggestion {
  const text = said === null ? null : vetted(said)
  return change(session, id, ({ kind, posts }) => {
    if (text === null) return kind === 'comment' && index === 0 ? 'deleted' : posts.filter((_, i) => i !== index)
    return posts.map((post, i) => (i === index ? { ...post, text } : post))
  })
}
