import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isCorrect } from '../../../main/features/exam/marking.ts'
import { stet } from '../../support/cli.ts'
import { docx, docxFiles, p, picture, PNG_BASE64, raw, zip } from '../../support/docx.ts'
import { startService, tempFile, tempFolder } from '../../support/service.ts'
import { SCHOOL_PAPER } from './school-paper.ts'
import { lines } from './setup.ts'

async function questionsIn(bytes: Buffer) {
  const { service, open } = startService()
  const { id: session } = await open(bytes)
  return { service, session, ...(await service.call('exam.bank', { session })) }
}

/** "number form: answers", with the parts' answers in turn. */
const outline = ({ number, form, type, parts, answer }: any) =>
  `${number} ${form ?? type}: ${(parts ?? [{ answer }]).map((part: any) => [part.answer ?? '?'].flat().join('+')).join(' ')}`

test('a school paper comes out whole, each question with its key', async () => {
  const { questions, unread, gaps } = await questionsIn(SCHOOL_PAPER)
  expect(questions.map(outline)).toEqual([
    '1 single_choice: B',
    '2 parts: cell wall|wall chloroplasts 300,000 It reflects green light.',
    '3 matching: C A B',
    '4 ordering: B D C A',
    '5 cloze: B',
    '6 cloze: C',
    '7 single_choice: A',
    '8 single_choice: C',
    '9 single_choice: B',
    '10 short_answer: green|blue; 0.5',
  ])
  expect([unread.map(({ excerpt }) => excerpt), gaps]).toEqual([['Year 7 General Test'], []])
  expect(questions.flatMap(({ number, explanation }) => (explanation ? number : []))).toEqual([1, 2, 4, 9])
  expect(questions[1]).toMatchObject({
    type: 'short_answer',
    lead: expect.stringMatching(/sentences.\n⟦1⟧$/),
    doubts: [],
  })
  expect(questions[2]!.parts![1]).toMatchObject({ content: 'Peru', options: ['Lima', 'Hanoi', 'Nairobi'] })
  expect(questions[7]).toMatchObject({ passage: expect.stringMatching(/^Bees[^]*fruit.$/) })
  expect(questions[8]!.options).toHaveLength(4)
})

test.each([
  [
    'parts under a heading that says "not choices"',
    `一、选择题
    1. 水的沸点是（ ）
    A. 90℃ B. 100℃
    二、非选择题
    2. 根据实验回答：
    （1）仪器甲的名称是____。
    （2）加热时应使用____和____。
    参考答案
    1. B
    2.（1）烧杯；（2）酒精灯 石棉网`,
    ['1 single_choice: B', '2 parts: 烧杯 酒精灯+石棉网'],
  ],
  [
    'parts with options of their own, and the answer under them',
    `1. 小明测量了一块石头。
    （1）应选用的工具是（ ）
    A. 天平 B. 秒表
    （2）质量的单位是（ ）
    A. 米 B. 千克
    答案：（1）A （2）B
    2. 冰是固体。（√）`,
    ['1 parts: A B', '2 true_false: 对'],
  ],
  [
    'lists side by side, numbered like the questions',
    `三、连线题
    7. 把作者和作品连起来。
    1. 李白\tA. 《春望》
    2. 杜甫\tB. 《静夜思》
    答案：1-B 2-A
    四、排序题
    8. 把下列句子按顺序排列。
    ①开花 ②发芽 ③结果
    答案：②①③`,
    ['7 matching: B A', '8 ordering: B A C'],
  ],
  [
    'items to match that are questions of their own',
    `Matching
    1. Solid water
    2. Water as a gas
    A. Steam
    B. Ice
    C. Dew
    Answers
    1. B 2. A`,
    ['1 matching: B', '2 matching: A'],
  ],
  [
    'a cloze with no options',
    `二、语法填空
    Tom ___1___ (go) home early, and ___2___ (be) glad.
    参考答案
    1. went  2. was`,
    ['1 cloze: went', '2 cloze: was'],
  ],
  [
    'a cloze within one question',
    `1. Complete the text.
    The sun rises in the (1)____ and sets in the (2)____.
    Answer: (1) east (2) west`,
    ['1 cloze: east west'],
  ],
  [
    'a choice among orders, which stays a choice',
    `1. 将下列句子排序，正确的一项是（ ）
    ①开花 ②发芽 ③结果
    A. ①②③ B. ②①③ C. ③②①
    答案：B`,
    ['1 single_choice: B'],
  ],
  [
    'options under a heading for short answers, with the answer in the stem',
    `三、简答题
    1. 下列属于哺乳动物的是（B）
    A. 鲨鱼
    B. 鲸
    C. 鳟鱼
    D. 螃蟹`,
    ['1 single_choice: B'],
  ],
])('%s', async (_, text, expected) => {
  expect((await questionsIn(docx(...lines(text)))).questions.map(outline)).toEqual(expected)
})

