const BITS = 20
export const ROOT = 0
export const ABSENT = -1

/**
 * Numbers texts and all their beginnings, from 1 to below `Trie.CAPACITY`, so that their data can stand in typed arrays.
 * A `Map` of half a million strings takes seconds to fill.
 */
export class Trie {
  static readonly CAPACITY = 2 ** BITS + 1
  /** A hash table of each node's parent and last code unit. A node's number is its place in it. */
  private readonly keys = new Float64Array(Trie.CAPACITY)
  private size = 0

  /** The node for `parent`'s text and one more code unit, which is made if need be. */
  add(parent: number, code: number): number {
    const node = this.placeOf(parent, code)
    if (this.keys[node] !== 0) return node
    if (++this.size > 0.9 * Trie.CAPACITY) throw new Error('the word list is too long')
    this.keys[node] = keyOf(parent, code)
    return node
  }

  child(parent: number, code: number): number {
    if (parent === ABSENT) return ABSENT
    const node = this.placeOf(parent, code)
    return this.keys[node] === 0 ? ABSENT : node
  }

  find(text: string): number {
    let node = text === '' ? ABSENT : ROOT
    for (let at = 0; at < text.length && node !== ABSENT; at++) node = this.child(node, text.charCodeAt(at))
    return node
  }

  private placeOf(parent: number, code: number): number {
    const { keys } = this
    const key = keyOf(parent, code)
    let place = (Math.imul(Math.imul(parent, 0x85ebca6b) ^ code, 0x9e3779b1) >>> (32 - BITS)) + 1
    while (keys[place] !== 0 && keys[place] !== key) place = (place & (2 ** BITS - 1)) + 1
    return place
  }
}

function keyOf(parent: number, code: number): number {
  return parent * 0x10000 + code + 1
}
