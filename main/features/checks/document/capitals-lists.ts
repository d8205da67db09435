import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { definitionsOf } from './parse/definitions.ts'
import { bodyOf, titleOf, type Paragraph } from './parse/paragraphs.ts'
import { byFrequency, rivalry } from './parse/rivals.ts'
import { after, append, before, endOf, FUNCTION_WORDS, isQuoted, matches, mention } from './parse/text.ts'
import { mentionOf, opensSentence, wordsOf, type Word } from './parse/words.ts'

const isDominant = (usual: readonly unknown[], odd: readonly unknown[]): boolean =>
  odd.length > 0 && usual.length >= Math.max(2, odd.length * 2)
const isRunningText = ({ isHeading, section, text }: Paragraph): boolean =>
  !isHeading && section.title !== text && /[a-z] [a-z]+ [a-z]|[\u4e00-\u9fff]/.test(text)

function* headingCase(document: DocumentSource): Generator<Fault> {
  const words = wordsOf(document)
  // A word that running text always capitalises is a name, and says nothing about a heading's style.
  const known = new Map<string, boolean>()
  const isName = (word: string): boolean => {
    if (!known.has(word)) {
      const uses = words.get(word.toLowerCase())?.slice(0, 200) ?? []
      const inText = uses.filter((use) => isRunningText(use.paragraph) && !opensSentence(use))
      known.set(word, inText.length > 0 && inText.every((use) => use.paragraph.text[use.start] === word[0]))
    }
    return known.get(word)!
  }
  const caseOf = (heading: Paragraph): 'title' | 'sentence' | null => {
    const later = titleOf(heading)
      .split(/[:–—.]\s/)
      .flatMap((part) => part.split(/\s+/).slice(1))
    const telling = later.filter((word) => /^[A-Za-z][a-z]{3,}$/.test(word) && !FUNCTION_WORDS.has(word.toLowerCase()))
    const [lower, upper] = [
      telling.filter((word) => /^[a-z]/.test(word)),
      telling.filter((word) => /^[A-Z]/.test(word) && !isName(word)),
    ]
    if (!/^[A-Z]/.test(titleOf(heading))) return null
    return lower.length > 0 ? (upper.length === 0 ? 'sentence' : null) : upper.length > 0 ? 'title' : null
  }
  const headings = bodyOf(document).filter(
    ({ block, isHeading, text }) => isHeading && !block.cell && text.length < 120,
  )
  for (const level of Map.groupBy(headings, ({ section }) => section.level).values()) {
    const { title = [], sentence = [] } = Object.groupBy(level, (heading) => caseOf(heading) ?? 'unclear')
    const [usual, odd] = byFrequency(title, sentence)
    if (!isDominant(usual, odd) || usual.length < 3) continue
    // One capitalised word among sentence-case headings is as likely a name that occurs nowhere else.
    const sure = odd.filter(
      (heading) =>
        usual === title ||
        (titleOf(heading).match(/ [A-Z][a-z]{3,}/g) ?? []).some(
          (word, _, all) =>
            all.length > 1 ||
            words.get(word.trim().toLowerCase())?.some((use) => /[a-z]/.test(use.paragraph.text[use.start]!)),
        ),
    )
    const [first, ...others] = [...sure, ...usual].map(({ block }) => mention(block))
    const [en, zh] =
      usual === title
        ? ['capitalise each word', '每个实词首字母大写']
        : ['capitalise only the first word', '只有第一个词首字母大写']
    const reason = {
      en: `${usual.length} headings of this level ${en}, but ${sure.length} ${sure.length === 1 ? 'does' : 'do'} not.`,
      zh: `同级标题中有 ${usual.length} 个${zh}，另有 ${sure.length} 个不是。`,
    }
    if (sure.length > 0) yield { at: first!, related: others, reason }
  }
}

