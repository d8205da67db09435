import { describe, expect, test } from 'vitest'
import { readManuscript } from '../../../main/features/writing-tests/inputs.ts'
import { parseTests } from '../../../main/features/writing-tests/parse.ts'
import { OFFLINE, runTests } from '../../../main/features/writing-tests/run.ts'
import { deleted, docx, header, heading, inserted, p } from '../../support/docx.ts'
import { tempFile, tempFolder } from '../../support/service.ts'

async function run(keys: string, content: string | Buffer, name = 'a.md', folder?: string) {
  const paragraphs = await readManuscript(tempFile(name, content, folder), new Set())
  const { results } = await runTests(parseTests(`tests:\n  - {name: T, ${keys}}`, 't'), paragraphs, {
    reviewer: OFFLINE,
  })
  return results[0]!
}
const textsOf = async (content: string, name: string) =>
  (await readManuscript(tempFile(name, content), new Set()))
    .map(({ text }) => text.replace(/\u200b+/g, '□'))
    .filter(Boolean)

describe('the abstract "We asked 12 人." has 11 characters and 4 words', () => {
  test.each<[string, string | Buffer]>([
    [
      'a.md',
      '---\ntitle: x\n---\n# Title\n## Abstract\n\nWe **asked**\n[12](http://a.example) 人.<!-- no -->\n\n```\ncode\n```\n## Method\nMore',
    ],
    [
      'a.tex',
      '\\documentclass{article}\n\\begin{document}\n\\begin{abstract}\nWe \\emph{asked}~12 % no\n人\\cite{x}.\\label{a}\n\\end{abstract}\nAfter\n\\section{Method}\nMore\n\\end{document}',
    ],
    ['a.tex', '\\section*{Abstract}\nWe asked 12 人.\n\\section{Method}\nMore'],
    ['a.txt', 'Abstract\n\nWe asked 12 人.\n\nKeywords: one, two.\n'],
    ['a.txt', 'Title\r\nABSTRACT: We asked 12 人.\r\nMore text.'],
    ['a.txt', 'Abstract\nWe asked 123 人\n\nIntroduction\nMore.'],
    ['a.txt', '1. Abstract\nWe asked 12 人.\n2. Method\nMore.'],
    [
      'a.docx',
      docx(
        heading(1, '1 Abstract'),
        p('We asked ', deleted('A', '10'), inserted('A', '12'), ' 人.'),
        heading(1, 'Method'),
        p('More'),
        header('Top'),
      ),
    ],
  ])('%s %#', async (name, content) => {
    const result = await run(
      'section: Abstract, characters: {min: 11, max: 11}, words: {min: 4, max: 4}',
      content,
      name,
    )
    expect([result.status, result.notes.map(({ en }) => en)]).toEqual(['pass', ['11 characters', '4 words']])
  })
})

test.each([
  ['contains: [survey, two words]', 'A Survey of two\nwords.', 'pass'],
  ['contains: survey', 'We surveyed them.', 'fail'],
  ['contains: Survey, ignore_case: false', 'A survey.', 'fail'],
  ['excludes: [very, C++]', 'Every one likes C.', 'pass'],
  ["excludes: don't", 'We don’t.', 'fail'],
  ['excludes: café', 'A cafe\u0301.', 'fail'],
  ['excludes: 订金', '应付订\n金三万元。', 'fail'],
  ['excludes: AI', '使用AI技术', 'fail'],
  ['pattern: very|really, count: {max: 2}', 'very, really', 'pass'],
  ['pattern: very|really, count: {max: 2}', 'very, really\n\nvery', 'fail'],
  ['pattern: (?i)VERY, count: {min: 1}', 'very', 'pass'],
  ["pattern: '\\p{Script=Han}\\-', count: {min: 1}", '中-', 'pass'],
  ["pattern: 'x*', count: {max: 0}", 'abc', 'pass'],
  ['section: 摘要, characters: {min: 4, max: 4}', '# 第一章 摘　要\n一二\n## 小\n三\n# 正文\n五', 'pass'],
  ['section: [ＡＢＳＴＲＡＣＴ.], contains: text', '# Abstract\nText.', 'pass'],
  ['section: Method, contains: method', '# Method\nNothing.', 'fail'],
  ['section: Abstract, words: {max: 9}', '# Summary\nText.', 'error'],
  ['every_section: true, words: {max: 9}', 'No headings.', 'error'],
  ['excludes: very', '', 'error'],
])('%s on %j: %s', async (keys, text, status) => expect((await run(keys, text)).status).toBe(status))

test('each section is judged by itself, and a finding names its section and line', async () => {
  const text = '# Title\n## One\nshort\n## Two\nthis is\nvery long'
  expect((await run('every_section: true, words: {max: 2}, excludes: very', text)).findings).toMatchObject([
    { section: 'Two', line: 4 },
    { section: 'Two', line: 6, quote: 'very' },
  ])
})

test('a header is searched but not counted', async () => {
  const result = await run('words: {max: 1}, excludes: Acme', docx(p('Body'), header('Acme bid')), 'a.docx')
  expect(result.findings.map(({ quote }) => quote)).toEqual(['Acme'])
})

test('substitutions keep the case, use groups, and leave right text alone', async () => {
  const fixes = async (keys: string, text: string) =>
    (await run(keys, text)).findings.map(({ quote, replacement }) => `${quote}>${replacement}`)
  expect(
    await fixes(
      'substitute: {utilize: use, github: GitHub, Acme: Acme Ltd}',
      'Utilize GitHub, Github, Acme Ltd, Acme.',
    ),
  ).toEqual(['Utilize>Use', 'Github>GitHub', 'Acme>Acme Ltd'])
  expect(await fixes("pattern: '(\\d+) ?km', replace: $1 km", '5km or 6 km')).toEqual(['5km>5 km'])
})

test('a runaway regular expression is stopped, as an error', async () => {
  const result = await run("pattern: '(a+)+$', count: {max: 0}", `${'a'.repeat(60)}!`)
  expect(result).toMatchObject({ status: 'error', problem: { code: 'pattern-too-slow' } })
})

describe('LaTeX', () => {
  test('markup is not text', async () => {
    const source = String.raw`% \begin{document}
\begin{document}
Caf\'e costs 5\% --- see \ref{a} and $x^2$.
\begin{equation}E=mc\end{equation}
\begin{itemize}[noitemsep]\item \href{http://a.example}{One} \item \textcolor{red}{Two}\end{itemize}
\begin{figure}[h]\includegraphics[width=3cm]{f.png}\caption[s]{A \textbf{plot}}\end{figure}
\end{document}
After`
    expect(await textsOf(source, 'a.tex')).toEqual(['Café costs 5% — see □ and □.', 'One', 'Two', 'A plot'])
  })

  test('included files are read, and a missing or circular one is refused', async () => {
    const folder = tempFolder()
    tempFile('part.tex', 'Fine.\n\n% note\nToo very.', folder)
    const { findings } = await run('excludes: very', '\\input{part}\n\nvery', 'a.tex', folder)
    expect(findings).toMatchObject([
      { file: 'part.tex', line: 4 },
      { file: undefined, line: 3 },
    ])
    await expect(run('excludes: very', '\\input{gone}', 'a.tex')).rejects.toThrow('gone.tex')
    await expect(run('excludes: very', '\\input{a}', 'a.tex')).rejects.toThrow('includes itself')
  })
})

test('a PDF is refused', () =>
  expect(run('excludes: very', '%PDF-1.7', 'a.pdf')).rejects.toThrow('not a Word, Markdown'))
