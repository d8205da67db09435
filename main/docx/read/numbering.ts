import type { Block } from '../../core/block.ts'
import type { XmlElement } from '../xml/element.ts'
import { formatNumber } from './number-format.ts'
import { isOn, wholeNumber } from './properties.ts'
import type { ListProperties } from './story.ts'
import type { Styles } from './styles.ts'
import { symbolText } from '../../core/text/symbols.ts'

export interface ListLevel {
  element: XmlElement
  start: number
  format: string | undefined
  pattern: string
  legal: boolean
  /** The deepest level, from 1, whose items restart this one. 0 is never. */
  restartAfter: number | undefined
  styleId: string | undefined
}

interface List {
  /** Lists of one abstract definition count together, unless one restarts. */
  definition: string
  levels: (ListLevel | undefined)[]
  startOverrides: Map<number, number>
}

const LEVELS = 9

function readLevel(element: XmlElement): ListLevel {
  const format =
    element.value('w:numFmt') ?? element.child('mc:AlternateContent')?.child('mc:Fallback')?.value('w:numFmt')
  const pattern = (element.value('w:lvlText') ?? '').slice(0, 255)
  const font = element.child('w:rPr')?.child('w:rFonts')?.attribute('w:ascii')
  return {
    element,
    start: wholeNumber(element.value('w:start')) ?? 0,
    format,
    pattern: format === 'bullet' ? bullet(pattern, font) : pattern,
    legal: isOn(element.child('w:isLgl')) ?? false,
    restartAfter: wholeNumber(element.value('w:lvlRestart')),
    styleId: element.value('w:pStyle'),
  }
}

function bullet(sign: string, font: string | undefined): string {
  if (sign === 'o') return '◦'
  return sign.replace(/[\uf000-\uf0ff]/g, (character) => symbolText(font, character.charCodeAt(0)) ?? '•')
}

export class Numbering {
  readonly #styles: Styles
  readonly #instances: Map<string | undefined, XmlElement>
  readonly #definitions: Map<string | undefined, XmlElement>
  readonly #lists = new Map<string, List | undefined>()

  constructor(numbering: XmlElement | undefined, styles: Styles) {
    const by = (name: string, id: string): Map<string | undefined, XmlElement> =>
      new Map(numbering?.childrenNamed(name).map((element) => [element.attribute(id), element]))
    this.#styles = styles
    this.#instances = by('w:num', 'w:numId')
    this.#definitions = by('w:abstractNum', 'w:abstractNumId')
  }

  /** The list and level that a paragraph's own properties and its style put it in. */
  place(own: ListProperties): Block['list'] {
    const style = this.#styles.paragraphStyle(own.styleId)
    const id = own.numId ?? style.list.numId
    const list = id === undefined ? undefined : this.#list(id)
    if (!list) return undefined
    const linked = list.levels.findIndex((level) => level?.styleId !== undefined && level.styleId === style.id)
    const level = own.level ?? (linked >= 0 ? linked : (style.list.level ?? 0))
    return list.levels[level] && { id: id!, level }
  }

  level(place: Block['list']): ListLevel | undefined {
    return place && this.#list(place.id)?.levels[place.level]
  }

  /** A counter for one story: call it for each list paragraph in order, and it gives the label. */
  counter(): (place: NonNullable<Block['list']>) => string {
    const counts = new Map<string, (number | undefined)[]>()
    const restarted = new Set<string>()
    return ({ id, level }) => {
      const { definition, levels, startOverrides } = this.#list(id)!
      const values = counts.get(definition) ?? []
      counts.set(definition, values)
      for (let i = 0; i <= level; i++) {
        const start = startOverrides.get(i) ?? levels[i]?.start ?? 1
        const restarts = i === level && startOverrides.has(i) && !restarted.has(`${id}:${i}`)
        if (restarts) restarted.add(`${id}:${i}`)
        values[i] = restarts || values[i] === undefined ? start : values[i]! + Number(i === level)
      }
      for (let i = level + 1; i < LEVELS; i++) if (level < (levels[i]?.restartAfter ?? i)) values[i] = undefined
      const { pattern, legal, format } = levels[level]!
      if (format === 'bullet') return pattern
      return pattern.replace(/%([1-9])/g, (_, digit: string) => {
        const [value, own] = [values[Number(digit) - 1], levels[Number(digit) - 1]?.format]
        if (value === undefined || own === 'bullet') return ''
        return formatNumber(value, legal && own !== 'decimalZero' ? 'decimal' : own)
      })
    }
  }

  #list(id: string): List | undefined {
    if (!this.#lists.has(id)) this.#lists.set(id, id === '0' ? undefined : this.#readList(id))
    return this.#lists.get(id)
  }

  #readList(id: string): List | undefined {
    const definitionOf = (numId: string | undefined): XmlElement | undefined =>
      this.#definitions.get(this.#instances.get(numId)?.value('w:abstractNumId'))
    const own = definitionOf(id)
    if (!own) return undefined
    const definition = definitionOf(this.#styles.style(own.value('w:numStyleLink')).list.numId) ?? own
    const list: List = {
      definition: definition.attribute('w:abstractNumId') ?? '',
      levels: [],
      startOverrides: new Map(),
    }
    for (const element of [
      ...definition.childrenNamed('w:lvl'),
      ...this.#instances.get(id)!.childrenNamed('w:lvlOverride'),
    ]) {
      const index = wholeNumber(element.attribute('w:ilvl')) ?? 0
      if (index >= LEVELS) continue
      const level = element.name === 'w:lvl' ? element : element.child('w:lvl')
      const start = wholeNumber(element.value('w:startOverride'))
      if (level) list.levels[index] = readLevel(level)
      if (start !== undefined) list.startOverrides.set(index, start)
    }
    return list
  }
}
