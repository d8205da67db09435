import type { XmlElement } from '../xml/element.ts'
import { childOf, childrenOf, colorIn, wordsIn, type Theme } from './drawing-xml.ts'
import { isTrue, localName } from './props.ts'
import type { Chart, ChartAxis, ChartSeries } from './types.ts'

const KINDS = new Map<string, ChartSeries['kind']>(
  (['bar', 'line', 'area', 'pie', 'doughnut', 'scatter', 'radar'] as const).flatMap((kind) => [
    [`${kind}Chart`, kind],
    [`${kind}3DChart`, kind],
  ]),
)
const LEGEND_SIDES: Record<string, Chart['legend']> = { t: 'top', b: 'bottom', l: 'left' }
const MOST_POINTS = 20_000
const MOST_SERIES = 255
const OFFICE_ACCENTS = ['4472C4', 'ED7D31', 'A5A5A5', 'FFC000', '5B9BD5', '70AD47']
/** Word counts days from here, and 1970 is this many later. */
const DAYS_TO_1970 = 25_569

const valueIn = (element: XmlElement | undefined, name: string): string | undefined =>
  childOf(element, name)?.attribute('val')

function isSet(element: XmlElement | undefined, name: string): boolean {
  return childOf(element, name) !== undefined && isTrue(valueIn(element, name) ?? '1')
}

function numberIn(text: string | undefined): number | undefined {
  return text && Number.isFinite(Number(text)) ? Number(text) : undefined
}

function cacheIn(holder: XmlElement | undefined): XmlElement | undefined {
  return holder?.descendants().find(({ name }) => /:(numCache|strCache|numLit|strLit|lvl)$/.test(name))
}

/** The values that Word last read from the workbook, which is never opened. An empty cell is ''. */
function cached(holder: XmlElement | undefined): string[] {
  const values: (string | undefined)[] = []
  for (const point of childrenOf(cacheIn(holder), 'pt')) {
    const index = Number(point.attribute('idx'))
    if (index >= MOST_POINTS) throw new RangeError('The chart has too many points.')
    values[index] = childOf(point, 'v')?.text ?? ''
  }
  return Array.from(values, (value = '') => value)
}

function formatIn(holder: XmlElement | undefined): string {
  return childOf(cacheIn(holder), 'formatCode')?.text ?? ''
}

function categoriesOf(series: XmlElement): string[] {
  const holder = childOf(series, 'cat')
  if (!/yy|m.d|d.m/i.test(formatIn(holder))) return cached(holder)
  const dateOf = (day: string): string | undefined => new Date((Number(day) - DAYS_TO_1970) * 864e5).toJSON()
  return cached(holder).map((day) => (day && dateOf(day)?.slice(0, 10)) ?? day)
}

function titleOf(holder: XmlElement | undefined): string | undefined {
  const text = childOf(childOf(holder, 'title'), 'tx')
  return wordsIn(childOf(text, 'rich')) || cached(text)[0]
}

function readAxis(axis: XmlElement | undefined): ChartAxis {
  const scaling = childOf(axis, 'scaling')
  return {
    title: titleOf(axis),
    hidden: isSet(axis, 'delete'),
    grid: childOf(axis, 'majorGridlines') !== undefined,
    reversed: valueIn(scaling, 'orientation') === 'maxMin',
    logarithmic: childOf(scaling, 'logBase') !== undefined,
    percent: childOf(axis, 'numFmt')?.attribute('formatCode')?.includes('%') ?? false,
    min: numberIn(valueIn(scaling, 'min')),
    max: numberIn(valueIn(scaling, 'max')),
  }
}

