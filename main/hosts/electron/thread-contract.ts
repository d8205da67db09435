import { StetError, toProblem, type Problem } from '../../core/errors.ts'
import type { ServiceEvent } from '../../service/events.ts'
import type { Host } from '../../service/host.ts'

/** What only Electron's main thread can do for the service. */
export type Abilities = Required<Omit<Host, 'home' | 'window'>>

export interface ThreadData {
  home: string
  abilities: (keyof Abilities)[]
}

/** A thrown error loses its code between threads, so results travel as values. */
export type Result<Value = unknown> = { ok: true; value: Value } | { ok: false; problem: Problem }

export interface ServiceSide {
  call(name: string, input: unknown): Promise<Result>
  close(): Promise<void>
}

export interface MainSide {
  emit(event: ServiceEvent): void
  useAbility(name: keyof Abilities, args: unknown[]): Promise<unknown>
}

export async function asResult(work: () => unknown): Promise<Result> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    if (!(error instanceof StetError)) console.error(error)
    return { ok: false, problem: toProblem(error) }
  }
}
