import { FileUp } from 'lucide-react'
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import type { Wording } from '../../../main/core/wording.ts'
import type { DocumentCheckOptions } from '../../../main/features/checks/document/options.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { Select } from '../../ui/Select.tsx'
import { messages } from './messages.ts'
import { loadOptions, saveOptions, useCheckOptions } from './store.ts'
import './facts.css'

function entriesOf(text: string, separator: RegExp): string[] {
  return [...new Set(text.split(separator).map((entry) => entry.trim()))].filter(Boolean)
}

interface DraftProps {
  label: string
  hint: string
  stored: string
  /** Returns what is wrong with the text, if it cannot be stored. */
  patchFor: (text: string) => Partial<DocumentCheckOptions> | string
  /** One entry a line, with a button to import more. */
  isList?: boolean
}

/** Stored when it loses focus or closes, as each change runs the checks again. */
function DraftField({ label, hint, stored, patchFor, isList }: DraftProps): ReactNode {
  const t = useMessages(messages)
  const wording = useWording()
  const [draft, setDraft] = useState(stored)
  const [problem, setProblem] = useState<Wording | null>(null)
  const fail = (error: unknown): void => setProblem(problemOf(error).message)
  const store = (text: string): void => {
    const patch = patchFor(text)
    setProblem(typeof patch === 'string' ? patch : null)
    if (typeof patch !== 'string' && text !== stored) saveOptions(patch).catch(fail)
  }
  const storeDraft = useEffectEvent(() => store(draft))
  useEffect(() => () => storeDraft(), [])

  const importFile = async (): Promise<void> => {
    const path = await call('desktop.chooseToOpen', {
      filter: { name: t.listFiles, extensions: ['txt', 'csv', 'tsv'] },
    })
    if (!path) return
    const names = await call('documentChecks.readList', { path })
    if (names.length === 0) return setProblem(t.emptyList)
    const merged = entriesOf([draft, ...names].join('\n'), /\n/).join('\n')
    setDraft(merged)
    store(merged)
  }
  const Control = isList ? 'textarea' : 'input'
  return (
    <div className="draft-field">
      <Field label={label} hint={hint}>
        <Control
          value={draft}
          spellCheck={false}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={() => store(draft)}
        />
      </Field>
      {isList && (
        <Button icon={FileUp} aria-label={t.importInto(label)} onClick={() => void importFile().catch(fail)}>
          {t.import}
        </Button>
      )}
      {problem && <Banner tone="danger">{wording(problem)}</Banner>}
    </div>
  )
}

export function DocumentCheckSettings(): ReactNode {
  const t = useMessages(messages)
  const options = useCheckOptions((state) => state.options)
  useEffect(() => {
    if (!options) attempt(loadOptions())
  }, [options])
  if (!options) return null

  const names = (key: 'oldNames' | 'blindNames'): ReactNode => (
    <DraftField
      isList
      label={t[key]}
      hint={t[`${key}Hint`]}
      stored={options[key].join('\n')}
      patchFor={(text) => ({ [key]: entriesOf(text, /\n/) })}
    />
  )
  const sizesPatch = (text: string): Partial<DocumentCheckOptions> | string => {
    const blindSizes = entriesOf(text, /[,，、\s]/).map(Number)
    return blindSizes.every((size) => size > 0) ? { blindSizes } : t.badSizes
  }
  return (
    <>
      {names('oldNames')}
      <Checkbox
        label={t.blindBid}
        hint={t.blindBidHint}
        checked={options.blindBid}
        onChange={(blindBid) => attempt(saveOptions({ blindBid }))}
      />
      {options.blindBid && (
        <div className="stack blind-options">
          {names('blindNames')}
          <DraftField
            label={t.blindFonts}
            hint={t.blindFontsHint}
            stored={options.blindFonts.join(', ')}
            patchFor={(text) => ({ blindFonts: entriesOf(text, /[,，、]/) })}
          />
          <DraftField
            label={t.blindSizes}
            hint={t.blindSizesHint}
            stored={options.blindSizes.join(', ')}
            patchFor={sizesPatch}
          />
          <DraftField
            label={t.blindSection}
            hint={t.blindSectionHint}
            stored={options.blindSection}
            patchFor={(blindSection) => ({ blindSection })}
          />
        </div>
      )}
      <Field label={t.latinSpacing}>
        <Select
          value={options.latinSpacing}
          options={[
            ['ignore', t.ignore],
            ['space', t.space],
            ['none', t.noSpace],
          ]}
          onChange={(latinSpacing) => attempt(saveOptions({ latinSpacing }))}
        />
      </Field>
    </>
  )
}
