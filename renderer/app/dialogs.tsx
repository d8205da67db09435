import { Fragment, type ReactNode } from 'react'
import { version } from '../../package.json'
import { useMessages, useWording } from '../i18n/index.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { COMMAND } from './actions.ts'
import { ForgetDialog } from './ForgetDialog.tsx'
import { closeDialog, openSettings, useLayout } from './layout.ts'
import { messages } from './messages.ts'
import { useSession } from './session.ts'
import { KEY_GROUPS, SETTINGS_SECTIONS } from './slots.ts'

export function SettingsDialog(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const wanted = useLayout((state) => state.settingsSection)
  const { id, label, View } = SETTINGS_SECTIONS.find((section) => section.id === wanted) ?? SETTINGS_SECTIONS[0]!
  const tabs = SETTINGS_SECTIONS.map((section) => ({ id: section.id, label: word(section.label) }))
  return (
    <Dialog title={t.settings} onClose={closeDialog} wide>
      <div className="settings">
        <Tabs label={t.settings} tabs={tabs} active={id} onChange={openSettings} />
        <div key={id} className="settings-section stack" role="tabpanel" aria-label={word(label)} tabIndex={0}>
          <View />
        </div>
      </div>
    </Dialog>
  )
}

export function ForgetOpenDocumentDialog(): ReactNode {
  const document = useSession((state) => state.document)
  return document && <ForgetDialog document={document} onClose={closeDialog} />
}

export function AboutDialog(): ReactNode {
  const t = useMessages(messages)
  return (
    <Dialog title={t.about} onClose={closeDialog}>
      <h3>Stet {version}</h3>
      <p>{t.aboutText}</p>
    </Dialog>
  )
}

export function KeysDialog(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const groups: Record<string, [meaning: string, ...keys: string[]][]> = {
    ...Object.fromEntries(
      KEY_GROUPS.map(({ title, rows }) => [word(title), rows.map(([meaning, ...keys]) => [word(meaning), ...keys])]),
    ),
    [t.keysAnywhere]: [
      [t.keyUndo, `${COMMAND}Z`, `${COMMAND}Shift+Z`],
      [t.keyOpen, `${COMMAND}O`],
      [t.save, `${COMMAND}S`],
      [t.keyFind, `${COMMAND}F`],
      [t.outline, `${COMMAND}B`],
      [t.keyPane, 'F6'],
      [t.keys, '?'],
    ],
  }
  return (
    <Dialog title={t.keys} onClose={closeDialog}>
      {Object.entries(groups).map(([title, rows]) => (
        <section key={title} tabIndex={0}>
          <h3>{title}</h3>
          <dl className="keys">
            {rows.map(([meaning, ...keys]) => (
              <Fragment key={meaning}>
                <dt>{meaning}</dt>
                <dd className="row">
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </Fragment>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  )
}