function readSeries(series: XmlElement, plot: XmlElement, rank: number, theme: Theme): Omit<ChartSeries, 'axis'> {
  const kind = KINDS.get(localName(plot.name))!
  const accent = (i: number): string => {
    const hex = theme.themeColor(`accent${(i % 6) + 1}`) ?? OFFICE_ACCENTS[i % 6]
    return `hsl(from #${hex} h s calc(l * ${[1, 0.6, 1.3][Math.floor(i / 6) % 3]}))`
  }
  const line = childOf(series, 'spPr')?.child('a:ln')
  const paint = (holder: XmlElement | undefined): string | undefined =>
    holder?.child('a:noFill')
      ? 'transparent'
      : colorIn(holder?.child('a:solidFill') ?? holder?.child('a:gradFill')?.find('a:gs'), theme)
  const isStroked = kind === 'line' || kind === 'scatter' || kind === 'radar'
  const unjoined = isStroked && line?.child('a:noFill') !== undefined
  const own = paint(
    isStroked ? (unjoined ? childOf(childOf(series, 'marker'), 'spPr') : line) : childOf(series, 'spPr'),
  )
  const points = new Map(childrenOf(series, 'dPt').map((dot) => [valueIn(dot, 'idx'), paint(childOf(dot, 'spPr'))]))
  const varies = isSet(plot, 'varyColors') && (/pie|doughnut/.test(kind) || childrenOf(plot, 'ser').length === 1)
  const color = own ?? accent(numberIn(valueIn(series, 'idx')) ?? rank)
  const holder = childOf(series, 'val') ?? childOf(series, 'yVal')
  const values = cached(holder).map((value) => numberIn(value) ?? null)
  const across = cached(childOf(series, 'xVal')).map(numberIn)
  const labels = childOf(series, 'dLbls') ?? childOf(plot, 'dLbls')
  const name = childOf(series, 'tx')
  const categories = categoriesOf(series)
  const total = values.reduce<number>((sum, value) => sum + Math.abs(value ?? 0), 0)
  const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`
  const written = (value: number): string =>
    formatIn(holder).includes('%') ? percent(value) : String(Number(value.toPrecision(10)))
  const labelOf = (value: number, i: number): string =>
    [
      isSet(labels, 'showCatName') && categories[i],
      isSet(labels, 'showVal') && written(value),
      isSet(labels, 'showPercent') && total > 0 && `${Math.round((value / total) * 100)}%`,
    ]
      .filter(Boolean)
      .join(', ')
  return {
    kind,
    name: cached(name)[0] ?? childOf(name, 'v')?.text ?? String(rank + 1),
    values,
    ...(kind === 'scatter' && { across: values.map((_, i) => across[i] ?? i + 1) }),
    color,
    colors: values.map((_, i) => points.get(String(i)) ?? (varies && !own && !isStroked ? accent(i) : color)),
    labels: values.map((value, i) => (value === null ? '' : labelOf(value, i))),
    stacked: /stacked/i.test(valueIn(plot, 'grouping') ?? ''),
    joined: !unjoined,
    smooth: isSet(series, 'smooth'),
    markers: kind !== 'area' && valueIn(childOf(series, 'marker'), 'symbol') !== 'none',
  }
}

/** Turns the series of a 100% chart into each one's share of its category. */
function toShares(series: ChartSeries[]): void {
  const totals: number[] = []
  for (const { values } of series) values.forEach((value, i) => (totals[i] = (totals[i] ?? 0) + Math.abs(value ?? 0)))
  for (const one of series) one.values = one.values.map((value, i) => value && value / totals[i]!)
}

/** Reads a `c:chartSpace`. Undefined if any of its plots is of another kind: half a chart would mislead. */
export function readChart(space: XmlElement, theme: Theme): Chart | undefined {
  const chart = childOf(space, 'chart')
  const area = childOf(chart, 'plotArea')
  const plots = area?.children.filter(({ name }) => name.endsWith('Chart')) ?? []
  const elements = plots.flatMap((plot) => childrenOf(plot, 'ser'))
  if (elements.length > MOST_SERIES || plots.some(({ name }) => !KINDS.has(localName(name)))) return undefined
  const axisOf = (plot: XmlElement, rank: number): XmlElement | undefined => {
    const id = childrenOf(plot, 'axId')[rank]?.attribute('val')
    return area!.children.find((axis) => axis.name.endsWith('Ax') && valueIn(axis, 'axId') === id)
  }
  const valueAxes = [...new Set(plots.map((plot) => axisOf(plot, 1)))]
  const axes = valueAxes.map(readAxis)
  const series = plots.flatMap((plot) => {
    const axis = valueAxes.indexOf(axisOf(plot, 1))
    const read = childrenOf(plot, 'ser').map((one) => ({
      ...readSeries(one, plot, elements.indexOf(one), theme),
      axis,
    }))
    if (valueIn(plot, 'grouping') === 'percentStacked') {
      toShares(read)
      Object.assign(axes[axis]!, { percent: true, max: 1 })
    }
    return read
  })
  if (!series.some(({ values }) => values.length > 0)) return undefined
  const names = categoriesOf(elements[0]!)
  const length = Math.max(names.length, ...series.map(({ values }) => values.length))
  const legend = childOf(chart, 'legend')
  return {
    title: titleOf(chart) ?? (childOf(chart, 'title') && series.length === 1 ? series[0]!.name : undefined),
    legend: legend && (LEGEND_SIDES[valueIn(legend, 'legendPos') ?? ''] ?? 'right'),
    horizontal: plots.some((plot) => valueIn(plot, 'barDir') === 'bar'),
    categories: Array.from({ length }, (_, i) => names[i] ?? String(i + 1)),
    categoryAxis: readAxis(axisOf(plots[0]!, 0)),
    valueAxes: axes,
    series,
  }
}
