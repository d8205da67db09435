import { defineMessages } from '../i18n/index.ts'

/** Words that many views share. */
export const commonMessages = defineMessages({
  close: { en: 'Close', zh: '关闭' },
  cancel: { en: 'Cancel', zh: '取消' },
  retry: { en: 'Retry', zh: '重试' },
  remove: { en: 'Remove', zh: '移除' },
  dismiss: { en: 'Dismiss', zh: '知道了' },
  openSettings: { en: 'Open settings', zh: '打开设置' },
  receipt: { en: 'Stet read the copy back and checked it', zh: 'Stet 已重新读取并核对副本' },
  showInFolder: { en: 'Show in folder', zh: '在文件夹中显示' },
})
