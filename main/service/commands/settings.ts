import { generalSettings, type GeneralSettings } from '../../core/settings.ts'
import { command, noInput, patchOf } from '../command.ts'
import { ownName } from '../own-name.ts'

export const settingsCommands = {
  'settings.read': command('person-only', noInput, (_input, workspace) => workspace.settings.read(generalSettings)),

  'settings.ownName': command('person-only', noInput, (_input, workspace) => ownName(workspace)),

  'settings.write': command('person-only', patchOf<GeneralSettings>(), (patch, workspace) => {
    const general = workspace.settings.write(generalSettings, patch)
    workspace.emit({ type: 'settings', general })
    return general
  }),
}
