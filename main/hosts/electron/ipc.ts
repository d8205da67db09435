import { ipcMain } from 'electron'
import type { z } from 'zod'
import type { CommandName, InputOf, OutputOf, Service } from '../../app.ts'
import type { ServiceEvent } from '../../service/events.ts'
import { APP_URL } from './app-protocol.ts'
import { desktopCommands, type Desktop, type DesktopEvent } from './desktop.ts'
import { asResult, type Result } from './thread-contract.ts'

type DesktopCommands = typeof desktopCommands

/** Every command that the window may call. */
export type WindowCommands = { [Name in CommandName]: { input: InputOf<Name>; output: OutputOf<Name> } } & {
  [Name in keyof DesktopCommands]: {
    input: z.input<DesktopCommands[Name]['input']>
    output: Awaited<ReturnType<DesktopCommands[Name]['handler']>>
  }
}

export type WindowEvent = ServiceEvent | DesktopEvent

/** All that the page can reach. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Result>
  subscribe(listener: (event: WindowEvent) => void): () => void
  pathOf(file: File): string
}

export function connectWindow(service: Service, desktop: Desktop): void {
  const { webContents } = desktop.window
  ipcMain.handle('stet:call', ({ senderFrame }, name: unknown, input: unknown) =>
    asResult(() => {
      // Only our own page may call: no frame inside it, and no other window.
      if (senderFrame !== webContents.mainFrame || senderFrame.url !== APP_URL) throw new Error('Unknown sender')
      if (typeof name !== 'string' || !Object.hasOwn(desktopCommands, name)) {
        return service.call(String(name) as CommandName, input as never)
      }
      const command = desktopCommands[name as keyof DesktopCommands]
      return command.handler(command.input.parse(input) as never, desktop)
    }),
  )
  service.subscribe((event) => {
    if (!webContents.isDestroyed()) webContents.send('stet:event', event)
  })
}
