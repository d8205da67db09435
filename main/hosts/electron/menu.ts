import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { Language } from '../../core/wording.ts'

/** What a menu item or a key asks of the interface. */
export type Action =
  | 'open'
  | 'compare'
  | 'save'
  | 'comment'
  | 'scrub'
  | 'close'
  | 'forget'
  | 'settings'
  | 'undo'
  | 'redo'
  | 'find'
  | 'replace'
  | 'bold'
  | 'italic'
  | 'underline'
  | 'next'
  | 'previous'
  | 'accept'
  | 'reject'
  | 'edit'
  | 'accept-group'
  | 'next-batch'
  | 'previous-batch'
  | 'next-question'
  | 'previous-question'
  | 'edit-question'
  /** Followed by the name of a key, as a keyboard event gives it. */
  | `practice ${string}`
  | 'outline'
  | 'next-pane'
  | 'keys'
  | 'about'

const isMac = process.platform === 'darwin'
const OPTION_KEYS = ['1', '2', '3', '4', '5', '6', '7', '8', '9']
const SEPARATOR: Item = { type: 'separator' }

export function setMenu(language: Language, perform: (action: Action) => void): void {
  const say = (en: string, zh: string): string => (language === 'zh' ? zh : en)
  const item = (action: Action, en: string, zh: string, accelerator?: string): Item => ({
    id: action,
    label: say(en, zh),
    accelerator,
    click: () => perform(action),
  })
  // A bare key acts only in the list, so the menu shows it without claiming it. macOS would claim it regardless.
  const listItem = (action: Action, en: string, zh: string, key: string): Item =>
    isMac
      ? item(action, `${en} (${key})`, `${zh}（${key}）`)
      : { ...item(action, en, zh, key), registerAccelerator: false }
  const role = (name: Item['role'], en: string, zh: string): Item => ({ role: name, label: say(en, zh) })
  const about = item('about', 'About Stet', '关于 Stet')
  const settings = item('settings', 'Settings…', '设置…', 'CmdOrCtrl+,')
  const quit = role('quit', 'Quit Stet', '退出 Stet')

  const appMenu: Item = {
    label: 'Stet',
    submenu: [about, SEPARATOR, settings, SEPARATOR, role('hide', 'Hide Stet', '隐藏 Stet'), quit],
  }
  const file: Item[] = [
    item('open', 'Open…', '打开…', 'CmdOrCtrl+O'),
    item('compare', 'Compare with…', '与另一版本比较…'),
    item('save', 'Save a Copy…', '保存副本…', 'CmdOrCtrl+S'),
    item('scrub', 'Before You Send…', '发送前检查…'),
    item('close', 'Close Document', '关闭文档', 'CmdOrCtrl+W'),
    SEPARATOR,
    item('forget', 'Forget This Document…', '清除此文档的记录…'),
    ...(isMac ? [] : [SEPARATOR, settings, SEPARATOR, quit]),
  ]
  const edit: Item[] = [
    item('undo', 'Undo', '撤销', 'CmdOrCtrl+Z'),
    item('redo', 'Redo', '重做', 'CmdOrCtrl+Shift+Z'),
    SEPARATOR,
    role('cut', 'Cut', '剪切'),
    role('copy', 'Copy', '复制'),
    role('paste', 'Paste', '粘贴'),
    role('selectAll', 'Select All', '全选'),
    SEPARATOR,
    item('find', 'Find…', '查找…', 'CmdOrCtrl+F'),
    item('replace', 'Replace…', '替换…', isMac ? 'Cmd+Shift+H' : 'Ctrl+H'),
    SEPARATOR,
    // Their keys act only at a caret in the pages.
    item('bold', 'Bold', '加粗'),
    item('italic', 'Italic', '倾斜'),
    item('underline', 'Underline', '下划线'),
  ]
  const review: Item[] = [
    listItem('next', 'Next Suggestion', '下一条建议', 'J'),
    listItem('previous', 'Previous Suggestion', '上一条建议', 'K'),
    SEPARATOR,
    listItem('accept', 'Accept', '接受', 'A'),
    listItem('reject', 'Reject', '拒绝', 'R'),
    listItem('edit', 'Edit the Fix', '编辑修改内容', 'E'),
    listItem('accept-group', 'Accept All Repeats', '接受全部相同修改', 'Shift+A'),
    SEPARATOR,
    item('comment', 'New Comment', '新建批注', 'CmdOrCtrl+Alt+M'),
    SEPARATOR,
    listItem('next-batch', 'Next Batch', '下一批', 'Right'),
    listItem('previous-batch', 'Previous Batch', '上一批', 'Left'),
  ]
  const practice: Item[] = [
    ...OPTION_KEYS.map((key) => listItem(`practice ${key}`, `Choose Option ${key}`, `选择第 ${key} 项`, key)),
    SEPARATOR,
    listItem('practice Enter', 'Check or Go On', '提交或继续', 'Enter'),
    listItem('practice ArrowRight', 'Next Question', '下一题', 'Right'),
    listItem('practice ArrowLeft', 'Previous Question', '上一题', 'Left'),
    listItem('practice Escape', 'Leave', '退出', 'Esc'),
  ]
  const questions: Item[] = [
    listItem('next-question', 'Next in the List', '列表中的下一题', 'J'),
    listItem('previous-question', 'Previous in the List', '列表中的上一题', 'K'),
    listItem('edit-question', 'Edit the Question…', '编辑题目…', 'E'),
    SEPARATOR,
    { label: say('In Practice', '练习时'), submenu: practice },
  ]
  const view: Item[] = [
    item('outline', 'Show or Hide the Outline', '显示或隐藏大纲', 'CmdOrCtrl+B'),
    item('next-pane', 'Next Pane', '切换窗格', 'F6'),
    SEPARATOR,
    role('zoomIn', 'Larger Interface', '放大界面'),
    role('zoomOut', 'Smaller Interface', '缩小界面'),
    role('resetZoom', 'Actual Size', '实际大小'),
    SEPARATOR,
    role('togglefullscreen', 'Full Screen', '全屏'),
  ]
  const help: Item[] = [listItem('keys', 'Keyboard Shortcuts', '快捷键', '?'), ...(isMac ? [] : [about])]

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [appMenu] : []),
      { label: say('File', '文件'), submenu: file },
      { label: say('Edit', '编辑'), submenu: edit },
      { label: say('Review', '审阅'), submenu: review },
      { label: say('Questions', '题库'), submenu: questions },
      { label: say('View', '视图'), submenu: view },
      ...(isMac ? [role('windowMenu', 'Window', '窗口')] : []),
      { label: say('Help', '帮助'), submenu: help },
    ]),
  )
}
