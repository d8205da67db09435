import { defineMessages } from '../../i18n/index.ts'

export const messages = defineMessages({
  language: { en: 'Language', zh: '语言' },
  theme: { en: 'Appearance', zh: '外观' },
  system: { en: 'Follow the system', zh: '跟随系统' },
  light: { en: 'Light', zh: '浅色' },
  dark: { en: 'Dark', zh: '深色' },
  dim: { en: 'Dim the pages in dark mode', zh: '深色模式下调暗页面' },
  dimHint: {
    en: 'Pages stay white otherwise, since their colours are content.',
    zh: '页面颜色属于文档内容，默认保持白色。',
  },
  author: { en: 'Name on tracked changes', zh: '修订者姓名' },
  ownName: { en: 'Your name, on what you write yourself', zh: '本人署名（用于自己输入的内容）' },
  defaultAuthor: { en: 'Stet', zh: 'AI校对助手' },
  reasons: { en: 'Save each reason as a comment', zh: '将修改理由保存为批注' },
})
