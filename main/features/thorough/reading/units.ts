import type { Language } from '../../../core/wording.ts'
import type { Unit } from './scan.ts'

const CHINESE_UNIT = /[A-Za-z]+|\d+|\S/gu
const ENGLISH_UNIT = /[\p{L}\d_]+(?:['’][A-Za-z]{1,2}\b|(?<=s)['’](?= [a-z]))?|\S/gu
const HAN = /^[一-鿿]$/
const ENGLISH_WORD = /^[A-Za-z][a-z]*(?:['’][a-z]*)?$/
/** Beside one of these, a word is part of a path, an address or a formula. */
const JOINS = /[/\\=<>{}*#@$|^~+&%]|\w[.:]\w/

/** Marks that the models' vocabularies lack, or hold only in pieces. */
function plain(text: string): string {
  return text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'")
}

const CUTTERS: Record<Language, (text: string) => Unit[]> = {
  zh: (text) =>
    [...text.matchAll(CHINESE_UNIT)].map(({ index, 0: found }) => {
      const piece = plain(found.toLowerCase()).replace('—', '-').replace('…', '.')
      return { start: index, end: index + found.length, text: found, piece, isWord: HAN.test(found) }
    }),
  en: (text) =>
    [...text.matchAll(ENGLISH_UNIT)].map(({ index, 0: found }) => {
      const end = index + found.length
      const around = [text.slice(Math.max(0, index - 2), index + 1), text.slice(end - 1, end + 2)]
      const isJoined = around.some((edge) => JOINS.test(edge.replace(/^. |\s.$/, '')))
      const piece = (/\s/.test(text[index - 1] ?? '') ? ' ' : '') + plain(found)
      return { start: index, end, text: found, piece, isWord: ENGLISH_WORD.test(found) && !isJoined }
    }),
}

export function unitsOf(text: string, language: Language): Unit[] {
  return CUTTERS[language](text)
}
