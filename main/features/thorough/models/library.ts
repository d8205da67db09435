import { existsSync } from 'node:fs'
import { mkdir, readdir, rm, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import { StetError } from '../../../core/errors.ts'
import type { Language } from '../../../core/wording.ts'
import { fileError } from '../../../platform/files.ts'
import type { Fetch } from '../../../platform/network.ts'
import { inWorker } from '../../../platform/worker.ts'
import { withLock } from '../../../store/lock.ts'
import { CONVERTED, downloadBytes, LANGUAGES, MODELS, type PublishedFile } from './catalogue.ts'
import type { Conversion } from './convert.ts'
import { bytesAt, downloadFile, isIntact } from './download.ts'
import { modelFolder } from './folders.ts'

export interface Installing {
  stage: 'downloading' | 'converting'
  /** Of the download. */
  bytes: number
}

export interface ModelEntry {
  language: Language
  repository: string
  licence: string
  downloadBytes: number
  /** Of the converted model, or of a download that is under way or was broken off. */
  diskBytes: number
  isInstalled: boolean
  installing?: Installing
}

/** A converted model is about a third the size of its download, and both are on the disk for a moment. */
const ROOM_NEEDED = 1.35

/** The models on this computer. */
export class ModelLibrary {
  readonly home: string
  private readonly fetch: Fetch
  private readonly onChange: () => void
  private readonly installing = new Map<Language, Installing>()

  constructor(home: string, fetch: Fetch, onChange: () => void) {
    this.home = home
    this.fetch = fetch
    this.onChange = onChange
  }

  folder(language: Language): string {
    return modelFolder(this.home, language)
  }

  has(language: Language): boolean {
    return Object.values(CONVERTED).every((name) => existsSync(join(this.folder(language), name)))
  }

  private partOf(language: Language, { name }: PublishedFile): string {
    return join(this.folder(language), `${name}.part`)
  }

  private downloaded(language: Language): number {
    const { weights, tokenizer } = MODELS[language]
    return bytesAt(this.partOf(language, weights)) + bytesAt(this.partOf(language, tokenizer))
  }

  entry(language: Language): ModelEntry {
    const { repository, licence } = MODELS[language]
    const converted = Object.values(CONVERTED).map((name) => bytesAt(join(this.folder(language), name)))
    return {
      language,
      repository,
      licence,
      downloadBytes: downloadBytes(language),
      diskBytes: converted.reduce((sum, bytes) => sum + bytes, this.downloaded(language)),
      isInstalled: this.has(language),
      installing: this.installing.get(language),
    }
  }

  /** Does nothing where the model is there, or comes from another process in the meantime. */
  download(language: Language, hub: string, signal: AbortSignal): Promise<void> {
    const { repository, commit, weights, tokenizer } = MODELS[language]
    return this.install(language, signal, async () => {
      await this.requireRoom(downloadBytes(language) * ROOM_NEEDED - this.downloaded(language))
      let before = 0
      for (const file of [tokenizer, weights]) {
        const url = `${hub}/${repository}/resolve/${commit}/${file.name}`
        const onBytes = (bytes: number): void => this.show(language, { stage: 'downloading', bytes: before + bytes })
        await downloadFile({ fetch: this.fetch, url, file, path: this.partOf(language, file), signal, onBytes })
        before += file.bytes
      }
      return { weights: this.partOf(language, weights), tokenizer: this.partOf(language, tokenizer) }
    })
  }

  /** Takes the publishers' files from anywhere under a folder, whatever they are called there. */
  async import(folder: string, signal: AbortSignal): Promise<Language[]> {
    const names = await readdir(folder, { recursive: true }).catch((error: unknown) => {
      throw fileError('read', folder, error)
    })
    const find = async (file: PublishedFile): Promise<string | undefined> => {
      for (const path of names.map((name) => join(folder, name))) {
        if (bytesAt(path) === file.bytes && (await isIntact(path, file, signal))) return path
      }
      return undefined
    }
    const imported: Language[] = []
    for (const language of LANGUAGES) {
      const [weights, tokenizer] = [await find(MODELS[language].weights), await find(MODELS[language].tokenizer)]
      if (!weights || !tokenizer) continue
      await this.install(language, signal, () => Promise.resolve({ weights, tokenizer }))
      imported.push(language)
    }
    if (imported.length > 0) return imported
    const [zh, en] = LANGUAGES.map((language) => MODELS[language].repository)
    throw new StetError('no-model-in-folder', {
      en: `${folder} holds no whole model. It needs model.safetensors and tokenizer.json, unchanged, from ${zh} or ${en}.`,
      zh: `${folder} 中没有完整的模型。需要 ${zh} 或 ${en} 未经改动的 model.safetensors 和 tokenizer.json。`,
    })
  }

  async remove(language: Language): Promise<void> {
    await rm(this.folder(language), { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) => {
      throw fileError('write', this.folder(language), error)
    })
    this.onChange()
  }

  private show(language: Language, installing: Installing): void {
    this.installing.set(language, installing)
    this.onChange()
  }

  private async requireRoom(bytes: number): Promise<void> {
    const { bavail, bsize } = await statfs(this.home)
    if (bavail * bsize >= bytes) return
    const lacking = Math.ceil((bytes - bavail * bsize) / 1e6)
    throw new StetError('disk-full', {
      en: `The disk of ${this.home} is too full for the model. Free ${lacking} MB, or set STET_MODELS to a folder on another disk.`,
      zh: `${this.home} 所在的磁盘空间不足，放不下模型。请再腾出 ${lacking} MB，或用 STET_MODELS 指定其他磁盘上的文件夹。`,
    })
  }

  private async install(
    language: Language,
    signal: AbortSignal,
    obtain: () => Promise<Pick<Conversion, 'weights' | 'tokenizer'>>,
  ): Promise<void> {
    if (this.has(language)) return
    const folder = this.folder(language)
    this.show(language, this.installing.get(language) ?? { stage: 'downloading', bytes: this.downloaded(language) })
    try {
      await mkdir(folder, { recursive: true })
      await withLock(`${folder}.lock`, signal, async () => {
        if (this.has(language)) return
        await rm(join(folder, CONVERTED.graph), { force: true })
        const job = { language, folder, ...(await obtain()) }
        this.show(language, { stage: 'converting', bytes: downloadBytes(language) })
        await Array.fromAsync(inWorker<Conversion, void>('features/thorough/models/convert', job, signal))
        const { weights, tokenizer } = MODELS[language]
        for (const file of [weights, tokenizer]) await rm(this.partOf(language, file), { force: true })
      })
    } catch (error) {
      signal.throwIfAborted()
      throw fileError('write', folder, error)
    } finally {
      this.installing.delete(language)
      this.onChange()
    }
  }
}
