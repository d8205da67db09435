import { createFeatures } from './features/index.ts'
import { dispatch, type Input, type Output, type ServiceOf } from './service/command.ts'
import { kernelCommands } from './service/commands/index.ts'
import type { Feature } from './service/feature.ts'
import type { Host } from './service/host.ts'
import { Workspace } from './service/workspace.ts'

export type Features = ReturnType<typeof createFeatures>

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never
type Commands = typeof kernelCommands & AllOf<Features[keyof Features]['commands']>
export type CommandName = keyof Commands
export type InputOf<Name extends CommandName> = Input<Commands[Name]>
export type OutputOf<Name extends CommandName> = Output<Commands[Name]>

/** All that a host sees. */
export type Service = ServiceOf<Commands>

export interface App {
  service: Service
  workspace: Workspace
  features: Features
}

/** Composes the kernel and the features behind the one table of commands. */
export function createApp(host: Host): App {
  const workspace = new Workspace(host)
  const features = createFeatures(workspace)
  const listed: Feature[] = Object.values(features)
  const commands = Object.assign({}, kernelCommands, ...listed.map((feature) => feature.commands)) as Commands
  workspace.checkers.push(...listed.flatMap(({ checkers = [] }) => checkers))
  workspace.carriers.push(...listed.flatMap(({ carrier }) => carrier ?? []))
  const service: Service = {
    call: (name, input) => dispatch(commands, workspace, name, input) as never,
    subscribe: (listener) => workspace.subscribe(listener),
    close: () =>
      workspace.close(async () => {
        for (const feature of listed) await feature.close?.()
      }),
  }
  return { service, workspace, features }
}

export function createService(host: Host): Service {
  return createApp(host).service
}