test('a passage that names no questions goes with those up to the next passage', async () => {
  const question = (n: number) => [`${n}. 文中说了什么？`, 'A. 甲 B. 乙', '答案：A']
  const { questions } = await questionsIn(
    docx(
      '阅读下面的材料，回答问题。',
      '材料一。',
      ...question(1),
      ...question(2),
      '阅读下文，完成各题。',
      '材料二。',
      ...question(3),
    ),
  )
  expect(questions.map(({ passage }) => passage?.slice(-4))).toEqual(['材料一。', '材料一。', '材料二。'])
})

test('a question in parts is right when every part is, and waits for the learner where one is in words', async () => {
  const [, inParts, matching] = (await questionsIn(SCHOOL_PAPER)).questions
  expect([isCorrect(matching!, ['C', 'A', 'B']), isCorrect(matching!, ['A', 'C', 'B'])]).toEqual([true, false])
  expect(isCorrect(inParts!, ['wall', 'Chloroplasts', '300000', 'Green is reflected'])).toBeNull()
  expect(isCorrect(inParts!, ['skin', 'Chloroplasts', '300000', ''])).toBe(false)
})

test('the document’s own ⟦1⟧ is text, and shows no figure', async () => {
  const { service, session } = await questionsIn(
    docx(p('1. Is this red? ', picture(), ' (T)'), '2. The class ⟦1⟧ is odd. (T)'),
  )
  const path = join(tempFolder(), 'out.json')
  await service.call('exam.export', { session, path, language: 'en' })
  expect(JSON.parse(readFileSync(path, 'utf8')).map(({ figures }: any) => Object.keys(figures ?? {}))).toEqual([
    ['1'],
    [],
  ])
})

function embedding(name: string, content: string) {
  const files = docxFiles('Quiz', raw('<w:altChunk r:id="chunk"/>'))
  const relationship = `<Relationship Id="chunk" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/aFChunk" Target="/word/${name}"/>`
  const rels = 'word/_rels/document.xml.rels'
  return zip({
    ...files,
    [rels]: String(files[rels]).replace('</Relationships>', `${relationship}$&`),
    [`word/${name}`]: content,
  })
}

test('questions in embedded HTML are read, with its lists, tables and colours', async () => {
  const html = `<html><head><style>p{}</style><script>var a = '9. no'</script></head><body>
    <ol><li><p>Is 10<sup>2</sup> &gt; 99?</p><ol type="A"><li><font color="red">More</font></li><li>Less</li></ol></li></ol>
    <table><tr><th>Question</th><th>A</th><th>B</th><th>Answer</th></tr><tr><td>2. Pick two.</td><td>1</td><td>2</td><td>B</td></tr></table>`
  expect((await questionsIn(embedding('chunk.html', html))).questions).toMatchObject([
    { content: 'Is 10² > 99?', options: ['More', 'Less'], answer: 'A' },
    { content: 'Pick two.', answer: 'B' },
  ])
})

test('questions in an embedded web archive are read, with its pictures', async () => {
  const mht = [
    ['MIME-Version: 1.0', 'Content-Type: multipart/related; boundary="cut"', ''],
    ['--cut', 'Content-Type: text/html; charset="utf-8"', 'Content-Transfer-Encoding: quoted-printable', ''],
    ['<p>1. =E8=BF=99 <img src=3D"files/a.png"> (T)</p>'],
    [
      '--cut',
      'Content-Type: image/png',
      'Content-Transfer-Encoding: base64',
      'Content-Location: file:///C:/files/a.png',
      '',
    ],
    [PNG_BASE64, '--cut--', ''],
  ]
  const { service, session, questions } = await questionsIn(embedding('chunk.mht', mht.flat().join('\r\n')))
  expect(questions).toMatchObject([{ content: '这 ⟦1⟧', answer: '对', doubts: [] }])
  expect(await service.call('exam.figure', { session, number: 1 })).toMatchObject({
    url: `data:image/png;base64,${PNG_BASE64}`,
  })
})

test('stet exam names an embedded document that it cannot read, and exits with 2', async () => {
  const file = tempFile('bank.docx', embedding('chunk.rtf', '{\\rtf1 1. Why?}'))
  const result = await stet(['exam', file, '--out', join(tempFolder(), 'out.json')])
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('chunk.rtf could not be read') })
})
