import * as w from './docx.ts'

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006'
const OFFICE_DRAWING = 'http://schemas.microsoft.com/office/drawing/2008/diagram'

export const related = (id: string, role: string, target: string, mode = 'Internal'): w.Xml['extras'][number] => [
  'relationships',
  `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${role}" Target="${target}" TargetMode="${mode}"/>`,
]

export const pictureFrom = (id: string, target: string, mode?: string) =>
  w.raw(w.picture().xml.replace('"picture"', `"${id}"`), related(id, 'image', target, mode))

const graphic = (kind: string, inside: string) =>
  w
    .picture()
    .xml.replace('cx="1270000" cy="635000"', 'cx="2540000" cy="1905000"')
    .replace(/<a:graphicData.*<\/a:graphicData>/, `<a:graphicData uri="${DRAWING}/${kind}">${inside}</a:graphicData>`)

/** Its part is `word/ID.xml`. */
export const chartFrom = (id: string, mode?: string) =>
  w.raw(graphic('chart', `<chart xmlns="${DRAWING}/chart" r:id="${id}"/>`), related(id, 'chart', `${id}.xml`, mode))

const cache = (name: string, values: (string | number | null)[]) =>
  `<${name}><numRef><numCache>${values.map((v, i) => (v === null ? '' : `<pt idx="${i}"><v>${v}</v></pt>`)).join('')}</numCache></numRef></${name}>`

export const series = (name: string, values: (number | null)[], more = '') =>
  `<ser>${cache('tx', [name])}${more}${cache('cat', ['North', 'South', 'West'])}${cache('val', values)}</ser>`

export const plot = (kind: string, inside: string, valueAxis = 2) =>
  `<${kind}Chart>${inside}<axId val="1"/><axId val="${valueAxis}"/></${kind}Chart>`

export const chartPart = (...plots: string[]) =>
  `<chartSpace xmlns="${DRAWING}/chart" xmlns:a="${DRAWING}/main"><chart>` +
  '<title><tx><rich><a:p><a:r><a:t>Rain &lt;mm&gt;</a:t></a:r></a:p></rich></tx></title>' +
  `<plotArea>${plots.join('')}<catAx><axId val="1"/></catAx><valAx><axId val="2"/><majorGridlines/></valAx>` +
  '<valAx><axId val="3"/><scaling><max val="50"/></scaling></valAx></plotArea><legend><legendPos val="b"/></legend></chart></chartSpace>'

export const diagram = w.raw(
  graphic('diagram', `<relIds xmlns="${DRAWING}/diagram" r:dm="model"/>`),
  related('model', 'diagramData', 'model.xml'),
  related('shapes', 'diagramDrawing', 'shapes.xml'),
)

export const DIAGRAM_PARTS = {
  'word/model.xml': `<dataModel xmlns="${DRAWING}/diagram"><dataModelExt xmlns="${OFFICE_DRAWING}" relId="shapes"/></dataModel>`,
  'word/shapes.xml':
    `<drawing xmlns="${OFFICE_DRAWING}" xmlns:a="${DRAWING}/main"><spTree><sp><spPr><a:xfrm><a:off x="127000" y="0"/><a:ext cx="1270000" cy="635000"/></a:xfrm>` +
    '<a:prstGeom prst="ellipse"/><a:solidFill><a:srgbClr val="99CCFF"/></a:solidFill></spPr>' +
    '<txBody><a:p><a:r><a:rPr sz="1400"/><a:t>Plan</a:t></a:r></a:p></txBody></sp></spTree></drawing>',
}

/** A placeable WMF, 200 by 100, that a red rectangle fills. */
export function redMetafile(): Buffer {
  const record = (type: number, ...words: number[]) => [words.length + 3, 0, type, ...words]
  const [windowSize, brush, select, rectangle, end] = [0x20c, 0x2fc, 0x12d, 0x41b, 0]
  const records = [
    ...record(windowSize, 100, 200),
    ...record(brush, 0, 0xff, 0, 0),
    ...record(select, 0),
    ...record(rectangle, 100, 200, 0, 0),
    ...record(end),
  ]
  const placing = [0xcdd7, 0x9ac6, 0, 0, 0, 200, 100, 96, 0, 0]
  const header = [1, 9, 0x300, records.length + 9, 0, 1, 7, 0, 0]
  return Buffer.from(new Uint16Array([...placing, placing.reduce((a, b) => a ^ b), ...header, ...records]).buffer)
}
