const COLOURS = 6
const order = new Map<string, number>()

/** One colour for each author, on cards and pages alike. The name is always shown too. */
export function authorColour(author: string): string {
  return `var(--author-${order.getOrInsert(author, order.size) % COLOURS})`
}

export function forgetAuthors(): void {
  order.clear()
}