/** GitHub against Github. */
function* innerCapitals(document: DocumentSource): Generator<Fault> {
  const mixed = bodyOf(document).flatMap(({ text }) => text.match(/\b[A-Z]+[a-z]+[A-Z][A-Za-z]*/g) ?? [])
  for (const word of new Set(mixed.map((form) => form.toLowerCase()))) {
    const uses = wordsOf(document).get(word) ?? []
    const forms = Map.groupBy(
      uses
        .filter(({ paragraph }) => isRunningText(paragraph))
        .map(mentionOf)
        .filter(({ text }) => /^[A-Z].*[a-z]/.test(text)),
      ({ text }) => text,
    )
    const [usual = [], odd = []] = [...forms.values()].toSorted((a, b) => b.length - a.length)
    if (isDominant(usual, odd))
      yield rivalry(usual, odd, /[a-z][A-Z]/.test(usual[0]!.text) ? usual[0]!.text : undefined)
  }
}

/** "the Steering Committee" against "the steering committee". */
function* phraseCase(document: DocumentSource): Generator<Fault> {
  const defined = new Set(definitionsOf(document).map(({ text }) => text.toLowerCase().replace(/s$/, '')))
  const running = bodyOf(document).filter(isRunningText)
  const titles = new Set(
    bodyOf(document).flatMap((line) => (line.section.title === line.text ? titleOf(line).toLowerCase() : [])),
  )
  const capitalised = new Map<string, Word[]>()
  for (const paragraph of running) {
    for (const match of matches(
      paragraph.text,
      /\b(?=[A-Z])(?<=[a-z,] |The )(?<!\b[A-Z][a-z]+ (?<!The ))[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,}){1,3}\b(?! \(?[A-Z\d])/g,
    )) {
      const key = match[0].toLowerCase()
      if (
        defined.has(key.replace(/s$/, '')) ||
        titles.has(key) ||
        isQuoted(paragraph.text, match.index) ||
        FUNCTION_WORDS.has(key.split(' ')[0]!)
      )
        continue
      // In a list of capitalised names, this one is a name too.
      if (/[a-z,(] ?[A-Z][a-z]+,(?: and| or)? $/.test(before(paragraph.text, match.index))) continue
      append(capitalised, key, { paragraph, start: match.index, end: endOf(match) })
    }
  }
  const lower = new Map<string, Word[]>()
  for (const opener of new Set([...capitalised.keys()].map((phrase) => phrase.split(' ')[0]!))) {
    for (const { paragraph, start } of wordsOf(document).get(opener) ?? []) {
      const words = /^[a-z]+(?: [a-z]+){1,3}\b/.exec(after(paragraph.text, start, 80))?.[0].split(' ') ?? []
      const phrase = [4, 3, 2].map((count) => words.slice(0, count).join(' ')).find((key) => capitalised.has(key))
      // "A steering committee" is any one, and rightly has no capitals.
      if (
        !phrase ||
        /\b(?:an?|any|each|every|other|another|such) $/i.test(before(paragraph.text, start)) ||
        isQuoted(paragraph.text, start)
      )
        continue
      append(lower, phrase, { paragraph, start, end: start + phrase.length })
    }
  }
  for (const [phrase, plain] of lower) {
    const [usual, odd] = byFrequency(capitalised.get(phrase)!, plain)
    // The capitals often make it a name: of a button, a body or a book.
    if (isDominant(usual, odd)) yield { ...rivalry(usual.map(mentionOf), odd.map(mentionOf)), category: 'style' }
  }
}

/** Runs of items of one list and level. Deeper items may come between them. */
function listsOf(document: DocumentSource): Paragraph[][] {
  const lists: Paragraph[][] = []
  let open = new Map<string, Paragraph[]>()
  for (const paragraph of bodyOf(document)) {
    const { block, label, text } = paragraph
    // Word often splits what looks like one list into several.
    const style = block.list
      ? `${label?.style ?? block.label} ${block.list.level}`
      : (label?.style ?? /^\s*([•·●■◆▪–-])\s/.exec(text)?.[1])
    if (!style || block.headingLevel || label?.named || label?.style === 'dotted') {
      if (open.size > 0) open = new Map()
      continue
    }
    const key = `${style} ${block.cell?.table} ${block.cell?.row} ${block.cell?.column}`
    const keys = [...open.keys()]
    if (open.has(key)) for (const deeper of keys.slice(keys.indexOf(key) + 1)) open.delete(deeper)
    const previous = open.get(key)?.at(-1)?.label?.path.at(-1)
    if (!open.has(key) || (label && previous !== undefined && label.path.at(-1) !== previous + 1))
      lists.push(open.set(key, []).get(key)!)
    open.get(key)!.push(paragraph)
  }
  return lists
}

/** Null where the ending is no matter of style: a lead-in, a question, a formula. */
function endingOf({ text, block }: Paragraph): string | null {
  const end = text.trimEnd().replace(/(?<=[;,；]) ?(?:and|or|and\/or|以及|或者?)$/, '')
  if (
    /[:：?？!！\ufffc]$|\betc\.$|等。$|\b(?:and|or)$/.test(end) ||
    block.atoms.some(({ at, kind }) => kind !== 'note' && at >= end.length)
  )
    return null
  const mark = /([.。;；,，])[”"’)）]?$/.exec(end)?.[1]
  if (!mark) return /[\p{L}\d%]$/u.test(end) ? '' : null
  return /[.。]/.test(mark) ? '.' : /[;；]/.test(mark) ? ';' : ','
}

function* listEndings(document: DocumentSource): Generator<Fault> {
  for (const list of listsOf(document).filter((items) => items.length >= 3)) {
    const last = list.at(-1)!
    const judged = list.filter((item) => endingOf(item) !== null && !(item === last && endingOf(item) === '.'))
    const groups = Map.groupBy(judged, endingOf)
    if (endingOf(last) === '.' && (groups.get('.')?.length ?? 0) * 2 >= judged.length) groups.get('.')?.push(last)
    const [usual = [], ...rest] = [...groups.values()].toSorted((a, b) => b.length - a.length)
    const mark = usual[0] && endingOf(usual[0])
    // An item of several sentences needs its full stop, and a short line among sentences is a subheading.
    const odd = rest.flat().filter((item) => {
      if (item === last && (mark === ',' || usual.length < 3 || /\b(?:and|or)\s*$/.test(item.text))) return false
      // A statement of code keeps its semicolon.
      if (mark === '' && /[\w)）][;；]\s*$/.test(item.text) && /[\u4e00-\u9fff]/.test(item.text)) return false
      if (endingOf(item) === '.')
        return !(mark === '' ? /[。，]\S|[a-z\u4e00-\u9fff][.,] \S/ : /[。；]\S|[a-z][.;] \w/).test(titleOf(item))
      return !(item.isHeading && usual.every(({ text }) => text.length > item.text.length * 2))
    })
    if (!isDominant(usual, odd) || (mark === '' && usual.length < 3)) continue
    const tail = ({ block, text }: Paragraph): ReturnType<typeof mention> =>
      mention(block, /(?:[A-Za-z]{1,30}|.)\W?\s*$/su.exec(text)?.index ?? 0, text.trimEnd().length)
    const sign = /([.。;；,，])[^.。;；,，]*$/.exec(usual[0]!.text)?.[1]
    const [en, zh] = mark ? [`end with “${sign}”`, `以“${sign}”结尾`] : ['end with no punctuation', '末尾没有标点']
    yield {
      at: tail(odd[0]!),
      related: [...odd.slice(1), ...usual].map(tail),
      reason: {
        en: `${usual.length} items of this list ${en}, but ${odd.length} ${odd.length === 1 ? 'does' : 'do'} not.`,
        zh: `该列表有 ${usual.length} 项${zh}，另有 ${odd.length} 项与之不同。`,
      },
    }
  }
}

export const capitalsLists = defineCheck({
  id: 'capitals-lists',
  title: { en: 'Capitals and lists', zh: '大小写与列表标点' },
  category: 'consistency',
  find: (document) => [
    ...headingCase(document),
    ...innerCapitals(document),
    ...phraseCase(document),
    ...listEndings(document),
  ],
})
