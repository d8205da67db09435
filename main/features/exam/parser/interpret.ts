import { letterOf, type Doubt, type Form, type Question, type QuestionText } from '../question.ts'
import { splitByBlank } from './blanks.ts'
import { asChoice, lettersOf, tellingEmphasis } from './choice.ts'
import type { Draft } from './draft.ts'
import { join, marked, share, slice, type Emphasis } from './marked-text.ts'
import { areParts, formAskedIn, gapsIn } from './part-lines.ts'
import { disagree, type Core, type Evidence, type Parts } from './parts.ts'
import { takeFillings, takeTags, takeTruth, withoutEmptyBrackets } from './stem.ts'
import { orderIn } from './structure.ts'
import type { FieldName } from './syntax.ts'
import {
  asksSomething,
  countBlanks,
  difficultyNamedIn,
  letteredTruth,
  readLetters,
  readTruth,
  typeNamedIn,
} from './vocabulary.ts'

export interface Interpretation {
  question: QuestionText & Pick<Question, 'form' | 'passage'>
  doubts: Doubt[]
  evidence: Evidence
}

function asTrueFalse({ stem, named, given }: Parts): Core | undefined {
  const isExpected = named === 'true_false'
  if (named === 'fill_blank' || named === 'short_answer') return undefined
  const stated = given.map((answer) => readTruth(isExpected ? letteredTruth(answer) : answer))
  const inStem = takeTruth(stem, isExpected)
  const isPlain =
    stated[0] &&
    (stated[0].rest === '' || !asksSomething(stem.text)) &&
    !/__[^_\s]|__\s\S/.test(stem.text.replace(/^_+/, ''))
  if (!isExpected && !(given.length > 0 ? isPlain : inStem)) return undefined
  const answers = [...stated.map((found) => found?.value), inStem?.value]
  return {
    type: 'true_false',
    content: inStem?.stem.text ?? stem.text,
    options: [],
    answer: answers.find(Boolean) ?? null,
    evidence: isExpected || answers.some(Boolean) ? 'sure' : 'asks',
    doubts: disagree(answers),
    reason: stated[0]?.rest,
  }
}

function asOpen({ stem, named, given, explanation }: Parts): Core {
  const [stated] = given
  const hasParts = [/[(（]\s*[1１a]\s*[)）]/, /[(（]\s*[2２b]\s*[)）]/].every((part) => part.test(stem.text))
  const isExpected = named === 'fill_blank'
  const isShort = named === 'short_answer' || (hasParts && !isExpected)
  const inStem =
    isShort || asksSomething(stem.text) || gapsIn(stem.text).length > 1 ? undefined : takeFillings(stem, isExpected)
  // Where the answer is also stated, words in the stem are its fillings only if it repeats them.
  const filled =
    stated === undefined || (isExpected && inStem?.value.every((word) => stated.includes(word))) ? inStem : undefined
  // Rules under a question are room to write in.
  const content = (filled?.stem ?? stem).text.replace(/\n[_＿\s]+$/, '').trimEnd()
  const blanks = countBlanks(content)
  const doubts: Doubt[] = named?.endsWith('choice') ? ['type-mismatch'] : []
  // A bare letter for an answer means options in a form that was not recognised.
  if (!named && /^[A-J]+$/.test(stated ?? '') && readLetters(stated!)?.value.join('') === stated)
    doubts.push('irregular-options')
  const isSure = stated !== undefined || (named && (!named.endsWith('choice') || blanks > 0 || asksSomething(content)))
  const evidence = isSure ? 'sure' : asksSomething(content) ? 'asks' : blanks > 0 || hasParts ? 'shaped' : 'none'
  if (!isShort && (isExpected || blanks > 0)) {
    const fillings = filled?.value.length === 1 ? splitByBlank(filled.value[0]!, blanks) : filled?.value
    const concluded = /故答案为[:：]?\s*(.+?)[．。.]?$/m.exec([stated, explanation].join('\n'))?.[1]
    const written = stated === undefined || stated.includes('故答案为') ? concluded : stated
    const answer = written ? splitByBlank(written, blanks) : (fillings ?? null)
    return {
      type: 'fill_blank',
      content,
      options: [],
      answer,
      evidence,
      doubts,
      reason: written === stated ? undefined : stated,
    }
  }
  const [question = '', ...below] = content.split('\n')
  // With no label, the paragraphs under a question are its answer.
  if (
    !stated &&
    !hasParts &&
    below.length > 0 &&
    asksSomething(question) &&
    !below.some((line) => asksSomething(line) || /^[_＿⟦]|\|/.test(line))
  )
    return {
      type: 'short_answer',
      content: question,
      options: [],
      answer: below.join('\n'),
      evidence,
      doubts,
    }
  return { type: 'short_answer', content, options: [], answer: stated ?? null, evidence, doubts }
}

