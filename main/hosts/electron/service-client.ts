import { createBirpc } from 'birpc'
import type { Service } from '../../app.ts'
import { StetError } from '../../core/errors.ts'
import { startWorker } from '../../platform/worker.ts'
import type { ServiceEvent } from '../../service/events.ts'
import type { Abilities, MainSide, ServiceSide, ThreadData } from './thread-contract.ts'

/** Runs the service in a worker thread, so that no document is ever parsed on the thread that serves the window. */
export function startService(home: string, abilities: Abilities, onCrash: (error: unknown) => void): Service {
  const workerData: ThreadData = { home, abilities: Object.keys(abilities) as ThreadData['abilities'] }
  const worker = startWorker('hosts/electron/service', workerData)
  worker.on('error', onCrash)
  const listeners = new Set<(event: ServiceEvent) => void>()
  const thread = createBirpc<ServiceSide, MainSide>(
    {
      emit: (event) => listeners.forEach((listener) => listener(event)),
      useAbility: async (name, args) => (abilities[name] as (...args: unknown[]) => unknown)(...args),
    },
    { post: (data) => worker.postMessage(data), on: (receive) => worker.on('message', receive), timeout: -1 },
  )

  return {
    async call(name, input) {
      const result = await thread.call(name, input)
      if (!result.ok) throw new StetError(result.problem.code, result.problem.message)
      return result.value as never
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    close: () => thread.close(),
  }
}
