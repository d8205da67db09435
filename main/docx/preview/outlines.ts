import type { Outline } from './types.ts'

/** Corners as `x,y` in percent of the frame, in Word's usual proportions, by the names of the shapes that have them. */
const POLYGONS: [names: RegExp, corners: string][] = [
  [/^(diamond|flowChartDecision)$/, '50,0 100,50 50,100 0,50'],
  [/^(triangle|flowChartExtract)$/, '50,0 100,100 0,100'],
  [/^rtTriangle$/, '0,0 100,100 0,100'],
  [/^(parallelogram|flowChartInputOutput)$/, '20,0 100,0 80,100 0,100'],
  [/^trapezoid$/, '20,0 80,0 100,100 0,100'],
  [/^(hexagon|flowChartPreparation)$/, '20,0 80,0 100,50 80,100 20,100 0,50'],
  [/^homePlate$/, '0,0 80,0 100,50 80,100 0,100'],
  [/^chevron$/, '0,0 80,0 100,50 80,100 0,100 20,50'],
  [/^rightArrow$/, '0,25 60,25 60,0 100,50 60,100 60,75 0,75'],
  [/^leftArrow$/, '100,25 40,25 40,0 0,50 40,100 40,75 100,75'],
  [/^downArrow$/, '25,0 25,60 0,60 50,100 100,60 75,60 75,0'],
  [/^upArrow$/, '25,100 25,40 0,40 50,0 100,40 75,40 75,100'],
]

/** `B` is where a connector bends. */
const LINES: [names: RegExp, corners: string][] = [
  [/^(line|straightConnector1)$/, '0,0 100,100'],
  [/^(bent|curved)Connector2$/, '0,0 100,0 100,100'],
  [/^(bent|curved)Connector\d$/, '0,0 B,0 B,100 100,100'],
  [/^leftBrace$/, '100,0 50,4 50,46 0,50 50,54 50,96 100,100'],
  [/^rightBrace$/, '0,0 50,4 50,46 100,50 50,54 50,96 0,100'],
]

export interface Turns {
  flipsAcross: boolean
  flipsDown: boolean
  /** In percent of the frame's width. */
  bend?: number
  /** The `type` of what stands at its start, and at its end. */
  ends: (string | undefined)[]
}

/** `preset` is a DrawingML name. Undefined for a shape that is drawn as a box, or not at all. */
export function outlineOf(preset: string, { flipsAcross, flipsDown, bend = 50, ends }: Turns): Outline | undefined {
  const found = [...POLYGONS, ...LINES].find(([names]) => names.test(preset))
  if (!found) return undefined
  const corners = found[1].split(' ').map((corner): [number, number] => {
    const [x = 0, y = 0] = corner.split(',').map((value) => (value === 'B' ? bend : Number(value)) / 100)
    return [flipsAcross ? 1 - x : x, flipsDown ? 1 - y : y]
  })
  const closed = POLYGONS.includes(found)
  return { corners, closed, arrows: ends.map((end = 'none') => !closed && end !== 'none') }
}
