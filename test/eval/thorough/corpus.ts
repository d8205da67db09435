// The text that the thorough check's weights are fitted on. docs/thorough-check.md says how to get it.
import { hash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sentenceEnds } from '../../../main/core/text/sentences.ts'
import { languageOf, type Language } from '../../../main/core/wording.ts'
import { shared } from '../../support/shared.ts'
import { plant, seeded, type Example } from './plant.ts'

/** Files under the folder of texts, and how many sentences to take from them. */
const SOURCES: Record<Language, [pattern: string, sentences: number][]> = {
  zh: [['usr/share/debian-reference/*.zh-cn.html', 700]],
  en: [
    ['package/data/{199,20}*.txt', 1500],
    ['usr/share/doc/python3.11/html/{tutorial,howto,faq,using}/*.html', 1600],
    ['usr/share/doc/debian-policy/policy.html/ch-*.html', 700],
  ],
}
const LABELLED_SENTENCES = 2800
const LENGTHS = { zh: [8, 90], en: [20, 200] } as const
const ENTITIES: Record<string, string> = { quot: '"', amp: '&', lt: '<', gt: '>' }

/** The same sample every time, and a larger one holds a smaller. */
function sample<Item>(items: Item[], count: number, textOf: (item: Item) => string) {
  const keyed = items.map((item) => [hash('sha1', textOf(item)), item] as const)
  return keyed
    .sort((a, b) => (a[0] < b[0] ? -1 : 1))
    .slice(0, count)
    .map(([, item]) => item)
}

function paragraphsOf(path: string) {
  const text = readFileSync(path, 'utf8')
  if (!path.endsWith('.html')) return [text]
  return [...text.matchAll(/<(p|h[1-4])\b[^>]*>([^]*?)<\/\1>/g)].map(({ 2: inner = '' }) =>
    inner.replace(/<[^>]+>|¶/g, '').replace(/&(\w+);/g, (_, name: string) => ENTITIES[name] ?? ' '),
  )
}

function sentencesOf(paragraph: string, language: Language) {
  const text = paragraph.replace(/\s+/g, ' ').trim()
  const [least, most] = LENGTHS[language]
  return sentenceEnds(text)
    .map((end, i, ends) => text.slice(ends[i - 1] ?? 0, end).trim())
    .filter((sentence) => sentence.length >= least && sentence.length <= most && languageOf(sentence) === language)
    .filter((sentence) => !/[<>{}[\]=&]/.test(sentence))
}

/** People's real wrong characters, from CSCD-NS and ECSpell. Two side by side are one fault. */
function labelled(): Example[] {
  const rows = readFileSync(shared('quality', 'zh-train.jsonl'), 'utf8').trim().split('\n')
  return rows.flatMap((row) => {
    const { text, corrections } = JSON.parse(row) as { text: string; corrections: [string] }
    const [right] = corrections
    if (right.length !== text.length || text.length > 90) return []
    const differences = text
      .split('')
      .map((character, i) => (character === right[i] ? ' ' : 'x'))
      .join('')
    const fixes = [...differences.matchAll(/x+/g)].map(({ index: start, 0: { length } }) => {
      return { start, end: start + length, replacement: right.slice(start, start + length) }
    })
    return { text, fixes }
  })
}

export function examplesOf(language: Language, folder: string): Example[] {
  const sound = SOURCES[language].flatMap(([pattern, count]) => {
    const files = globSync(pattern, { cwd: folder })
    if (files.length === 0) throw new Error(`There is no ${pattern} in ${folder}.`)
    const sentences = files.flatMap((file) =>
      paragraphsOf(join(folder, file)).flatMap((each) => sentencesOf(each, language)),
    )
    return sample([...new Set(sentences)], count, (text) => text).map((text): Example => ({ text, fixes: [] }))
  })
  const real = language === 'zh' ? sample(labelled(), LABELLED_SENTENCES, ({ text }) => text) : []
  return [...sound, ...real].map((example) => {
    const random = seeded(example.text)
    const once = random() < 0.7 ? plant(example, language, random) : example
    return language === 'en' && once !== example && once.text.length > 90 ? plant(once, language, random) : once
  })
}
