import { EMPHASES, type Emphasis } from '../../../main/core/edit/emphasis.ts'
import type { Bilingual } from '../../../main/core/wording.ts'
import { call } from '../../api/index.ts'
import { COMMAND, perform } from '../../app/actions.ts'
import type { Contribution, MenuEntry, MenuTarget } from '../../app/contribution.ts'
import { attempt } from '../../app/notices.ts'
import { Hint } from './Hint.tsx'
import { useTyping } from './store.ts'

const NAMES: Record<Emphasis, Bilingual> = {
  bold: { en: 'Bold', zh: '加粗' },
  italic: { en: 'Italic', zh: '倾斜' },
  underline: { en: 'Underline', zh: '下划线' },
}

const keyOf = (emphasis: Emphasis): string => COMMAND + emphasis[0]!.toUpperCase()

function emphasize(emphasis: Emphasis): void {
  useTyping.getState().editor?.emphasize(emphasis)
}

function contextMenu({ current, text }: MenuTarget): MenuEntry[] {
  const [isEditable, hasText] = [current.length > 0, text !== '']
  const clipboard = (action: 'cut' | 'copy' | 'paste', label: Bilingual, key: string, enabled: boolean): MenuEntry => ({
    label,
    keys: COMMAND + key,
    disabled: !enabled,
    onSelect: () => attempt(call('desktop.clipboard', { action })),
  })
  return [
    clipboard('cut', { en: 'Cut', zh: '剪切' }, 'X', isEditable && hasText),
    clipboard('copy', { en: 'Copy', zh: '复制' }, 'C', hasText),
    clipboard('paste', { en: 'Paste', zh: '粘贴' }, 'V', isEditable),
    ...(isEditable && hasText ? EMPHASES : []).map((emphasis) => ({
      label: NAMES[emphasis],
      keys: keyOf(emphasis),
      onSelect: () => emphasize(emphasis),
    })),
  ]
}

function openReplace(): void {
  useTyping.setState({ replacing: true })
  perform('find')
}

export const typing: Contribution = {
  overlays: [Hint],
  contextMenu,
  actions: {
    replace: openReplace,
    ...Object.fromEntries(EMPHASES.map((emphasis) => [emphasis, () => emphasize(emphasis)])),
  },
  keys: [
    {
      title: { en: 'In the pages', zh: '在页面中' },
      rows: [
        [{ en: 'Set a caret, and leave it', zh: '开始输入、退出输入' }, 'Enter', 'Esc'],
        [{ en: 'Bold, italic, underline', zh: '加粗、倾斜、下划线' }, ...EMPHASES.map(keyOf)],
        [{ en: 'Line break, tab', zh: '换行符、制表符' }, 'Shift+Enter', 'Ctrl+Tab'],
        [{ en: 'Replace', zh: '替换' }, COMMAND === '⌘' ? '⌘Shift+H' : 'Ctrl+H'],
      ],
    },
  ],
}
