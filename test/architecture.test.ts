import { globSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

const MAY_IMPORT: Record<string, string[]> = {
  core: [],
  platform: ['core'],
  docx: ['core', 'platform'],
  llm: ['core', 'platform'],
  store: ['core', 'platform'],
  service: ['core', 'platform', 'llm', 'docx', 'store'],
  features: ['core', 'platform', 'llm', 'docx', 'store', 'service'],
  'app.ts': ['service', 'features'],
  hosts: ['core', 'platform', 'llm', 'service', 'features', 'app.ts'],
}

const files = globSync('{main,preload,renderer}/**/*.{ts,tsx}').map((file) => file.replaceAll('\\', '/'))
const imports = files.flatMap((file) =>
  [
    ...readFileSync(file, 'utf8').matchAll(
      /^(?:import|export) (type )?[^;'=]*?(?:from )?'([^']+)'$|\bimport\('([^']+)'\)/gm,
    ),
  ].map(([, typeOnly, fixed, dynamic]) => {
    const name = (fixed ?? dynamic)!
    return { file, typeOnly: !!typeOnly, target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name }
  }),
)

const breaking = (isWrong: (edge: (typeof imports)[number]) => boolean) =>
  imports.filter(isWrong).map(({ file, target }) => `${file} → ${target}`)
const folder = (path: string, depth: number) => path.split('/')[depth]!

test('the scan sees the imports', () => {
  expect(imports).toContainEqual({
    file: 'main/service/session.ts',
    typeOnly: false,
    target: 'main/core/edit/review.ts',
  })
})

test('imports point inward, so the kernel knows no feature, not even by a type', () => {
  const outward = breaking(({ file, target }) => {
    if (!file.startsWith('main/') || !target.startsWith('main/')) return false
    const [from, to] = [folder(file, 1), folder(target, 1)]
    return from !== to && !MAY_IMPORT[from]!.includes(to)
  })
  expect(outward).toEqual([])
})

test('main has no cycle of imports, types included', () => {
  const edges = Map.groupBy(imports, ({ file }) => file)
  const cleared = new Set<string>()
  const cycles: string[] = []
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) return void cycles.push([...trail.slice(trail.indexOf(file)), file].join(' → '))
    if (cleared.has(file)) return
    for (const { target } of edges.get(file) ?? []) visit(target, [...trail, file])
    cleared.add(file)
  }
  for (const file of files) if (file.startsWith('main/')) visit(file, [])
  expect(cycles).toEqual([])
})

test('a feature knows another only by the types of its index', () => {
  const inFeature = (path: string) => /^main\/features\/[^/]+\//.test(path)
  const crosses = ({ file, target }: (typeof imports)[number]) =>
    inFeature(file) && target.startsWith('main/features/') && folder(file, 2) !== folder(target, 2)
  const isIndexType = ({ target, typeOnly }: (typeof imports)[number]) =>
    typeOnly && /^main\/features\/[^/]+\/index\.ts$/.test(target)
  expect(breaking((edge) => crosses(edge) && !isIndexType(edge))).toEqual([])
})

test('the page takes only types and pure code from the main process, and gives it nothing', () => {
  const used = Map.groupBy(
    imports.filter(({ typeOnly }) => !typeOnly),
    ({ file }) => file,
  )
  const isPure = (target: string): boolean =>
    !/^(node:|electron$|main\/(?!core|features))/.test(target) &&
    (!target.startsWith('main/') || (used.get(target) ?? []).every((next) => isPure(next.target)))
  expect(
    breaking(
      ({ file, target, typeOnly }) =>
        !file.startsWith('main/') && /^(main\/|node:)/.test(target) && !typeOnly && !isPure(target),
    ),
  ).toEqual([])
  expect(breaking(({ file, target }) => file.startsWith('main/') && target.startsWith('renderer/'))).toEqual([])
})

test('Electron, SQLite and Node each stay in their own layers', () => {
  expect(
    breaking(({ file, target }) => target === 'electron' && !/^(main\/hosts\/electron|preload)\//.test(file)),
  ).toEqual([])
  expect(
    breaking(
      ({ file, target, typeOnly }) => target === 'better-sqlite3' && !typeOnly && !file.startsWith('main/store/'),
    ),
  ).toEqual([])
  expect(breaking(({ file, target }) => file.startsWith('main/core/') && target.startsWith('node:'))).toEqual([])
})
