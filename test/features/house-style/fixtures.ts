import { pWith, run, style, type Content } from '../../support/docx.ts'

export const ZH = '本项目拟对园区内的供水管网进行全面改造，更换老旧管道，增设计量装置，并建立统一的远程监测平台。'
export const EN =
  'The supplier shall replace the old mains, fit a meter to every building, and report on the work each month.'

export const size = (points: number) => `<w:sz w:val="${points * 2}"/>`
export const font = (name: string) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}" w:eastAsia="${name}"/>`
export const CENTRED = '<w:jc w:val="center"/>'

export const TEXT_STYLE = style(
  'Text',
  'Body Text',
  `<w:pPr><w:spacing w:line="360" w:lineRule="auto"/><w:ind w:firstLineChars="200" w:firstLine="480"/></w:pPr><w:rPr><w:rFonts w:ascii="Times New Roman" w:eastAsia="宋体"/>${size(12)}</w:rPr>`,
)

/** A paragraph of body text, with properties of its own. */
export const text = (properties = '', ...content: Content[]) =>
  pWith(`<w:pStyle w:val="Text"/>${properties}`, ...(content.length > 0 ? content : [ZH]))
export const textIn = (runProperties: string, words = ZH) => text('', run(words, runProperties))
export const texts = (count: number, words = ZH) => Array.from({ length: count }, () => text('', words))
