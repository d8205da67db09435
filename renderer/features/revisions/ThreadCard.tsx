import { Check, MessageSquare, Pencil, RotateCcw, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ShownPost, ShownThread } from '../../../main/core/edit/shown-thread.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Change, Where } from '../suggestions/Change.tsx'
import { decide } from '../suggestions/decide.ts'
import { Author, When } from './Byline.tsx'
import { messages } from './messages.ts'
import { PostEditor } from './PostEditor.tsx'

/** `own` is its index among this review's posts in the thread. The file's own have none, and cannot be changed. */
function Post({ card, post, own }: { card: Card; post: ShownPost; own: number | undefined }): ReactNode {
  const t = useMessages(messages)
  const [editing, setEditing] = useState(false)
  const edit = (text: string | null): Promise<number> =>
    call('comments.edit', { session: sessionId(), id: card.id, post: own!, text })
  const isRoot = card.kind === 'comment' && own === 0
  return (
    <li>
      <div className="row post-head">
        <Author author={post.author} source={post.source} />
        <When date={post.date} />
        <span className="grow" />
        {own !== undefined && !editing && (
          <>
            <IconButton icon={Pencil} label={t.edit} onClick={() => setEditing(true)} />
            <IconButton
              icon={Trash2}
              label={t.remove}
              onClick={() => (isRoot ? decide([card], 'rejected') : attempt(edit(null)))}
            />
          </>
        )}
      </div>
      {editing ? (
        <PostEditor
          name={`edit ${card.id} ${post.date}`}
          label={t.edit}
          initial={post.text}
          send={t.save}
          onSend={edit}
          onClose={() => setEditing(false)}
        />
      ) : (
        <p className="reason">{post.text.trim()}</p>
      )}
    </li>
  )
}

function Conversation({ card, thread: { posts } }: { card: Card; thread: ShownThread }): ReactNode {
  const t = useMessages(messages)
  const earlier = posts.filter(({ source }) => source === undefined).length
  const isDeleted = card.state === 'rejected'
  return (
    <>
      <ol className="posts">
        {posts.map((post, i) => (
          <Post
            key={`${i} ${post.date}`}
            card={card}
            post={post}
            own={i < earlier || isDeleted ? undefined : i - earlier}
          />
        ))}
      </ol>
      {!isDeleted && (
        <PostEditor
          name={`reply ${card.id}`}
          label={t.reply}
          placeholder={t.replyHint}
          send={t.reply}
          onSend={(text) => call('comments.reply', { session: sessionId(), id: card.id, text })}
        />
      )}
      <div className="row">
        {card.state === 'pending' ? (
          <Button icon={Check} title="A" onClick={() => decide([card], 'accepted')}>
            {t.resolve}
          </Button>
        ) : (
          <Button icon={RotateCcw} onClick={() => decide([card], 'pending')}>
            {isDeleted ? t.restore : t.reopen}
          </Button>
        )}
      </div>
    </>
  )
}

/** The inside of a card for a comment with its replies. */
export function ThreadCard({
  card,
  thread,
  isSelected,
}: {
  card: Card
  thread: ShownThread
  isSelected: boolean
}): ReactNode {
  const t = useMessages(messages)
  const [first, ...replies] = thread.posts
  return (
    <>
      <div className="row card-head">
        <MessageSquare className="category" size={14} aria-hidden />
        {isSelected ? (
          <span className="category small">{t.comment}</span>
        ) : (
          <Author author={first?.author} source={first?.source} />
        )}
        {!isSelected && replies.length > 0 && <Badge>{t.replies(replies.length)}</Badge>}
        {card.state === 'accepted' && <Badge tone="success">{t.resolved}</Badge>}
        {card.state === 'rejected' && <Badge>{t.deleted}</Badge>}
        <Where location={card.location} />
      </div>
      {isSelected && card.before + card.original + card.after !== '' && <Change card={card} />}
      {isSelected ? <Conversation card={card} thread={thread} /> : <span className="change">{first?.text.trim()}</span>}
    </>
  )
}
