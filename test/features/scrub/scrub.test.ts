import { existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { imageSize } from 'image-size'
import { expect, test } from 'vitest'
import { TRACE_KINDS, type TraceKind } from '../../../main/core/scrub.ts'
import { openDocument, type WordDocument } from '../../../main/docx/document.ts'
import { revisionsOf } from '../../../main/docx/revisions/index.ts'
import { scrub, tracesIn, type ScrubOptions } from '../../../main/docx/scrub/index.ts'
import { codeWithoutFolders, targetWithoutFolders, withoutFolders } from '../../../main/docx/scrub/paths.ts'
import { stripPicture } from '../../../main/docx/scrub/pictures.ts'
import { corpusFiles } from '../../docx/corpus-files.ts'
import { stet } from '../../support/cli.ts'
import * as build from '../../support/docx.ts'
import { startService, tempFile, tempFolder } from '../../support/service.ts'
import { hasShared, NO_SHARED, shared } from '../../support/shared.ts'

const { p, raw, run, inserted, deleted } = build
const TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
const related = (id: string, role: string, target: string, mode = '') =>
  `<Relationship Id="${id}" Type="${TYPES}/${role}" Target="${target}"${mode && ' TargetMode="External"'}/>`

function pngSaying(text: string) {
  const png = Buffer.from(build.PNG_BASE64, 'base64')
  const chunk = Buffer.from(`\0\0\0\0tEXtAuthor\0${text}\0\0\0\0`)
  chunk.writeUInt32BE(chunk.length - 12)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)])
}