/** Options with no letters: the answer's letter, or the heading, shows that the stem's last lines are options. */
function withUnletteredOptions(parts: Parts): Parts {
  const lines = [...parts.stem.text.matchAll(/^.+$/gm)]
  const [answer = ''] = parts.given
  const isLetters = readLetters(answer)?.rest === '' && !readTruth(answer) && !parts.named?.match(/true|fill|short/)
  const repeatsLine = lines.slice(1).some(([text]) => text === answer)
  if (
    areParts(
      lines.map(([text]) => text),
      answer,
    )
  )
    return { ...parts, named: parts.named === 'fill_blank' || !parts.named ? parts.named : 'short_answer' }
  if (lines.length < 3 || lines.length > 9) return parts
  const options = lines.slice(1).map(({ 0: text, index: start }, index) => ({
    index,
    marker: marked('A'),
    body: slice(
      parts.stem,
      start + (/^(?:[①-⑩○◯□☐•·]|[(（]?\d[)）]|\d[.、](?!\d))\s*/.exec(text)?.[0].length ?? 0),
      start + text.length,
    ),
  }))
  const emphasis = parts.named || answer ? undefined : tellingEmphasis(options)
  const isMarked =
    emphasis &&
    asksSomething(lines[0]![0]) &&
    options.every(({ body }) => body.text.length < 80 && share(body, emphasis) % 1 === 0)
  if (!(isLetters || repeatsLine || isMarked || parts.named?.endsWith('choice'))) return parts
  const given = parts.given.map((text) =>
    text.replace(/^[(（]?([1-8①-⑧])[)）]?$/, (whole, digit: string) =>
      repeatsLine ? whole : letterOf(Number(digit.normalize('NFKC')) - 1),
    ),
  )
  return { ...parts, stem: slice(parts.stem, 0, lines[0]![0].length), options, given }
}

/** Lettered lines are the parts of one question where they ask in turn, or where the answer is not a letter. */
function withLetteredParts(parts: Parts): Parts {
  const { options, named, given } = parts
  const bodies = options.map(({ body }) => body.text)
  const isLettered = given[0] !== undefined && lettersOf(given[0], bodies)?.rest === ''
  const isSmall = /[a-j]/.test(options[0]!.marker.text)
  const isInTurn = isSmall && /\ba\)[^]+\bb\)/.test(given[0] ?? '')
  // Whatever the heading says, options that ask nothing make a choice, unless the answer is in words.
  const isChoice =
    bodies.length > 2 &&
    !bodies.some((body) => asksSomething(body) || countBlanks(body) > 0) &&
    (given[0] === undefined
      ? !isSmall
      : /^(?:选择?)?[A-J]+\s*[.。．,，(（:：\n]/.test(given[0]) && !/\sB[.．:：]/.test(given[0]))
  const isWorded = (named === 'short_answer' || named === 'fill_blank') && !isChoice
  const isOpen = isWorded || (isSmall && bodies.every(asksSomething)) || isInTurn
  if (options.length > 1 && (isLettered || !isOpen)) return parts
  const stem = join([parts.stem, ...options.map(({ marker, body }) => join([marker, body], ' '))], '\n')
  return { ...parts, stem, options: [], named: named ?? (options.length > 1 ? 'short_answer' : undefined) }
}

