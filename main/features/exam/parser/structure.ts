import { answersOf, indexOfLetter, isWorded, letterOf, type Form, type Part, type Question } from '../question.ts'
import { splitByBlank } from './blanks.ts'
import { marked } from './marked-text.ts'
import { readOptions, splitStem } from './options.ts'
import { formAskedIn, gapsIn, readPartLabel, type Labelled } from './part-lines.ts'
import { countBlanks, readLetters, readTruth } from './vocabulary.ts'

type Structure = Required<Pick<Question, 'form' | 'lead' | 'parts'>>
type Text = Pick<Question, 'content' | 'answer'>

/** A line's own text, and the options that stand on it. */
function withOptions(
  line: string,
  known: number,
  next = '',
): { text: string; options: [index: number, text: string][] } {
  const leading = readOptions(marked(line), known, next)
  const { stem, options } = leading.length > 0 ? { stem: marked(''), options: leading } : splitStem(marked(line), next)
  return { text: stem.text, options: options.map(({ index, body }) => [index, body.text]) }
}

/** Cuts an answer at the labels of its parts, taken in order. */
function answersByLabel(answer: string, parts: readonly Labelled[]): (string | undefined)[] {
  let from = 0
  const cuts = parts.map(({ number, label }) => {
    const name = /[a-j]/.test(label) ? letterOf(number - 1).toLowerCase() : number
    const circled = number <= 20 ? `|${String.fromCharCode(0x245f + number)}` : ''
    const forms = [`[(（]\\s*${name}\\s*[)）]`, `(?:^|(?<=[\\s;；,，。]))${name}\\s*(?:[)）、．]|\\.(?!\\d))${circled}`]
    const found = forms
      .map((form) => Object.assign(new RegExp(form, 'g'), { lastIndex: from }).exec(answer))
      .find(Boolean)
    if (found) from = found.index + found[0].length
    return found && { start: found.index, end: from }
  })
  return cuts.map((cut, at) => {
    const text = cut && answer.slice(cut.end, cuts.slice(at + 1).find(Boolean)?.start)
    return text?.replace(/^[\s.．、:：]+|[\s;；,，]+$/g, '') || undefined
  })
}

/** What the key gives each part: by its labels, or else in order where the count fits. */
function answersFor({ answer }: Text, parts: readonly Labelled[], blanks: number[]): (string | undefined)[] {
  const labelled = answersByLabel(answersOf({ answer }).join('; '), parts)
  if (answer === null || labelled.some(Boolean)) return labelled
  const total = blanks.reduce((sum, count) => sum + count)
  const isLetters = typeof answer === 'string' && /^[A-J]+$/.test(answer) && answer.length === total
  const inOrder = isLetters ? [...answer] : [typeof answer === 'string' ? splitByBlank(answer, total) : answer].flat()
  return inOrder.length === total ? blanks.map((count) => inOrder.splice(0, count).join('; ')) : []
}

function partOf(label: string, content: string, options: string[], given: string | undefined, blanks: number): Part {
  if (options.length > 1) {
    const letters = readLetters(given ?? '')?.value
    const isSeveral = (letters?.length ?? 0) > 1
    const answer = (isSeveral ? letters : letters?.[0]) ?? null
    return { label, type: isSeveral ? 'multiple_choice' : 'single_choice', content, options, answer }
  }
  const truth = /^[√×✓✗对错]$|^(?:正确|错误|true|false)$/i.test(given ?? '') ? readTruth(given!)?.value : undefined
  if (truth) return { label, type: 'true_false', content, options: [], answer: truth }
  if (blanks === 0) return { label, type: 'short_answer', content, options: [], answer: given ?? null }
  return { label, type: 'fill_blank', content, options: [], answer: given ? splitByBlank(given, blanks) : null }
}

/** The lines before part 1, and each part with the lines and options under it. */
function sections(content: string): { lead: string[]; parts: (Labelled & { options: string[] })[] } {
  // Parts may share a line with the stem or with each other.
  const lines = content.replace(/(?<=[。：:？?；;.] ?|[_＿]{2} ?)(?=[(（]\d{1,2}[)）](?![ _＿]*_))/g, '\n').split('\n')
  const found: ReturnType<typeof sections> = { lead: [], parts: [] }
  for (const [at, line] of lines.entries()) {
    const labelled = readPartLabel(line)
    const last = found.parts.at(-1)
    const isNext =
      labelled &&
      (last
        ? labelled.number === last.number + 1 && labelled.label.length >= last.label.length - 1
        : labelled.number === 1)
    const part = isNext ? { ...labelled, text: '', options: [] } : last
    if (!part) found.lead.push(line)
    else {
      if (isNext) found.parts.push(part)
      const { text, options } = withOptions(isNext ? labelled.text : line, part.options.length, lines[at + 1])
      part.text = [part.text, text.trim()].filter(Boolean).join('\n')
      for (const [index, option] of options) part.options[index] = option
    }
  }
  return found
}

function asParts(question: Text): Structure | undefined {
  const { lead, parts } = sections(question.content)
  if (parts.length < 2) return undefined
  const blanks = parts.map(({ text, options }) => (options.length > 1 ? 0 : countBlanks(text)))
  const given = answersFor(
    question,
    parts,
    blanks.map((count) => count || 1),
  )
  // An answer that is not given in turn belongs to the whole, and the numbered lines are only its material.
  if (question.answer !== null && !given.some(Boolean)) return undefined
  return {
    form: 'parts',
    lead: lead.join('\n'),
    parts: parts.map(({ label, text, options }, at) =>
      partOf(
        label,
        text,
        Array.from(options, (one) => one ?? ''),
        given[at],
        blanks[at]!,
      ),
    ),
  }
}

