import { parentPort, workerData } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import { createService, type CommandName } from '../../app.ts'
import { removeLeftovers } from '../../platform/leftovers.ts'
import type { Host } from '../../service/host.ts'
import { asResult, type MainSide, type ServiceSide, type ThreadData } from './thread-contract.ts'

const port = parentPort!
const { home, abilities } = workerData as ThreadData
removeLeftovers(home)

const main = createBirpc<MainSide, ServiceSide>(
  {
    call: (name, input) => asResult(() => service.call(name as CommandName, input as never)),
    close: () => service.close(),
  },
  { post: (data) => port.postMessage(data), on: (receive) => port.on('message', receive), timeout: -1 },
)

const relayed = abilities.map((name) => [name, (...args: unknown[]) => main.useAbility(name, args)])
const service = createService({ ...(Object.fromEntries(relayed) as Partial<Host>), home, window: true })
service.subscribe((event) => void main.emit.asEvent(event))

// A fault in one background run must not take the open document down with it.
process.on('unhandledRejection', (error) => console.error(error))
