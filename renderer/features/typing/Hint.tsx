import { useEffect, type ReactNode } from 'react'
import { useWording } from '../../i18n/index.ts'
import { useTyping } from './store.ts'
import './typing.css'

const SHOWN_MS = 8000

export function Hint(): ReactNode {
  const word = useWording()
  const hint = useTyping((state) => state.hint)
  useEffect(() => {
    const timer = hint ? setTimeout(() => useTyping.setState({ hint: null }), SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [hint])
  if (!hint) return null
  const style = { left: `clamp(8px, ${hint.x - 24}px, 100vw - 348px)`, top: `min(${hint.y + 8}px, 100vh - 110px)` }
  return (
    <p className="typing-hint" role="alert" style={style}>
      {word(hint.message)}
    </p>
  )
}
