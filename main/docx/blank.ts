import { CONTENT_TYPES } from './package/package.ts'
import { deflatedEntry, writeZip } from './package/zip-writer.ts'
import { sectionProperties } from './write/properties.ts'
import { PACKAGE_NAMESPACES, TRANSITIONAL_DIALECT } from './xml/namespaces.ts'
import { XML_DECLARATION } from './xml/text.ts'

const HEADING_SIZES = [18, 16, 14, 12, 12, 11, 11, 11, 11]

function style(id: string, name: string, paragraph: string, text: string): string {
  return (
    `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/>` +
    `<w:next w:val="Normal"/><w:qFormat/><w:pPr>${paragraph}</w:pPr><w:rPr>${text}</w:rPr></w:style>`
  )
}

const STYLES = [
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="宋体"/><w:sz w:val="22"/>' +
    '<w:lang w:val="en-US" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault>' +
    '<w:pPrDefault><w:pPr><w:spacing w:after="120"/></w:pPr></w:pPrDefault></w:docDefaults>',
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
  style('Title', 'Title', '<w:spacing w:after="240"/><w:jc w:val="center"/>', '<w:b/><w:sz w:val="44"/>'),
  style('Subtitle', 'Subtitle', '<w:jc w:val="center"/>', '<w:sz w:val="28"/>'),
  style('Quote', 'Quote', '<w:ind w:left="720" w:right="720"/>', '<w:i/>'),
  style('Caption', 'caption', '<w:jc w:val="center"/>', '<w:sz w:val="18"/>'),
  ...HEADING_SIZES.map((size, i) =>
    style(
      `Heading${i + 1}`,
      `heading ${i + 1}`,
      `<w:keepNext/><w:spacing w:before="240"/><w:outlineLvl w:val="${i}"/>`,
      `<w:b/><w:sz w:val="${size * 2}"/>`,
    ),
  ),
].join('')

/** An A4 document with one empty paragraph and the usual title and heading styles. */
export async function blankDocument(): Promise<Uint8Array> {
  const { w, r } = TRANSITIONAL_DIALECT
  const section = `<w:sectPr><w:pgSz w:w="11906" w:h="16838"/>${sectionProperties(undefined, { margins: { top: 72 } })}</w:sectPr>`
  const compatibility =
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
  const parts = {
    document: `<w:body><w:p/>${section}</w:body>`,
    styles: STYLES,
    settings: `<w:compat>${compatibility}</w:compat>`,
  }
  const overrides = Object.keys(parts).map(
    (name) =>
      `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${name === 'document' ? 'document.main' : name}+xml"/>`,
  )
  const relationships = (...links: [role: string, target: string][]): string =>
    `<Relationships xmlns="${PACKAGE_NAMESPACES.relationships}">` +
    links
      .map(([role, target], i) => `<Relationship Id="rId${i + 1}" Type="${r}/${role}" Target="${target}"/>`)
      .join('') +
    '</Relationships>'
  const files = {
    [CONTENT_TYPES]:
      `<Types xmlns="${PACKAGE_NAMESPACES.types}"><Default Extension="xml" ContentType="application/xml"/>` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships(['officeDocument', 'word/document.xml']),
    'word/_rels/document.xml.rels': relationships(['styles', 'styles.xml'], ['settings', 'settings.xml']),
    ...Object.fromEntries(
      Object.entries(parts).map(([name, xml]) => [`word/${name}.xml`, `<w:${name} xmlns:w="${w}">${xml}</w:${name}>`]),
    ),
  }
  return writeZip(
    await Promise.all(
      Object.entries(files).map(([name, xml]) => deflatedEntry(name, Buffer.from(XML_DECLARATION + xml))),
    ),
  )
}
