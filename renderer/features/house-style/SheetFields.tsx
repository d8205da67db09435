import { useState, type ReactNode } from 'react'
import type { Sheet } from '../../../main/features/house-style/sheet.ts'
import type { StyledRole } from '../../../main/features/house-style/style.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { Select } from '../../ui/Select.tsx'
import { messages } from './messages.ts'
import type { Draft } from './store.ts'

interface FieldsProps {
  sheet: Sheet
  change: (patch: Partial<Sheet>) => void
}

function TextField(props: {
  label: string
  value?: string
  hint?: string
  onChange: (value: string) => void
}): ReactNode {
  const { label, value = '', hint, onChange } = props
  return (
    <Field label={label}>
      <input value={value} title={hint} spellCheck={false} onChange={(event) => onChange(event.target.value)} />
    </Field>
  )
}

export function PageFields({ sheet, change }: FieldsProps): ReactNode {
  const t = useMessages(messages)
  return (
    <div className="style-page">
      <TextField label={t.name} value={sheet.name} onChange={(name) => change({ name })} />
      <TextField label={t.paper} value={sheet.paper} onChange={(paper) => change({ paper })} />
      {(['top', 'bottom', 'left', 'right'] as const).map((side) => (
        <TextField
          key={side}
          label={t[side]}
          value={sheet.margins?.[side]}
          onChange={(length) => change({ margins: { ...sheet.margins, [side]: length } })}
        />
      ))}
    </div>
  )
}

/** Every role at a glance, and the chosen one's fields beside them. */
export function RoleFields({ sheet, change, fields }: FieldsProps & Pick<Draft, 'fields'>): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const [chosen, choose] = useState<StyledRole>('body')
  const rules = sheet.roles[chosen]
  const summaryOf = (role: StyledRole): string => {
    const { east_asian_font, font, size, ...rest } = sheet.roles[role] ?? {}
    const main = [east_asian_font || font, size].filter(Boolean)
    return (main.length > 0 ? main : Object.values(rest).filter(Boolean)).join(' · ') || t.unchecked
  }
  return (
    <div className="style-roles">
      <div className="style-role-list" role="group" aria-label={t.roles}>
        {fields.roles.map(({ role, name }) => (
          <button key={role} type="button" aria-pressed={role === chosen} onClick={() => choose(role)}>
            <span>{word(name)}</span>
            <span className="muted small ellipsis">{summaryOf(role)}</span>
          </button>
        ))}
      </div>
      <div className="style-fields">
        {fields.properties.map(({ key, name, expected }) => (
          <TextField
            key={key}
            label={word(name).replace(/^[a-z]/, (letter) => letter.toUpperCase())}
            value={rules?.[key]}
            hint={word(expected)}
            onChange={(value) => change({ roles: { ...sheet.roles, [chosen]: { ...rules, [key]: value } } })}
          />
        ))}
      </div>
    </div>
  )
}

export function StructureFields({ sheet, change }: FieldsProps): ReactNode {
  const t = useMessages(messages)
  const forbids = (key: 'empty_paragraphs' | 'unstyled_headings', label: string): ReactNode => (
    <Checkbox label={label} checked={sheet[key] === 'false'} onChange={(on) => change({ [key]: on ? 'false' : '' })} />
  )
  return (
    <div className="style-structure">
      {(['figure', 'table'] as const).map((kind) => (
        <Field key={kind} label={t[kind]}>
          <Select
            value={sheet.caption_place?.[kind] ?? ''}
            options={[
              ['', t.unchecked],
              ['above', t.above],
              ['below', t.below],
            ]}
            onChange={(place) => change({ caption_place: { ...sheet.caption_place, [kind]: place } })}
          />
        </Field>
      ))}
      <Field label={t.references}>
        <Select
          value={sheet.reference_style ?? ''}
          options={[
            ['', t.unchecked],
            ['gb7714', 'GB/T 7714'],
            ['apa', 'APA'],
          ]}
          onChange={(style) => change({ reference_style: style })}
        />
      </Field>
      <div className="choices">
        {forbids('empty_paragraphs', t.noEmptyParagraphs)}
        {forbids('unstyled_headings', t.noUnstyledHeadings)}
      </div>
    </div>
  )
}