function asCloze(question: Text): Structure | undefined {
  const lines = question.content.split('\n')
  const gaps = gapsIn(question.content)
  const isCounted = gaps.length > 1 && gaps.every((gap, at) => gap === gaps[0]! + at)
  // "(1) ____" alone on its line is a part, not a gap in running text.
  if (!isCounted || lines.some((line) => readPartLabel(line) && /^[(（]\d+[)）] ?[_＿]/.test(line))) return undefined
  const choices = new Map<number, string[]>()
  const lead = lines.filter((line, at) => {
    const item = readPartLabel(line, true)
    const { text, options } = withOptions(item?.text ?? '', 0, lines[at + 1])
    if (!item || text !== '' || options.length < 2) return true
    return !choices.set(
      item.number,
      options.map(([, option]) => option),
    )
  })
  const labelled = gaps.map((number) => ({ number, label: `(${number})`, text: '' }))
  const given = answersFor(
    question,
    labelled,
    gaps.map(() => 1),
  )
  const parts = labelled.map(({ number, label }, at) => partOf(label, '', choices.get(number) ?? [], given[at], 1))
  return { form: 'cloze', lead: lead.join('\n'), parts }
}

/** A numbered list and a lettered one, one after the other or side by side. */
function lists(content: string): { lead: string; items: Labelled[]; options: string[] } {
  const lines = content.split(/\n| \| |(?:\t|\u3000| {2})\s*(?=[(（]?[A-Ja-j][.．、)）]|[(（]?\d{1,2}[)）]|[①-⑳])/)
  const [lead, items, options]: [string[], Labelled[], string[]] = [[], [], []]
  for (const line of lines.map((text) => text.trim())) {
    const lettered = withOptions(line, options.length).options
    const item = /^[(（]?[A-Ja-j]/.test(line)
      ? undefined
      : readPartLabel(line.replace(/^[_＿(（\s]{2,}[)）]?\s*/, ''), true)
    if (item) items.push({ ...item, text: item.text.replace(/\s*(?:[_＿]{2,}|[(（]\s*[)）])$/, '') })
    else if (lettered.length > 0) for (const [index, option] of lettered) options[index] = option
    else lead.push(line)
  }
  return { lead: lead.join('\n').trim(), items, options: Array.from(options, (option) => option ?? '') }
}

const choiceOf = (label: string, content: string, options: string[], letter: string | undefined): Part => ({
  label,
  type: 'single_choice',
  content,
  options,
  answer: letter !== undefined && indexOfLetter(letter) < options.length ? letter : null,
})

function asMatching(question: Text): Structure | undefined {
  const { lead, items, options } = lists(question.content)
  if (items.length < 2 || options.length < 2) return undefined
  const answer = answersOf(question).join(' ').replace(/[①-⑳]/g, ' $&').normalize('NFKC').toUpperCase()
  const pairs = new Map(
    [...answer.matchAll(/(\d+)\W{0,5}([A-J])(?![A-Z])/g)].map(([, number, letter]) => [Number(number), letter]),
  )
  const inOrder = /^[A-J\W]+$/.test(answer) ? answer.match(/[A-J]/g) : null
  const letterFor = (number: number, at: number): string | undefined =>
    inOrder?.length === items.length ? inOrder[at] : pairs.get(number)
  return {
    form: 'matching',
    lead,
    parts: items.map(({ label, text, number }, at) => choiceOf(label, text, options, letterFor(number, at))),
  }
}

/** The order that an answer gives, from 0, where it names each of `count` things once: "BADC", "②→①→③", "3, 1, 2". */
export function orderIn(answer: string, count: number): number[] | undefined {
  const names = answer.match(/[①-⑳]|[A-Za-z\d]/g) ?? []
  const order = names.map((name) => (Number(name.normalize('NFKC')) || indexOfLetter(name) + 1) - 1)
  return order.length === count && order.toSorted((a, b) => a - b).every((index, at) => index === at)
    ? order
    : undefined
}

function asOrdering(question: Text): Structure | undefined {
  const { lead, items, options: lettered } = lists(question.content.replace(/(?<!^|\n)(?=[①-⑳])/g, '\n'))
  const options = lettered.length > 1 ? lettered : items.map(({ text }) => text)
  const order = orderIn(answersOf(question).join(' '), options.length)
  if (options.length < 2 || (question.answer !== null && !order)) return undefined
  return {
    form: 'ordering',
    lead,
    parts: options.map((_, at) => choiceOf(`${at + 1}.`, '', options, order && letterOf(order[at]!))),
  }
}

const READERS: Partial<Record<Form, (question: Text) => Structure | undefined>> = {
  matching: asMatching,
  ordering: asOrdering,
}

/** Finds a worded question's parts in its text and its answer, whoever wrote those: the parser, a model or a person. */
export function withParts<Whole extends Question>(question: Whole): Whole {
  if (!isWorded(question.type)) return question
  const { passage = '', content, answer } = question
  const own = { answer, content: content.startsWith(passage) ? content.slice(passage.length).trimStart() : content }
  const named = READERS[question.form ?? formAskedIn(own.content.split('\n')[0]!) ?? 'parts']
  const structure = named?.(own) ?? asCloze(own) ?? asParts(own)
  if (structure) return { ...question, ...structure }
  return named ? { ...question, form: undefined } : question
}