/** Each secret is named for the kind of trace that holds it. */
function leaky(...more: build.Content[]) {
  const files = build.docxFiles(
    raw('<w:p w:rsidR="00AB12CD" w14:paraId="1A2B3C4D"><w:r><w:t>Our price is fair.</w:t></w:r></w:p>'),
    p(
      'Pay in ',
      deleted('SECRET-authors', 'thirty or so'),
      inserted('SECRET-authors', '60'),
      ' days',
      run(' SECRET-hidden', '<w:vanish/>'),
    ),
    p(
      build.commented('SECRET-authors', 'SECRET-comments', 'as is'),
      run('SECRET-hidden by style', '<w:rStyle w:val="Note"/>'),
    ),
    p(build.picture('C:\\Users\\SECRET-paths\\logo.png'), build.link('file:///C:/SECRET-paths/terms.docx', 'terms')),
    p(build.control('<w:dataBinding w:xpath="/a" w:storeItemID="x"/>', 'Bound')),
    build.style('Note', 'Note', '<w:rPr><w:vanish/></w:rPr>', 'character'),
    build.properties({ creator: 'SECRET-properties' }),
    raw('', [
      'settings',
      '<w:attachedTemplate r:id="t"/><w:docVars><w:docVar w:name="v" w:val="SECRET-custom"/></w:docVars><w:rsids><w:rsid w:val="SECRET-ids"/></w:rsids>',
    ]),
    raw('', [
      'relationships',
      related('c', 'customXml', '../customXml/item1.xml') + related('old', 'image', 'media/old.png'),
    ]),
    ...more,
  )
  const rels = (inside: string) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${inside}</Relationships>`
  return build.zip({
    ...files,
    '_rels/.rels': String(files['_rels/.rels']).replace(
      '</Rel',
      `${related('n', 'metadata/thumbnail', 'docProps/thumbnail.png')}</Rel`,
    ),
    'word/_rels/settings.xml.rels': rels(
      related('t', 'attachedTemplate', 'file:///\\\\SECRET-paths\\bid.dotx', 'external'),
    ),
    'customXml/item1.xml': '<a>SECRET-custom</a>',
    'docProps/thumbnail.png': 'SECRET-thumbnail',
    'word/media/picture.png': pngSaying('SECRET-camera'),
    'word/media/old.png': 'SECRET-leftovers',
    'word/stray.xml': '<a>SECRET-leftovers</a>',
  })
}

async function scrubbed(bytes: Uint8Array, options: Partial<ScrubOptions> = {}) {
  const result = await scrub(await openDocument(bytes, 'a.docx'), {
    remove: TRACE_KINDS,
    revisions: 'keep',
    names: [],
    ...options,
  })
  const copy = await openDocument(result.bytes, 'b.docx')
  const all = copy.files.entries.map(({ name }) => copy.files.read(name)!.toString()).join('\n')
  return { ...result, copy, all, secrets: [...new Set(all.match(/(?<=SECRET-)[a-z]+/g))].sort() }
}

test('every kind of trace is listed, and goes without touching what is seen', async () => {
  expect(new Set(tracesIn(await openDocument(leaky(), 'a.docx')).map(({ kind }) => kind))).toEqual(new Set(TRACE_KINDS))
  const { secrets, copy, all, cautions } = await scrubbed(leaky())
  expect([secrets, cautions]).toEqual([[], []])
  expect(copy.blocks.map(({ text }) => text)).toEqual([
    'Our price is fair.',
    'Pay in 60 days',
    'as is',
    'terms',
    'Bound',
  ])
  expect(revisionsOf(copy)).toMatchObject([{ author: 'Author', deleted: 'thirty or so' }])
  expect(all).not.toMatch(/rsid|paraId|w:date|dataBinding|comment|customXml|thumbnail/i)
  expect(all).toContain('Target="terms.docx"')
  expect(copy.files.read('word/media/picture.png')!.toString('base64')).toBe(build.PNG_BASE64)
})

test.each(TRACE_KINDS)('%s stay when they are not ticked, and nothing else does', async (kind: TraceKind) => {
  const { secrets } = await scrubbed(leaky(), { remove: TRACE_KINDS.filter((other) => other !== kind) })
  expect(secrets).toEqual([kind])
})

test('accepting takes the deleted text away, with the picture that only it used', async () => {
  const picture = build.wrap(`<w:del ${build.revision()}>`, [build.picture()], '</w:del>')
  const { all, copy, receipt } = await scrubbed(build.docx(p('a', deleted('Li', 'floor price'), picture)), {
    revisions: 'accept',
  })
  expect([all.includes('floor price'), copy.files.entry('word/media/picture.png'), receipt.revisionsAccepted]).toEqual([
    false,
    undefined,
    2,
  ])
})

test('a hidden field goes whole, and the entries of an index stay', async () => {
  const hidden = (code: string) =>
    raw(build.field(code, 'x').xml.replaceAll('<w:r>', '<w:r><w:rPr><w:vanish/></w:rPr>'))
  const { all } = await scrubbed(
    build.docx(p('a', hidden('HYPERLINK "https://example.com/secret"'), hidden('XE "Term"'))),
  )
  expect([all.includes('secret'), all.includes('XE'), all.match(/<w:fldChar /g)!.length]).toEqual([false, true, 3])
})

test('what cannot be cleaned is warned of, and names are found in any part and across runs', async () => {
  const cropped = raw(
    build.picture('Photo by Jane Doe').xml.replace('</pic:blipFill>', '<a:srcRect l="5000"/></pic:blipFill>'),
    ['picture', ''],
  )
  const files = build.docxFiles(
    p('Made by Ａｃ', build.bold('me'), ' Ltd, not Janet Doering', cropped, raw('<w:r><w:object r:id="book"/></w:r>')),
    build.properties({ creator: 'Jane Doe' }),
    raw('', ['relationships', related('book', 'oleObject', 'embeddings/book.bin')]),
  )
  const { cautions } = await scrubbed(
    build.zip({ ...files, 'word/embeddings/book.bin': Buffer.from('华信建设', 'utf16le') }),
    { names: ['acme ltd', '华信建设', 'Absent'] },
  )
  expect(cautions.map(({ kind, part, text = '' }) => `${kind} ${part} ${text}`.trim()).sort()).toEqual([
    'cropped word/document.xml',
    'embedded word/embeddings/book.bin',
    'name-elsewhere word/document.xml Jane Doe',
    'name-elsewhere word/embeddings/book.bin 华信建设',
    'name-in-text word/document.xml acme ltd',
  ])
})

test('a photo loses its Exif and what trails it, and keeps which way is up', () => {
  const segment = (marker: string, data: Buffer) =>
    Buffer.concat([Buffer.from(`ff${marker}${(data.length + 2).toString(16).padStart(4, '0')}`, 'hex'), data])
  const exif = Buffer.concat([
    Buffer.from('Exif\0\0'),
    Buffer.from('49492a0008000000010012010300010000000600000000000000', 'hex'),
    Buffer.from('Canon EOS'),
  ])
  const picture = [
    segment('c0', Buffer.from('080002000301011100', 'hex')),
    segment('da', Buffer.alloc(6)),
    Buffer.from('12ff0034ffd9', 'hex'),
  ]
  const { bytes, said } = stripPicture(
    Buffer.concat([
      Buffer.from('ffd8', 'hex'),
      segment('e1', exif),
      segment('fe', Buffer.from('Jane')),
      ...picture,
      Buffer.from('depth map'),
    ]),
  )!
  expect([said.includes('Canon EOS'), /Canon|Jane|depth/.test(bytes.toString('latin1'))]).toEqual([true, false])
  expect(bytes.subarray(-Buffer.concat(picture).length)).toEqual(Buffer.concat(picture))
  expect(imageSize(bytes)).toMatchObject({ width: 3, height: 2, orientation: 6 })
  expect(stripPicture(bytes)!.bytes).toBe(bytes)
})

test('folders go from paths, and addresses and other text stay', () => {
  expect(
    ['说明: C:\\Users\\li\\图 1.png', '/Users/li/a.png', '\\\\server\\bid\\a.png', 'Macintosh HD:Users:li:a.png'].map(
      withoutFolders,
    ),
  ).toEqual(['说明: 图 1.png', 'a.png', 'a.png', 'a.png'])
  for (const text of ['https://example.com/home/a.png', 'Input/output at 10:30', 'A: yes'])
    expect(withoutFolders(text)).toBe(text)
  expect(['../../li/a.xlsx', 'mailto:a@example.com', 'C:\\a\\b.xlsx'].map(targetWithoutFolders)).toEqual([
    'a.xlsx',
    'mailto:a@example.com',
    'b.xlsx',
  ])
  expect(codeWithoutFolders('LINK Excel.Sheet.12 "C:\\\\li\\\\my bid.xlsx" Sheet1!R1 \\a \\f 4')).toBe(
    'LINK Excel.Sheet.12 "my bid.xlsx" Sheet1!R1 \\a \\f 4',
  )
})

test("in the window the copy has the person's decisions, and a blind bid's names are searched for", async () => {
  const { service, open } = startService()
  const { id: session, review } = await open(leaky())
  await service.call('revisions.load', { session })
  await service.call('suggestions.decide', { session, ids: [review.others()[0]!.id], decision: 'rejected' })
  await service.call('documentChecks.write', { blindBid: true, blindNames: ['price'] })
  expect(await service.call('scrub.inspect', { session })).toMatchObject({
    revisions: 0,
    cautions: [{ kind: 'name-in-text', text: 'price' }],
  })
  const { path } = await service.call('scrub.copy', {
    session,
    out: join(tempFolder(), 'out.docx'),
    revisions: 'accept',
  })
  expect((await openDocument(readFileSync(path), path)).blocks[1]!.text).toBe('Pay in thirty or so days')
})

test('stet scrub refuses pending revisions until a flag says what becomes of them', async () => {
  const [file, out] = [tempFile('bid.docx', leaky()), join(tempFolder(), 'out.docx')]
  expect([await stet(['scrub', file, '--out', out]), existsSync(out)]).toMatchObject([
    { status: 2, stderr: expect.stringContaining('--accept') },
    false,
  ])
  const { status, stderr } = await stet(['scrub', file, '--accept', '--name', 'Bound', '--out', out])
  expect([status, stderr]).toEqual([0, expect.stringContaining('“Bound” (word/document.xml)')])
  expect(tracesIn(await openDocument(readFileSync(out), out))).toEqual([])
})

/** By plain patterns, knowing nothing of how scrubbing finds them. */
function authorsOf({ files }: WordDocument) {
  const xml = files.entries
    .filter(({ name }) => name.endsWith('.xml'))
    .map(({ name }) => files.read(name)?.toString() ?? '')
  const names = xml.flatMap((text) =>
    [...text.matchAll(/(?::author="|<(?:\w+:)?(?:creator|lastModifiedBy|Company|Manager)>)([^"<]+)/g)].map(([, name]) =>
      name!.trim(),
    ),
  )
  return [...new Set(names)].filter(
    (name) =>
      /\S{3}|\p{Script=Han}{2}/u.test(name) &&
      !/^(author|user|admin\w*|microsoft.*|office|word|windows.*|home|none|normal|default|test|unknown|\d+)$/i.test(
        name,
      ),
  )
}

test("no public file's scrubbed copy holds an author's name outside its visible text and the parts warned of", async ({
  skip,
}) => {
  skip(!hasShared, NO_SHARED)
  let named = 0
  for (const path of [...corpusFiles(), ...globSync(shared('real/*.docx'))]) {
    const document = await openDocument(readFileSync(path), path)
    const { bytes, cautions } = await scrub(document, {
      remove: TRACE_KINDS,
      revisions: named % 2 ? 'accept' : 'keep',
      names: [],
    })
    const { files } = await openDocument(bytes, path)
    const names = authorsOf(document)
    named += Number(names.length > 0)
    for (const { name: part } of files.entries) {
      if (cautions.some((caution) => caution.part === part && /embedded|macros|name-elsewhere/.test(caution.kind)))
        continue
      const content = files.read(part) ?? Buffer.alloc(0)
      const isXml = /\.(xml|rels)$/.test(part)
      const text = isXml
        ? content.toString().replace(/<\w+:t[ >][^<]*|"http:\/\/schemas[^"]*"|<\/?[\w:]+| [\w:]+=/g, ' ')
        : ''
      const stands = (name: string) =>
        isXml
          ? new RegExp(`(?<![A-Za-z\\d])${RegExp.escape(name)}(?![A-Za-z\\d])`).test(text)
          : name.length > 4 && (content.includes(name) || content.includes(Buffer.from(name, 'utf16le')))
      expect.soft(names.filter(stands), `${path} ${part}`).toEqual([])
    }
  }
  expect(named).toBeGreaterThan(100)
})
