import type { MouseEvent } from 'react'

/** After a decision the next card slides under the pointer, where the second click of a double-click would decide it. */
export function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return
  event.preventDefault()
  event.stopPropagation()
}
