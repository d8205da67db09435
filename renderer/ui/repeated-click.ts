import type { MouseEvent } from 'react'

/** A click may put another button under the pointer, which the second click of a double-click would then press. */
export function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return
  event.preventDefault()
  event.stopPropagation()
}
