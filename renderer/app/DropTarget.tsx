import { FileDown } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { pathOf } from '../api/index.ts'
import { compareDropped } from '../features/compare/store.ts'
import { useMessages } from '../i18n/index.ts'
import { messages } from './messages.ts'
import { openFile } from './session.ts'

/** The whole window takes a dropped file, or two to compare. */
export function DropTarget(): ReactNode {
  const t = useMessages(messages)
  const [isOver, setIsOver] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        handle(event)
      }
      window.addEventListener(type, listener, listening)
    }
    onFiles('dragover', () => setIsOver(true))
    onFiles('dragleave', (event) => setIsOver(event.relatedTarget !== null))
    onFiles('drop', (event) => {
      setIsOver(false)
      const [first, second, third] = Array.from(event.dataTransfer?.files ?? [], (file) => pathOf(file))
      if (first && second && !third) compareDropped([first, second])
      else if (first) openFile(first)
    })
    return () => listening.abort()
  }, [])

  if (!isOver) return null
  return (
    <div className="drop-overlay">
      <FileDown size={40} strokeWidth={1.5} aria-hidden />
      {t.dropHere}
    </div>
  )
}
