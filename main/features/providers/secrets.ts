import { StetError } from '../../core/errors.ts'
import type { Workspace } from '../../service/workspace.ts'
import { SecretStore, type StoredSecret } from './secret-store.ts'

/** `lost` was kept in memory by an earlier run of the app. */
export type SecretState = StoredSecret['place'] | 'lost' | 'none'

const ENTER_AGAIN = {
  en: 'The API key is no longer available: it was kept only until Stet closed, or the keyring is locked. Enter it again in Settings.',
  zh: 'API 密钥已不可用：可能只保留到上次退出，或系统钥匙串已锁定。请在设置中重新输入。',
}

/** Keys. They come in through commands, and no command gives one back. */
export class Secrets {
  private readonly workspace: Workspace
  private readonly inMemory = new Map<string, string>()

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  private get store(): SecretStore {
    return new SecretStore(this.workspace.database)
  }

  async hasKeyring(): Promise<boolean> {
    return (await this.seal('probe')) !== null
  }

  private async seal(secret: string): Promise<string | null> {
    return (await this.workspace.host.encryptSecret?.(secret).catch(() => null)) ?? null
  }

  /** With no keyring, the secret reaches the disk only if the user has agreed. An empty one removes it. */
  async put(name: string, secret: string, mayStoreUnprotected = false): Promise<void> {
    this.inMemory.delete(name)
    if (secret === '') return this.store.remove(name)
    const sealed = await this.seal(secret)
    if (sealed !== null) this.store.put(name, { place: 'keyring', value: sealed })
    else if (mayStoreUnprotected) this.store.put(name, { place: 'unprotected', value: secret })
    else this.store.put(name, { place: 'memory', value: '' })
    this.inMemory.set(name, secret)
  }

  stateOf(name: string): SecretState {
    const place = this.store.get(name)?.place ?? 'none'
    return place === 'memory' && !this.inMemory.has(name) ? 'lost' : place
  }

  /** Undefined if there never was one. */
  async get(name: string): Promise<string | undefined> {
    if (this.inMemory.has(name)) return this.inMemory.get(name)
    const stored = this.store.get(name)
    if (!stored || stored.place === 'unprotected') return stored?.value
    const secret =
      stored.place === 'keyring' && (await this.workspace.host.decryptSecret?.(stored.value).catch(() => undefined))
    if (!secret) throw new StetError('key-missing', ENTER_AGAIN)
    this.inMemory.set(name, secret)
    return secret
  }
}
