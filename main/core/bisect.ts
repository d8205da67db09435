/** The first index below `length` that `holds` is true of, or `length`. It must be true of every later one too. */
export function firstWhere(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, Math.max(0, length)]
  while (low < high) {
    const middle = (low + high) >> 1
    if (holds(middle)) high = middle
    else low = middle + 1
  }
  return low
}
