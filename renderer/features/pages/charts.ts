import { Chart as ChartJs, registerables, type ChartConfiguration, type ChartDataset, type Plugin } from 'chart.js'
import type { Chart, ChartAxis, ChartSeries, Size } from '../../../main/docx/preview/types.ts'
import { PIXELS_PER_POINT } from './dom.ts'

ChartJs.register(...registerables)

const INK = '#404040'

const isRound = ({ kind }: ChartSeries): boolean => kind === 'pie' || kind === 'doughnut'

function datasetOf(series: ChartSeries, { horizontal }: Chart): ChartDataset {
  const { kind, values, across, color, colors, stacked, axis } = series
  const isSolid = kind === 'bar' || isRound(series)
  return {
    type: kind === 'area' ? 'line' : kind,
    label: series.name,
    data: across ? values.map((y, i) => ({ x: across[i], y })) : values,
    backgroundColor: isSolid ? colors : color,
    borderColor: isRound(series) ? 'white' : color,
    borderWidth: kind === 'bar' ? 0 : 2,
    fill: kind === 'area' && (stacked ? 'stack' : 'origin'),
    showLine: series.joined,
    tension: series.smooth ? 0.35 : 0,
    pointRadius: series.markers ? 3 : 0,
    // Lines are drawn over bars and areas.
    order: isSolid || kind === 'area' ? 1 : 0,
    ...(stacked && { stack: `${kind} ${axis}` }),
    ...(!isRound(series) && kind !== 'radar' && { [horizontal ? 'xAxisID' : 'yAxisID']: `value${axis}` }),
  } as ChartDataset
}

function scaleOf({ title, hidden, grid, reversed, logarithmic, percent, min, max }: ChartAxis): object {
  return {
    display: !hidden,
    title: { display: Boolean(title), text: title },
    grid: { display: grid },
    reverse: reversed,
    min,
    max,
    ...(logarithmic && { type: 'logarithmic' }),
    ...(percent && { ticks: { format: { style: 'percent', maximumFractionDigits: 2 } } }),
  }
}

function scalesOf({ series, horizontal, categoryAxis, valueAxes }: Chart): object {
  if (series.every((one) => isRound(one) || one.kind === 'radar')) return {}
  const [along, up] = horizontal ? ['y', 'x'] : ['x', 'y']
  const values = valueAxes.map((axis, i) => {
    const position = (horizontal ? ['bottom', 'top'] : ['left', 'right'])[Math.min(i, 1)]
    const own = series.filter((one) => one.axis === i)
    const beginAtZero = own.some(({ kind }) => kind === 'bar' || kind === 'area')
    // Stacks are named, so a series outside them stands alone.
    const stacked = own.some((one) => one.stacked)
    return [`value${i}`, { type: 'linear', axis: up, position, beginAtZero, stacked, ...scaleOf(axis) }]
  })
  const categories = series[0]!.across
    ? scaleOf(categoryAxis)
    : {
        ...scaleOf({ ...categoryAxis, min: undefined, max: undefined, percent: false }),
        stacked: series.some(({ kind, stacked }) => kind === 'bar' && stacked),
        // Word lists horizontal bars from the bottom up.
        reverse: categoryAxis.reversed !== horizontal,
      }
  return { [along]: categories, ...Object.fromEntries(values) }
}

function dataLabels({ series, horizontal }: Chart): Plugin {
  return {
    id: 'data-labels',
    afterDatasetsDraw(drawn) {
      const { ctx } = drawn
      Object.assign(ctx, { fillStyle: INK, font: `12px ${ChartJs.defaults.font.family}`, textBaseline: 'middle' })
      for (const [index, one] of series.entries()) {
        const isInside = isRound(one) || (one.kind === 'bar' && one.stacked)
        ctx.textAlign = horizontal && !isInside ? 'left' : 'center'
        for (const [i, point] of drawn.getDatasetMeta(index).data.entries()) {
          const { x, y } = isInside ? (point as unknown as { getCenterPoint(): DOMPoint }).getCenterPoint() : point
          const [right, down] = isInside ? [0, 0] : horizontal ? [4, 0] : [0, -10]
          if (one.labels[i]) ctx.fillText(one.labels[i], x + right, y + down)
        }
      }
    },
  }
}

/** A still picture of a chart, with `density` pixels to each of the page's. */
export function paintChart(chart: Chart, { width, height }: Size, density: number): ImageBitmap {
  const canvas = new OffscreenCanvas(Math.ceil(width * PIXELS_PER_POINT), Math.ceil(height * PIXELS_PER_POINT))
  const datasets = chart.series.map((series) => datasetOf(series, chart))
  const drawn = new ChartJs(
    canvas as unknown as HTMLCanvasElement,
    {
      type: datasets[0]!.type,
      data: { labels: chart.categories, datasets },
      plugins: [dataLabels(chart)],
      options: {
        responsive: false,
        animation: false,
        events: [],
        devicePixelRatio: density,
        color: INK,
        indexAxis: chart.horizontal ? 'y' : 'x',
        layout: { padding: 12 },
        scales: scalesOf(chart),
        plugins: {
          title: {
            display: Boolean(chart.title),
            text: chart.title?.split('\n'),
            font: { size: 18, weight: 'normal' },
          },
          legend: {
            display: Boolean(chart.legend),
            position: chart.legend,
            labels: { boxWidth: 9, boxHeight: 9, sort: (a, b) => (a.datasetIndex ?? 0) - (b.datasetIndex ?? 0) },
          },
        },
      },
    } as ChartConfiguration,
  )
  const bitmap = canvas.transferToImageBitmap()
  drawn.destroy()
  return bitmap
}
