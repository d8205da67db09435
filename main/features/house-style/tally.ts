/** Weighs values. Those that are `same` as one another count together, under the heaviest of them. */
export class Tally {
  total = 0
  private readonly weights = new Map<string, number>()

  add(value: string, weight = 1): void {
    this.weights.set(value, (this.weights.get(value) ?? 0) + weight)
    this.total += weight
  }

  /** The heaviest first. */
  ranked(same: (a: string, b: string) => boolean = (a, b) => a === b): { value: string; weight: number }[] {
    const groups: { value: string; weight: number }[] = []
    for (const [value, weight] of [...this.weights].sort((a, b) => b[1] - a[1])) {
      const group = groups.find((other) => same(other.value, value))
      if (group) group.weight += weight
      else groups.push({ value, weight })
    }
    return groups.sort((a, b) => b.weight - a.weight)
  }

  get heaviest(): string | undefined {
    let best: [string, number] | undefined
    for (const entry of this.weights) if (!best || entry[1] > best[1]) best = entry
    return best?.[0]
  }
}

export function tallyOf(values: Iterable<string | undefined>): Tally {
  const tally = new Tally()
  for (const value of values) if (value !== undefined) tally.add(value)
  return tally
}