/** The form of a question that keeps its lists in its text. Letters that are all named in the answer give an order. */
function formOf(draft: Draft, { stem, options, given: [answer] }: Parts): Form | undefined {
  if (draft.form) return draft.form
  const isHeaded = draft.section.heading?.form === 'ordering'
  if (!isHeaded && formAskedIn(stem.text.split('\n')[0]!) !== 'ordering') return undefined
  if (options.length === 0) return /\n|②/.test(stem.text) ? 'ordering' : undefined
  return (answer === undefined ? !/②/.test(stem.text) : orderIn(answer, options.length)) ? 'ordering' : undefined
}

function asWhole({ stem, options, given }: Parts): Core {
  const answer = given[0] ?? null
  const content = [stem.text, ...options.map(({ marker, body }) => `${marker.text} ${body.text}`)].join('\n')
  return { type: 'short_answer', content, options: [], answer, evidence: answer === null ? 'asks' : 'sure' }
}

export function interpret(draft: Draft, habit: Emphasis | undefined): Interpretation {
  const all = (name: FieldName): string[] =>
    [...draft.leading, ...draft.fields, ...(draft.keyed ?? [])]
      .filter((field) => field.name === name && field.value.text !== '')
      .map((field) => field.value.text)
  const { stem, value: tagged } = takeTags(join(draft.stem, '\n'))
  const named = typeNamedIn(all('type').join()) ?? tagged ?? draft.section.type
  const explanation = all('explanation').join('\n')
  const read: Parts = { stem, named, options: draft.options, given: all('answer'), explanation }
  const definition =
    draft.section.heading?.title === '名词解释' ? /^([^：:\n]{1,30})[：:\n]\s*(\S[^]*)/.exec(stem.text) : null
  if (definition && read.given.length === 0)
    Object.assign(read, { stem: marked(definition[1]!), given: [definition[2]] })
  const gap = draft.passage && stem.text === '' && gapsIn(draft.passage).includes(draft.numbering!.number!)
  if (gap)
    Object.assign(read, {
      stem: marked(`(${draft.numbering!.number}) ____`),
      named: draft.isGap ? 'fill_blank' : undefined,
    })
  const whole = formOf(draft, read)
  const parts = whole ? read : read.options.length > 0 ? withLetteredParts(read) : withUnletteredOptions(read)
  const {
    evidence,
    doubts = [],
    reason,
    ...core
  } = whole ? asWhole(parts) : parts.options.length > 0 ? asChoice(parts, habit) : (asTrueFalse(parts) ?? asOpen(parts))

  const content = core.type === 'true_false' ? withoutEmptyBrackets(core.content) : core.content
  const tags = all('tags').flatMap((text) => text.split(/\s*[,，;；、|]\s*/))
  const isMatched = draft.section.heading?.form === 'matching' && core.options.length > 0
  const form: Form | undefined = whole ?? (gap ? 'cloze' : isMatched ? 'matching' : undefined)
  const question = {
    ...core,
    ...(form && { form }),
    ...(draft.passage && { passage: draft.passage }),
    content: [draft.passage, content].filter(Boolean).join('\n'),
    difficulty: difficultyNamedIn(all('difficulty').join()),
    tags: [...new Set([...tags, draft.section.topic ?? ''])].filter(Boolean),
    explanation: [reason, explanation].filter(Boolean).join('\n') || null,
  }
  // "Solution: …" also follows plain prose in a report.
  const isAside =
    core.type === 'short_answer' &&
    evidence === 'sure' &&
    !draft.numbering &&
    !draft.isCertain &&
    !named &&
    !asksSomething(content)
  // Lettered parts name a type without being evidence of one.
  const isGuessed = parts.named !== named && parts.given.length === 0
  return {
    question,
    doubts,
    evidence:
      question.content === ''
        ? 'none'
        : isGuessed
          ? 'asks'
          : isAside
            ? 'shaped'
            : form && draft.section.heading?.form
              ? 'sure'
              : evidence,
  }
}
