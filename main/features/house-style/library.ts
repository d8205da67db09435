import { existsSync } from 'node:fs'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { basename, join, parse, resolve } from 'node:path'
import { StetError } from '../../core/errors.ts'
import type { Bilingual, Language, Wording } from '../../core/wording.ts'
import { openDocument } from '../../docx/document.ts'
import { readInputFile, writeFileAtomically } from '../../platform/files.ts'
import { resourcePath } from '../../platform/paths.ts'
import { decodeText } from '../../platform/text.ts'
import { learnStyle } from './learn.ts'
import { sheetOf, type Sheet } from './sheet.ts'
import type { HouseStyle, StyleChoice } from './style.ts'

export const PRESETS = ['gb9704', 'thesis-zh', 'apa'] as const

const OWN: Bilingual = { en: 'The document’s own formats', zh: '文档自身的主要格式' }

export interface StyleEntry {
  /** What `--house-style` takes. */
  id: string
  name: Wording
  kind: 'own' | 'preset' | 'kept'
}

/** The YAML parser loads only when it is needed. */
const styleFiles = (): Promise<typeof import('./style-file.ts')> => import('./style-file.ts')

/** The styles that have a name: the presets, and those that the user keeps, as YAML files in the data folder. */
export class StyleLibrary {
  private readonly folder: string

  constructor(home: string) {
    this.folder = join(home, 'house-styles')
  }

  private keptPath(name: string): string {
    return join(this.folder, `${name.trim().replace(/[\\/:*?"<>|\p{Cc}]|^\./gu, '_')}.yaml`)
  }

  /** The file behind a style: a preset, a kept one, or else the path of a style file or a template. */
  pathOf(id: string, base = '.'): string | undefined {
    if (id.toLowerCase() === 'own') return undefined
    const preset = PRESETS.find((name) => name === id.toLowerCase())
    if (preset) return resourcePath('house-styles', `${preset}.yaml`)
    return existsSync(this.keptPath(id)) ? this.keptPath(id) : resolve(base, id)
  }

  async list(): Promise<StyleEntry[]> {
    const kept = existsSync(this.folder) ? (await readdir(this.folder)).filter((file) => file.endsWith('.yaml')) : []
    const presets = PRESETS.map(async (id): Promise<StyleEntry> => {
      const style = await this.load(id)
      return { id, name: style === 'own' ? OWN : style.name, kind: 'preset' }
    })
    return [
      { id: 'own', name: OWN, kind: 'own' },
      ...(await Promise.all(presets)),
      ...kept.sort().map((file): StyleEntry => ({ id: parse(file).name, name: parse(file).name, kind: 'kept' })),
    ]
  }

  /** `base` is the folder from which a relative path counts. */
  async load(id: string, base?: string): Promise<StyleChoice> {
    const path = this.pathOf(id, base)
    if (!path) return 'own'
    if (!/[./\\]/.test(id) && !existsSync(path)) {
      const ids = (await this.list()).map((entry) => entry.id)
      throw new StetError('no-such-style', {
        en: `There is no house style “${id}”. Give one of ${ids.join(', ')}, or the path of a style file or a template.`,
        zh: `没有名为“${id}”的格式规范。请使用 ${ids.join('、')} 之一，或给出规范文件、模板文件的路径。`,
      })
    }
    const bytes = await readInputFile(path)
    const isWord = /\.(?:do[ct][xm]?|wps|rtf|pdf)$/i.test(path) || bytes.subarray(0, 2).toString() === 'PK'
    if (isWord) return learnStyle(await openDocument(bytes, basename(path)), parse(path).name.slice(0, 80))
    return this.parse(decodeText(bytes), basename(path))
  }

  /** For a model or an MCP client, which may read no file that the user has not given to Stet. */
  async named(name: string): Promise<StyleChoice> {
    const ids = (await this.list()).map(({ id }) => id)
    const id = ids.find((known) => known.toLowerCase() === name.toLowerCase())
    if (id) return this.load(id)
    throw new StetError('no-such-style', {
      en: `There is no house style “${name}”. There are: ${ids.join(', ')}.`,
      zh: `没有名为“${name}”的格式规范。现有：${ids.join('、')}。`,
    })
  }

  async parse(yaml: string, name: string): Promise<HouseStyle> {
    return (await styleFiles()).parseStyle(yaml, name)
  }

  async sheet(id: string, language: Language): Promise<Sheet> {
    const style = await this.load(id)
    if (style !== 'own') return sheetOf(style, language)
    throw new StetError('no-such-style', {
      en: '“own” has no rules to show. Name the document itself to see its prevailing formats.',
      zh: '“own”没有固定的规则。如需查看某个文档的主要格式，请直接给出该文档。',
    })
  }

  async yamlOf(sheet: Sheet): Promise<string> {
    return (await styleFiles()).styleFileOf(sheet)
  }

  /** Gives the style's id. Only the kept style that `replaces` names is ever overwritten. */
  async keep(sheet: Sheet, replaces?: string): Promise<string> {
    const yaml = await this.yamlOf(sheet)
    const path = this.keptPath(sheet.name)
    const id = parse(path).name
    const isReserved = ['own', ...PRESETS].includes(id.toLowerCase())
    if (!sheet.name.trim() || isReserved || (existsSync(path) && id !== replaces)) {
      throw new StetError('style-name-taken', {
        en: sheet.name.trim() ? `A style is already named “${id}”. Choose another name.` : 'Give the style a name.',
        zh: sheet.name.trim() ? `已有名为“${id}”的格式规范，请换一个名称。` : '请给这份格式规范起个名称。',
      })
    }
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    await writeFileAtomically(path, Buffer.from(yaml))
    return id
  }

  async remove(id: string): Promise<void> {
    await rm(this.keptPath(id), { force: true })
  }
}
